package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// moore is the game in which a move takes any amounts from up to K heaps.
type moore struct {
	likeNimHeap
	k nat.Nat
}

var _ interface {
	game.PartValuer
	game.Decider
	game.Theorist
	game.Lister
	game.Periodic
} = moore{}

func parseMoore(parameter string) (game.Game, error) {
	k, err := nat.Parse(parameter)
	if err != nil {
		return nil, fault.BadNumberIn("the K of moore:K", err)
	}
	if k.IsZero() {
		return nil, fault.Invalid.Errorf("the K of moore:K must be at least 1")
	}
	return moore{k: k}, nil
}

func mooreFamily(parameter string, number numberReader) game.Theorist {
	k, ok := number(parameter)
	if !ok || k.List {
		return nil
	}
	return mooreTheorem(k)
}

func mooreTheorem(k pattern.Number) theorist {
	return func(of claim.Subject) (pattern.Pattern, bool) {
		return proven(of, pattern.Columns{K: k, Misere: of.Misere()}), of != claim.Values
	}
}

func mooreRules(k string) string { return "Take any amounts from up to " + k + " heaps." }

func (g moore) Name() string  { return "moore:" + g.k.String() }
func (g moore) Rules() string { return mooreRules(g.k.String()) }
func (moore) Form() game.Form { return game.Form{Shape: game.Row} }

// Moves counts the takes upwards from each first heap, with the last heap as the lowest digit.
func (g moore) Moves(_ *budget.Work, s game.State) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		for first := range s {
			if s[first].IsZero() {
				continue
			}
			takes := make([]nat.Nat, len(s))
			takes[first] = nat.One
			for played := 1; played > 0; played = g.nextTakes(s[first:], takes[first:], played) {
				if !yield(game.TakingEach(s, takes), nil) {
					return
				}
			}
		}
	}
}

// nextTakes steps the takes, of which so many are not 0. It returns how many are now: none after the last.
func (g moore) nextTakes(s game.State, takes []nat.Nat, played int) int {
	for i := len(s) - 1; i >= 0; i-- {
		if !takes[i].IsZero() {
			played--
		}
		if takes[i].Less(s[i]) && played < g.k.Clamp() {
			takes[i] = takes[i].Inc()
			return played + 1
		}
		takes[i] = nat.Zero
	}
	return 0
}

func (g moore) Legal(_ *budget.Work, s game.State, m game.Move) (bool, error) {
	_, played := takesOf(s, m)
	return played >= 1 && played <= g.k.Clamp(), nil
}

func (g moore) Theorem(of claim.Subject) (pattern.Pattern, bool) {
	return mooreTheorem(pattern.Fixed(g.k))(of)
}

// Decide applies Moore's theorem, which pattern.Columns states.
func (g moore) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	if len(states) != 1 {
		return nil, nil
	}
	s, multiple := states[0], g.k.Inc().Brief()
	sums := pattern.ColumnSums(s)
	k := min(g.k.Clamp(), len(s)) // a larger K allows nothing more
	v := &game.Verdict{
		Basis:   claim.Proven,
		Reason:  "every binary column sums to a multiple of " + multiple,
		Moves:   mooreMoves(work, s, k, misere),
		Explain: func() game.Explanation { return g.explain(s, sums, misere) },
	}
	for column, sum := range slices.Backward(sums) {
		if sum%(k+1) != 0 {
			v.FirstWins = true
			v.Reason = fmt.Sprintf("the binary column for 2^%d sums to %d, not a multiple of %s", column, sum, multiple)
			break
		}
	}
	if misere && len(sums) == 1 {
		ones := sums[0] % (k + 1)
		v.FirstWins = ones != 1
		v.Reason = fmt.Sprintf("no heap is above 1, and the number of heaps of 1 is %d modulo %s, where 1 loses",
			ones, multiple)
	}
	if !misere && g.Covers(s) {
		v.Value = new(g.value(s))
	}
	return v, nil
}

func (g moore) explain(s game.State, sums []int, misere bool) game.Explanation {
	table, fits := binaryTable(s, "sum", func(column int) int { return sums[column] })
	steps := append([]string{"Write the heaps in binary and count the ones in each column."}, table...)
	steps = append(steps, fmt.Sprintf("Leave a multiple of %s in every column. "+
		"A move changes the highest column that it touches by 1 to %s, so it always spoils that; "+
		"and working down from the highest column, so many heaps are enough to mend them all.",
		g.k.Inc().Brief(), g.k.Brief()))
	if misere {
		steps = append(steps,
			"In misère play, if that would leave no heap above 1, "+
				"leave one more heap of 1 than such a multiple instead.")
	}
	return game.Explanation{Steps: steps, Cut: !fits}
}
