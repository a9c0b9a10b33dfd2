package takeaway_test

import (
	"context"
	"errors"
	"math/big"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/takeaway"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/testkit"
)

var (
	flagOrCommand = regexp.MustCompile("(^|\\W)--[a-z]|takeaway [a-z]|`(solve|values|losing|period|guess|games)\\b")
	fieldOfLimits = regexp.MustCompile(`Limits\.(\w+)`)
)

// checkWording requires that a text speaks to a Go programmer.
func checkWording(t *testing.T, text string) {
	t.Helper()
	if flagOrCommand.MatchString(text) {
		t.Errorf("%q has a flag or a command", text)
	}
	for _, mention := range fieldOfLimits.FindAllStringSubmatch(text, -1) {
		_, exists := reflect.TypeFor[takeaway.Limits]().FieldByName(mention[1])
		if !exists {
			t.Errorf("%q names no field of Limits", text)
		}
	}
}

// checkError requires an *Error of just one kind, and returns its Limit.
func checkError(t *testing.T, name string, err, kind error) (limit string) {
	t.Helper()
	failure, ok := err.(*takeaway.Error) //nolint:errorlint // it must be one, and not only wrap one
	if !ok {
		t.Errorf("%s: got %#v, which is no *Error", name, err)
		return ""
	}
	kinds := []error{takeaway.ErrInvalid, takeaway.ErrTooLarge, takeaway.ErrUndecided, takeaway.ErrSystem}
	for _, other := range kinds {
		if errors.Is(err, other) != errors.Is(kind, other) {
			t.Errorf("%s: %q should be just of the kind %v", name, err, kind)
		}
	}
	if failure.Limit != "" && !strings.Contains(err.Error(), "Limits."+failure.Limit) {
		t.Errorf("%s: %q does not name Limits.%s", name, err, failure.Limit)
	}
	checkWording(t, err.Error())
	return failure.Limit
}

func TestEveryRemedyIsWorded(t *testing.T) {
	for _, remedy := range fault.Remedies() {
		if takeaway.Advice[remedy] == "" {
			t.Errorf("%s has no words", remedy)
		}
		checkWording(t, takeaway.Advice[remedy])
	}
}

func TestBadInputIsInvalid(t *testing.T) {
	ctx, nim, one := t.Context(), gameOf(t, "nim"), big.NewInt(1)
	solve := func(p takeaway.Position, o takeaway.Options) error { return errorOf(takeaway.Solve(ctx, p, o)) }
	values := func(name string, o takeaway.ValuesOptions) error {
		return endOf(takeaway.ValuesWith(ctx, gameOf(t, name), one, one, o))
	}
	period := func(name string) error {
		return errorOf(takeaway.FindPeriod(ctx, gameOf(t, name), takeaway.PeriodOptions{}))
	}
	leaving := func(option takeaway.Option) error {
		rules := takeaway.RulesFunc(func([]int) []takeaway.Option { return []takeaway.Option{option} })
		return solve(withHeaps(t, ownGame(t, rules), "1"), takeaway.Options{})
	}
	whoWins, err := takeaway.FindPattern(ctx, nim, takeaway.PatternOptions{Outcomes: true})
	testkit.Check(t, err)

	for name, err := range map[string]error{
		"unknown game":      errorOf(takeaway.ParseGame("chess")),
		"misspelt game":     errorOf(takeaway.ParseGame("nmi")),
		"no game":           errorOf(takeaway.ParseGame("")),
		"file of rules":     errorOf(takeaway.ParseGame("examples/matches.star")),
		"no position":       errorOf(takeaway.ParsePosition("")),
		"no heaps":          errorOf(takeaway.ParsePosition("nim")),
		"standard input":    errorOf(nim.ParseHeaps("-")),
		"a word for a heap": errorOf(nim.ParseHeaps("3 x")),
		"negative heap":     errorOf(nim.Position(big.NewInt(-1))),
		"too few heaps":     errorOf(gameOf(t, "wythoff").Position(one)),
		"negative count":    errorOf(takeaway.NewGame("own", -1, takes{1})),
		"misère value":      solve(positionOf(t, "nim 1"), takeaway.Options{Misere: true, Value: true}),
		"ring":              solve(positionOf(t, "ring 1 2"), takeaway.Options{}),
		"ring in a sum":     solve(positionOf(t, "ring 1 2 + nim 1"), takeaway.Options{}),
		"value of a ring":   errorOf(takeaway.SolveRing(positionOf(t, "ring 1 2"), takeaway.Options{Value: true})),
		"not a ring":        errorOf(takeaway.SolveRing(positionOf(t, "nim 1"), takeaway.Options{})),
		"cycle":             leaving(takeaway.Option{{1}}),
		"negative option":   leaving(takeaway.Option{{-1}}),
		"empty option":      leaving(takeaway.Option{{}}),
		"backwards range":   endOf(takeaway.Values(ctx, nim, one, big.NewInt(0))),
		"values of pairs":   values("wythoff", takeaway.ValuesOptions{}),
		"limit of nim":      values("nim", takeaway.ValuesOptions{Limit: one}),
		"negative limit":    values("fibonacci", takeaway.ValuesOptions{Limit: big.NewInt(-1)}),
		"limit and none":    values("fibonacci", takeaway.ValuesOptions{Limit: one, NoLimit: true}),
		"no period":         period("fibonacci"),
		"period of pairs":   period("euclid"),
		"another game":      errorOf(whoWins.Winner(ctx, positionOf(t, "nim 1 + kayles 1"))),
		"no values":         errorOf(whoWins.Value(ctx, positionOf(t, "nim 1"))),
	} {
		checkError(t, name, err, takeaway.ErrInvalid)
	}
}

