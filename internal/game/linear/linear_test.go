package linear_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/randomrules"
)

func load(t *testing.T, source string) game.Provable {
	t.Helper()
	g, err := script.Host{}.Load(testkit.Work(t), "rules.star", source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return g.(game.Provable)
}

// byFormulas returns what each move from a position leaves, as text.
func byFormulas(solver *logic.Solver, moves []linear.Move, position game.State) (all []string) {
	vars := logic.FirstVars(len(position))
	word, _ := solver.System.Word(solver.Meter.Work, position)
	for _, move := range moves {
		set := solver.Over(vars, move.Holds)
		padded := append(make([]int32, 12), word...)
		words := automaton.Complete(solver.Meter, set.Automaton, solver.Spelling(set.Vars, vars), padded)
		for word, found := words.Next(); found; word, found = words.Next() {
			var parts []game.State
			for _, part := range move.Parts {
				parts = append(parts, solver.Read(set, word, part))
			}
			all = append(all, fmt.Sprint(parts))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// compare holds the formulas against the interpreter. It returns the error of rules that have none.
func compare(t *testing.T, source string, random *rand.Rand) error {
	t.Helper()
	g, meter := load(t, source), &automaton.Meter{Work: testkit.Work(t), Steps: 300e6}
	rules, err := g.Formulas(meter, 0)
	if err != nil {
		return err
	}
	return meter.Run(func() {
		solver := logic.NewSolver(numeral.Binary, meter)
		for trial := range 40 {
			position, moves := make(game.State, rules.Tracks), rules.Moves
			if rules.HasOpenings && trial%2 == 0 {
				position, moves = position[:1], rules.Openings
			}
			for i := range position {
				position[i] = nat.FromInt(random.IntN(1 + trial))
			}
			options, err := g.Interpreted(meter.Work, position)
			var want []string
			for _, parts := range options {
				want = append(want, fmt.Sprint(parts))
			}
			slices.Sort(want)
			if got := byFormulas(solver, moves, position); err != nil || !slices.Equal(got, slices.Compact(want)) {
				t.Fatalf("from %v the formulas give %v, and the interpreter %v, %v\n%s",
					position, got, want, err, source)
			}
		}
	})
}

func TestTheFormulasOfRandomRulesHaveTheirMoves(t *testing.T) {
	games, compared := 240, 0
	if testing.Short() {
		games = 20
	}
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, 12))
		source := randomrules.Write(random, 1+int(seed%3), false)
		switch err := compare(t, source, random); {
		case err == nil:
			compared++
		case !errors.Is(err, automaton.ErrSpent):
			t.Errorf("%v\n%s", err, source)
		}
	}
	if compared < games*3/4 {
		t.Errorf("only %d of %d games were compared", compared, games)
	}
}

func testdata(t *testing.T, name string) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + name)
	if err != nil || len(archive.Files) == 0 {
		t.Fatalf("%s has no rules: %v", name, err)
	}
	return archive.Files
}

func TestRulesAsPeopleWriteThemHaveFormulas(t *testing.T) {
	for _, file := range testdata(t, "within.txtar") {
		if err := compare(t, string(file.Data), rand.New(rand.NewPCG(1, 1))); err != nil {
			t.Errorf("%s: %v", file.Name, err)
		}
	}
}

func TestTheLineOutOfReachIsNamed(t *testing.T) {
	for _, file := range testdata(t, "beyond.txtar") {
		source := string(file.Data)
		before, rest, _ := strings.Cut(source, "  # ")
		why, _, _ := strings.Cut(rest, "\n")
		line := 1 + strings.Count(before, "\n")
		err := compare(t, source, rand.New(rand.NewPCG(1, 1)))
		if !errors.Is(err, fault.Undecided) || fault.PlaceOf(err).Line != line || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: got %v, want %q at line %d", file.Name, err, why, line)
		}
	}
}
