package report

import (
	"errors"
	"io"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func positionOf(t *testing.T, text string) game.Position {
	t.Helper()
	p, err := notation.Parse(text)
	testkit.Check(t, err)
	return p
}

func gameOf(t *testing.T, name string) game.Game {
	t.Helper()
	g, err := new(notation.Parser).Game(name)
	testkit.Check(t, err)
	return g
}

// solved answers a position. Its reasons are the games' wording, so they are replaced.
func solved(t *testing.T, text string, o solve.Options) *solve.Answer {
	t.Helper()
	a, err := new(solve.Solver).Solve(testkit.Work(t), positionOf(t, text), o)
	testkit.Check(t, err)
	a.Reason = "a < b"
	return a
}

func jsonOf(t *testing.T, result any) string {
	t.Helper()
	var line strings.Builder
	testkit.Check(t, WriteJSON(&line, result, true))
	return strings.TrimSuffix(line.String(), "\n")
}

func lines(all ...string) string { return strings.Join(all, "\n") + "\n" }

func checkText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestASolutionInEachForm(t *testing.T) {
	won := NewSolved(solved(t, "nim 0 + grundy 3", solve.Options{}), true)
	checkText(t, won.Text(), lines(
		"nim 0 + grundy 3: the first player wins (computed)",
		"Why: a < b",
		"Nim value: 1",
		"Winning move: in the 2nd part, split into 1 and 2, leaving nim 0 + grundy 1 2"))
	checkText(t, won.Line(), lines(
		"nim 0 + grundy 3: the first player wins (computed); value 1; in the 2nd part, split into 1 and 2"))
	checkText(t, jsonOf(t, won), `{"position":"nim 0 + grundy 3","misere":false,"winner":"first","basis":"computed",`+
		`"reason":"a < b","value":"1","moves":[{"part":1,"heap":0,"take":"0","left":["1","2"],`+
		`"text":"in the 2nd part, split into 1 and 2","to":"nim 0 + grundy 1 2"}]}`)

	lost := NewSolved(solved(t, "nim 1", solve.Options{Misere: true}), true)
	checkText(t, lost.Text(), lines("nim 1: the second player wins in misère play (proven)", "Why: a < b"))
	checkText(t, jsonOf(t, lost),
		`{"position":"nim 1","misere":true,"winner":"second","basis":"proven","reason":"a < b","moves":[]}`)
}

func TestAMoveInSeveralHeapsListsEachTake(t *testing.T) {
	a := solved(t, "moore:2 0 1 2", solve.Options{})
	checkText(t, jsonOf(t, NewMove(a.Position, a.Plays[0], false)),
		`{"part":0,"heap":1,"take":"1","takes":["0","1","2"],`+
			`"text":"take 1 from the 2nd heap and 2 from the 3rd heap"}`)
}

func TestWhatIsCutIsSaidToBe(t *testing.T) {
	for _, c := range []struct{ moves, explanation bool }{{}, {moves: true}, {explanation: true}} {
		a := solved(t, "nim 1 1 1", solve.Options{All: true, Explain: true})
		a.PlaysCut, a.Explanation.Cut = c.moves, c.explanation
		s := NewSolved(a, true)
		saysMoves := strings.Contains(s.Text(), "The list is cut after 3")
		saysExplanation := strings.Contains(s.Text(), "The explanation is cut short")
		if saysMoves != c.moves || saysExplanation != c.explanation || strings.Contains(s.Line(), "cut") != c.moves {
			t.Errorf("%+v:\n%s%s", c, s.Text(), s.Line())
		}
		if strings.Contains(jsonOf(t, s), `"truncated":true`) != (c.moves || c.explanation) {
			t.Errorf("%+v: %s", c, jsonOf(t, s))
		}
	}
}

func TestALongPositionIsWrittenOnlyWhereItIsWanted(t *testing.T) {
	for heaps, wantResult := range map[int]bool{solve.MostHeapsShown: true, solve.MostHeapsShown + 1: false} {
		text := "nim 2" + strings.Repeat(" 1", heaps-1)
		a := solved(t, text, solve.Options{})
		whole, brief := NewSolved(a, true).(Solution), NewSolved(a, false).(Solution)
		if whole.Position != text || len(brief.Position) > 99 || (whole.Moves[0].To != "") != wantResult {
			t.Errorf("%d heaps: got %q, and a move to %.20q", heaps, brief.Position, whole.Moves[0].To)
		}
	}
}

func TestARingInEachForm(t *testing.T) {
	ring := NewSolved(solved(t, "ring 2 1 3", solve.Options{}), true)
	checkText(t, ring.Text(), lines(
		"ring 2 1 3: the winner from each starting pile (proven)",
		"  pile 1: first, take 2",
		"  pile 2: second",
		"  pile 3: first, take 2"))
	checkText(t, ring.Line(), lines("ring 2 1 3: first second first (proven)"))
	checkText(t, jsonOf(t, ring), `{"position":"ring 2 1 3","misere":false,"basis":"proven",`+
		`"starts":[{"winner":"first","take":"2"},{"winner":"second"},{"winner":"first","take":"2"}]}`)
}

func TestAPeriodInEachForm(t *testing.T) {
	found := game.Period{Preperiod: nat.One, Period: nat.New(4), Saltus: nat.New(5), Basis: claim.Proven, Proof: "so"}
	values := NewPeriod(gameOf(t, "lasker"), claim.Values, found)
	checkText(t, values.Text(), lines(
		"lasker: the nim values have period 4 from heap 1, and each period adds 5 (proven)", "Why: so"))
	checkText(t, jsonOf(t, values), `{"game":"lasker","of":"values","misere":false,`+
		`"preperiod":"1","period":"4","saltus":"5","basis":"proven","proof":"so"}`)

	found.Saltus, found.Rule = nat.Zero, "leave 1"
	checkText(t, NewPeriod(gameOf(t, "nim"), claim.MisereOutcomes, found).Text(), lines(
		"nim: the winners in misère play have period 4 from heap 1 (proven)", "To win one heap: leave 1", "Why: so"))
}

func TestASummaryInEachForm(t *testing.T) {
	totals := solve.Totals{Largest: nat.New(3), LargestAt: nat.New(4), Sum: nat.New(5), Basis: claim.Computed}
	summary := NewSummary(gameOf(t, "grundy"), solve.Range{From: nat.One, To: nat.New(9)}, totals)
	checkText(t, summary.Text(), lines(
		"grundy, heaps 1 to 9 (computed)", "Largest value: 3, first at heap 4", "Sum of values: 5"))
	checkText(t, jsonOf(t, summary),
		`{"game":"grundy","from":"1","to":"9","largest":"3","largest_at":"4","sum":"5","basis":"computed"}`)
}

func TestAGuessInEachForm(t *testing.T) {
	size := pattern.Pattern{Of: claim.Values, Basis: claim.Conjectured, Rule: pattern.Size()}
	findings := []solve.Finding{
		{Of: claim.Outcomes, Seen: 4, Tested: 40, Range: "some heaps"},
		{Of: claim.Values, Seen: 4, Tested: 40, Range: "some heaps", Kind: "period", Pattern: &size},
	}
	guess := NewGuess(gameOf(t, "nim"), false, findings)
	checkText(t, guess.Text(), lines(
		"nim",
		"Who loses: no pattern fits some heaps",
		"Nim values: "+size.Words(),
		"  conjectured: fitted to 4 cases and tested on 40 more, some heaps"))
	checkText(t, jsonOf(t, guess), `{"game":"nim","misere":false,"found":true,`+
		`"losing":{"seen":4,"tested":40,"range":"some heaps"},`+
		`"values":{"rule":"`+size.Words()+`","kind":"period","basis":"conjectured",`+
		`"seen":4,"tested":40,"range":"some heaps","pattern":`+jsonOf(t, size)+`}}`)
	checkText(t, NewGuess(gameOf(t, "nim"), true, findings[:1]).Text(), lines(
		"nim in misère play: found nothing", "Who loses: no pattern fits some heaps"))
}

func TestAResultWithNoBasisIsNotWritten(t *testing.T) {
	p := positionOf(t, "nim 1")
	for _, result := range []any{
		NewSolved(&solve.Answer{Position: p}, true),
		NewSolved(&solve.Answer{Position: p, Starts: []game.Start{{}}}, true),
		NewPeriod(p[0].Game, claim.Values, game.Period{}),
		NewSummary(p[0].Game, solve.Range{}, solve.Totals{}),
	} {
		err := WriteJSON(io.Discard, result, false)
		if !errors.Is(err, claim.ErrNoBasis) {
			t.Errorf("%T: got %v", result, err)
		}
	}
}

func TestAFailureCarriesItsData(t *testing.T) {
	cause := fault.Invalid.Advisef(fault.ListLosing, "%w", game.HeapCountError{Game: "own", Heaps: 2})
	err := Reported{fault.At(fault.Place{File: "own.star", Line: 3, Column: 1}, cause)}
	checkText(t, jsonOf(t, NewFailure(err, fault.Wording{fault.ListLosing: "list them"})),
		`{"error":{"kind":"input","message":"own.star:3:1: own needs exactly 2 heaps: list them",`+
			`"remedy":"list-losing","file":"own.star","line":3,"heaps":2}}`)
	checkText(t, jsonOf(t, NewFailure(io.EOF, nil)), `{"error":{"kind":"system","message":"EOF"}}`)
}