func TestInputPastALimitIsTooLarge(t *testing.T) {
	beyondAnInt := withHeaps(t, ownGame(t, takes{1}), "10^30")
	for name, err := range map[string]error{
		"long number": errorOf(takeaway.ParsePosition("nim 10^99999999")),
		"long range":  endOf(takeaway.Values(t.Context(), gameOf(t, "nim"), big.NewInt(0), big.NewInt(1e11))),
		"own rules":   errorOf(takeaway.Solve(t.Context(), beyondAnInt, takeaway.Options{})),
		"own moves":   endOf(beyondAnInt.Moves(t.Context())),
	} {
		checkError(t, name, err, takeaway.ErrTooLarge)
	}
}

func TestUndecidedWorkNamesItsLimit(t *testing.T) {
	ctx := takeaway.WithLimits(t.Context(), takeaway.Limits{Memory: 1 << 16, Reach: 99})
	solve := func(p takeaway.Position) error { return errorOf(takeaway.Solve(ctx, p, takeaway.Options{Value: true})) }
	period := func(g takeaway.Game) error { return errorOf(takeaway.FindPeriod(ctx, g, takeaway.PeriodOptions{})) }
	pattern := func(g takeaway.Game) error { return errorOf(takeaway.FindPattern(ctx, g, takeaway.PatternOptions{})) }
	own := ownGame(t, takes{1, 2})
	kayles, starved := gameOf(t, "kayles"), takeaway.NewSolver(takeaway.Limits{Memory: 100})
	openings, err := takeaway.FindPattern(ctx, gameOf(t, "fibonacci"), takeaway.PatternOptions{})
	testkit.Check(t, err)

	for name, c := range map[string]struct {
		err   error
		limit string
	}{
		"table":             {solve(positionOf(t, "fibonacci 10^6")), "Memory"},
		"search":            {solve(withHeaps(t, own, "10^6")), "Memory"},
		"sieve":             {solve(positionOf(t, "take:squares 1000")), "Reach"},
		"pairs":             {solve(positionOf(t, "wythoff 100 200")), "Reach"},
		"octal period":      {period(gameOf(t, ".6")), "Reach"},
		"long period":       {period(gameOf(t, "take:6,24,73,97")), "Reach"},
		"pattern too far":   {pattern(gameOf(t, ".6")), "Reach"},
		"huge take":         {period(gameOf(t, "take:1,3,5,10^12")), ""},
		"its pattern":       {pattern(gameOf(t, "take:1,3,5,10^12")), ""},
		"misère pattern":    {errorOf(takeaway.FindPattern(ctx, kayles, takeaway.PatternOptions{Misere: true})), ""},
		"pattern too large": {errorOf(starved.FindPattern(t.Context(), kayles, takeaway.PatternOptions{})), "Memory"},
		"no proof":          {period(own), ""},
		"no theorem":        {pattern(own), ""},
		"outside a pattern": {errorOf(openings.Winner(ctx, positionOf(t, "fibonacci 4 5"))), ""},
	} {
		limit := checkError(t, name, c.err, takeaway.ErrUndecided)
		if limit != c.limit {
			t.Errorf("%s: %q has the Limit %q, want %q", name, c.err, limit, c.limit)
		}
	}
}

func TestAnEndedContextEndsEveryQuestion(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	late, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	for _, ctx := range []context.Context{cancelled, late} {
		for _, p := range []takeaway.Position{positionOf(t, ".6 9"), withHeaps(t, ownGame(t, takes{1, 2}), "9")} {
			for name, err := range askEverything(ctx, p) {
				checkError(t, name, err, takeaway.ErrUndecided)
				if !errors.Is(err, ctx.Err()) {
					t.Errorf("%s of %v: %v is not %v", name, p, err, ctx.Err())
				}
			}
		}
	}
}

func TestZeroValuesAreInvalid(t *testing.T) {
	ctx, nim := t.Context(), positionOf(t, "nim 1")
	var g takeaway.Game
	var p takeaway.Position
	var pattern takeaway.Pattern
	found, err := takeaway.FindPattern(ctx, nim.Game(), takeaway.PatternOptions{})
	testkit.Check(t, err)
	for _, failures := range []map[string]error{askEverything(ctx, p), {
		"SolveRing":     errorOf(takeaway.SolveRing(p, takeaway.Options{})),
		"Position":      errorOf(g.Position(big.NewInt(1))),
		"ParseHeaps":    errorOf(g.ParseHeaps("1")),
		"Winner":        errorOf(pattern.Winner(ctx, nim)),
		"Value":         errorOf(pattern.Value(ctx, nim)),
		"JSON":          errorOf(pattern.JSON()),
		"no position":   errorOf(found.Winner(ctx, p)),
		"nil heap":      errorOf(nim.Game().Position(nil)),
		"nil range":     endOf(takeaway.Values(ctx, nim.Game(), nil, nil)),
		"nil Rules":     errorOf(takeaway.NewGame("own", 1, nil)),
		"nil RulesFunc": errorOf(takeaway.NewGame("own", 1, takeaway.RulesFunc(nil))),
	}} {
		for name, err := range failures {
			checkError(t, name, err, takeaway.ErrInvalid)
		}
	}
}

func TestZeroValuesAreEmpty(t *testing.T) {
	var p takeaway.Position
	var m takeaway.Move
	if len(p.Parts())+len(p.Heaps())+len(p.States()) > 0 {
		t.Error("the zero Position holds something")
	}
	text := p.String() + p.Game().String() + m.String() + m.To().String() + new(takeaway.Error).Error()
	if text != "" {
		t.Errorf("zero values are written %q", text)
	}
}
