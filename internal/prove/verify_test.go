package prove_test

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/prove"
	"example.com/takeaway/internal/prove/proof"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func fileOf(t *testing.T, source string, of claim.Subject) (*proof.Proof, string) {
	t.Helper()
	rules, _ := gamesOf(t, source, 0)
	p, err := prove.Prove(testkit.Work(t), rules, prove.Question{Of: of, Effort: prove.Full})
	testkit.Check(t, err)
	data, err := p.Marshal("a game", "a rule")
	testkit.Check(t, err)
	return p, string(data)
}

func verify(t *testing.T, text string) (*proof.Proof, error) {
	p, _, err := proof.Verify(testkit.Work(t), text, script.Host{}.Load)
	return p, err
}

func mutate(t *testing.T, text string, change func(*proof.File)) string {
	var f proof.File
	testkit.Check(t, json.Unmarshal([]byte(text), &f))
	change(&f)
	data, err := json.Marshal(f)
	testkit.Check(t, err)
	return string(data)
}

// judgeMutant fails unless a mutant is rejected at a position, or agrees with plain search of its own rules.
func judgeMutant(t *testing.T, mutant string) (isRejected bool) {
	t.Helper()
	p, err := verify(t, mutant)
	if fault.KindOf(err) == fault.Rejected {
		if !strings.Contains(err.Error(), "position") {
			t.Errorf("no position is named: %v", err)
		}
		return true
	}
	testkit.Check(t, err)
	search := oracle.New()
	for state := range testkit.Tuples(p.Rules.Tracks, 2*largestSearched[p.Rules.Tracks]) {
		if got, _ := p.Entry(testkit.Work(t), state); int(got) != search.Entry(game.Alone(p.Game, state), p.Of) {
			t.Fatalf("a mutant that is wrong at %v passes:\n%s", state, mutant)
		}
	}
	return false
}

func TestEveryMutantThatChangesAnAnswerIsRejected(t *testing.T) {
	for source, of := range map[string]claim.Subject{
		"fibonacci": claim.Outcomes, "wythoff": claim.MisereOutcomes,
		"take:2,4,7": claim.Values, transfer: claim.Outcomes,
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			p, text := fileOf(t, source, of)
			if judgeMutant(t, text) {
				t.Fatal("the proof itself is rejected")
			}
			var mutants []string
			states := int32(p.Automaton.States())
			for state := range states {
				mutants = append(mutants, mutate(t, text, func(f *proof.File) { f.Output[state] ^= 1 }))
				for letter := 0; letter < p.Automaton.Letters && !testing.Short(); letter++ {
					mutants = append(mutants, mutate(t, text, func(f *proof.File) {
						f.Next[state][letter] = (f.Next[state][letter] + 1) % states
					}))
				}
			}
			rules, _ := p.Game.Text()
			number := regexp.MustCompile(`\b\d+\b`)
			for _, at := range number.FindAllStringIndex(strings.TrimPrefix(rules, "heaps = 2"), -1) {
				mutants = append(mutants, mutate(t, text, func(f *proof.File) {
					skip := len(rules) - len(strings.TrimPrefix(rules, "heaps = 2"))
					n, _ := strconv.Atoi(rules[skip+at[0] : skip+at[1]])
					f.Rules = rules[:skip+at[0]] + strconv.Itoa(n+1) + rules[skip+at[1]:]
				}))
			}
			rejected := 0
			for _, mutant := range mutants {
				if judgeMutant(t, mutant) {
					rejected++
				}
			}
			if rejected < len(mutants)/2 {
				t.Errorf("only %d of %d mutants were rejected", rejected, len(mutants))
			}
		})
	}
}

func TestAFaultBeyondTheSmallPositionsIsShown(t *testing.T) {
	_, text := fileOf(t, "def moves(n):\n  return [n - 1] if n > 0 else []", claim.Outcomes)
	for shown, change := range map[string]func(*proof.File){
		"position 1000000000001 won": func(f *proof.File) {
			f.Rules = strings.Replace(f.Rules, "n > 0", "n > 0 and n != 1000000000001", 1)
		},
		"position 5000 lost": func(f *proof.File) {
			f.Rules = strings.Replace(f.Rules, "1]", "1, 0 if n >= 5000 else n - 1]", 1)
		},
		"from the position 7777 to": func(f *proof.File) {
			f.Rules = strings.Replace(f.Rules, "1]", "1, n if n == 7777 else n - 1]", 1)
		},
		"does not lower it":        func(f *proof.File) { f.Termination = proof.Measure{} },
		"from the position 1 to 0": func(f *proof.File) { f.Termination[0].Constant = -1 },
		"a leading zero":           func(f *proof.File) { f.Next[0][0] = 1 },
		"position 0 lost":          func(f *proof.File) { f.Misere = new(true) },
	} {
		_, err := verify(t, mutate(t, text, change))
		if fault.KindOf(err) != fault.Rejected || !strings.Contains(err.Error(), shown) {
			t.Errorf("got %v, want %q", err, shown)
		}
	}
}

func TestADamagedFileIsInvalid(t *testing.T) {
	_, text := fileOf(t, "fibonacci", claim.Outcomes)
	damaged := []string{"[]", "null", "7", text + text, strings.Replace(text, "proof 1", "proof 2", 1)}
	damaged = append(damaged, strings.Replace(text, `"output": [0`, `"output": [null`, 1))
	for length := 0; length < len(strings.TrimSpace(text)); length += 7 {
		damaged = append(damaged, text[:length])
	}
	for _, change := range []func(*proof.File){
		func(f *proof.File) { f.Next[1] = f.Next[1][1:] },
		func(f *proof.File) { f.Next[1][1] = 99 },
		func(f *proof.File) { f.Next[1][1] = -1 },
		func(f *proof.File) { f.Next, f.Output = nil, nil },
		func(f *proof.File) { f.Output = f.Output[1:] },
		func(f *proof.File) { f.Output[0] = 2 },
		func(f *proof.File) { f.Tracks = 40 },
		func(f *proof.File) { f.Base = 3 },
		func(f *proof.File) { f.Of = "winners" },
		func(f *proof.File) { f.Misere = nil },
		func(f *proof.File) { f.Numeration = nil },
		func(f *proof.File) { f.Rules = "def moves(" },
		func(f *proof.File) { f.Params["K"] = json.RawMessage("1.5") },
		func(f *proof.File) { f.Params["K"] = json.RawMessage("3") },
		func(f *proof.File) { f.Termination[0].Weights = []int64{1} },
		func(f *proof.File) { f.Termination[0].Weights[0] = -1 << 63 },
	} {
		damaged = append(damaged, mutate(t, text, change))
	}
	for _, file := range damaged {
		if _, err := verify(t, file); !errors.Is(err, fault.Invalid) || fault.KindOf(err) != fault.Invalid {
			t.Errorf("got %v for\n%s", err, file)
		}
	}
}

func TestAFileOfTheFirstFormatStillVerifies(t *testing.T) {
	text, err := os.ReadFile("testdata/format1.json")
	testkit.Check(t, err)
	p, err := verify(t, string(text))
	testkit.Check(t, err)
	if _, parameters := p.Game.Text(); p.System.Name != "zeckendorf" || len(parameters) != 1 {
		t.Errorf("got %s and %v", p.System.Name, parameters)
	}
}
