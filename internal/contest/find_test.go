package contest

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// keys is a problem file: the TOML value of each key.
type keys map[string]string

// problemFile writes a sound problem with some keys changed, and returns its path.
// The keys come one to a line, in alphabetical order. An empty value removes one.
func problemFile(t *testing.T, changes keys) string {
	t.Helper()
	all := keys{
		"cases":    `"counted"`,
		"first":    `"WIN"`,
		"game":     `"nim"`,
		"heaps":    `"a"`,
		"input":    `["n", "a[n]"]`,
		"limits.a": `"1..100"`,
		"limits.n": `"1..5"`,
		"second":   `"LOSE"`,
	}
	maps.Copy(all, changes)
	var source strings.Builder
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if all[key] != "" {
			source.WriteString(key + " = " + all[key] + "\n")
		}
	}
	path := filepath.Join(t.TempDir(), "problem.toml")
	if err := os.WriteFile(path, []byte(source.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustFind(t *testing.T, id string) *Problem {
	t.Helper()
	p, err := Find(id, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryIDAndAliasFindsItsProblem(t *testing.T) {
	for _, spec := range Catalogue() {
		for _, id := range append(spec.Aliases, spec.ID, strings.ToUpper(spec.ID)) {
			found := mustFind(t, id)
			if found.ID != spec.ID {
				t.Errorf("%s finds %s, want %s", id, found.ID, spec.ID)
			}
		}
	}
}

func TestAMisspeltProblemNamesTheNearest(t *testing.T) {
	_, err := Find("HDU-2561", nil)
	got, _ := errors.AsType[fault.MisspeltError](err)
	want := fault.MisspeltError{What: "problem", Given: "HDU-2561", Nearest: "hdu-2516"}
	if got != want || fault.KindOf(err) != fault.Invalid {
		t.Errorf("got %v", err)
	}
}

func TestRulesAreFoundBesideTheProblem(t *testing.T) {
	path := problemFile(t, keys{"game": `"mine.star"`})
	var opened string
	p, err := Find(path, func(name string) (game.Game, error) {
		opened = name
		return builtin.Parse("nim")
	})
	if err != nil {
		t.Fatal(err)
	}
	want := filepath.Join(filepath.Dir(path), "mine.star")
	if opened != want || p.RulesFile != want {
		t.Errorf("opened %s and recorded %s, want %s", opened, p.RulesFile, want)
	}
}

func TestBadTOMLIsPlacedOnItsLine(t *testing.T) {
	for _, c := range []struct {
		changes keys
		line    int
		want    string
	}{
		{keys{"colour": `"red"`}, 2, "line 2: colour is not a key of a problem"},
		{keys{"game": `nim`}, 3, "line 3: toml: "},
		{keys{"heaps": `7`}, 4, "line 4: toml: "},
	} {
		path := problemFile(t, c.changes)
		_, err := Find(path, nil)
		if fault.KindOf(err) != fault.Invalid || !strings.HasPrefix(err.Error(), path+": "+c.want) {
			t.Errorf("%v: got %v, want %s", c.changes, err, c.want)
		}
		if fault.PlaceOf(err) != (fault.Place{File: path, Line: c.line}) {
			t.Errorf("%v: placed at %v", c.changes, fault.PlaceOf(err))
		}
	}
}

func TestBadDeclarationsSayWhatIsWrong(t *testing.T) {
	for _, c := range []struct {
		changes keys
		want    string
	}{
		{keys{"second": ""}, "a problem needs game, heaps, input, first and second"},
		{keys{"cases": `"many"`}, "cases must be one, counted, until-eof or until-zero"},

		{keys{"input": `["a[n]", "n"]`}, `"n" must be a number that comes earlier`},
		{keys{"input": `["n", "n * a", "b"]`}, "only the last line of the input may be repeated"},
		{keys{"input": `["n", ""]`}, "a line of the input names nothing"},
		{keys{"input": `["n n"]`}, `"n" in the input must be a new name`},
		{keys{"input": `["2n"]`}, `"2n" in the input must be a new name`},
		{keys{"input": `["n", "a[n] b[n]"]`}, "b[n] needs a length of its own"},

		{keys{"limits.a": ""}, "a needs limits such as"},
		{keys{"limits.b": `"1..2"`}, `there is a limit for "b", which is not in the input`},
		{keys{"limits.a": `"1..lots"`}, `the limits of a: "lots" is not a number`},
		{keys{"limits.a": `"6..n"`}, "the limits of a run backwards"},
		{keys{"limits.a": `"1..9 odd"`}, `the limits of a: "odd" is not distinct, sorted, has-1 or total=N`},
		{keys{"limits.cases": `"1..n"`}, "the limits of cases must be numbers"},

		{keys{"heaps": `"b"`}, `heaps names "b", which is not in the input`},
		{keys{"heaps": `"n[1:]"`}, "with [1:], heaps must name one list"},
		{keys{"each": `true`}, "with each, heaps must name one number"},

		{keys{"game": `"take:1{n}"`}, "in game, {n} must stand for a whole number"},
		{keys{"game": `"take:{k}"`}, "game names {k}, which is not in the input"},
		{keys{"game": `"take:2-{n}"`}, "at the lower limits, the game is not valid"},
		{keys{"game": `"wythoff"`, "heaps": `"n"`}, "wythoff needs exactly 2 heaps"},

		{keys{"second": `"{take}"`}, `the answer "{take}" may hold only {case}, {count}, {value}`},
		{keys{"any_move": `true`, "joined": `true`}, "any_move cannot go with joined or each"},
		{keys{"misere": `true`, "first": `"{value}"`}, "misère play has no {value}"},
		{keys{"game": `"ring"`, "first": `"{take}"`}, "the answers for a ring are words alone"},
	} {
		path := problemFile(t, c.changes)
		_, err := Find(path, nil)
		if fault.KindOf(err) != fault.Invalid || !strings.HasPrefix(err.Error(), path+": "+c.want) {
			t.Errorf("%v: got %v, want %s", c.changes, err, c.want)
		}
		if fault.PlaceOf(err).File != path {
			t.Errorf("%v: placed at %v", c.changes, fault.PlaceOf(err))
		}
	}
}
