package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// proofCases are the arguments of prove for the games that everyone knows.
var proofCases = []string{
	"examples/fibonacci.star", "bench/rules/times.star:K=1", "examples/wythoff.star", "examples/wythoff.star --misere",
	"bench/rules/nim3.star", "bench/rules/nim3.star --misere", "examples/staircase.star --heaps 3",
	"bench/rules/half.star", "bench/rules/takes.star:S=1,3,7", "bench/rules/takes.star:S=1,4",
	"bench/rules/transfer.star",
}

// benchProve times the proofs of those games, and answers from proofs for heaps of 10,000 digits.
func benchProve(w *workshop) error {
	questions := []string{
		"solve examples/fibonacci.star 10^10000", "solve examples/wythoff.star 10^10000 7^11833",
		"solve bench/rules/nim3.star 10^10000 3^20959 7^11833",
	}
	for _, c := range slices.Backward(proofCases) {
		questions = slices.Insert(questions, 0, "prove "+c)
	}
	printHead("Command", "Time", "Peak")
	for _, question := range questions {
		costs, err := w.race(3, append([]string{w.takeaway}, strings.Fields(question)...))
		if err != nil {
			return err
		}
		fmt.Printf("| `%s` | %.2f s | %d MB |\n", question, costs[0].seconds, costs[0].kilobytes/1024)
	}
	return nil
}

// listedGame is a line of the file that benchGames reads.
type listedGame struct{ Family, Name, Rules string }

// tally is the results of a family.
type tally struct {
	name     string
	games    int
	times    []time.Duration // of those that were proven
	unproven []string
}

// benchGames proves each game of a file of JSON lines within ten seconds, verifies the proof, and reports by family.
func benchGames(w *workshop, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var families []*tally
	total, number := &tally{name: "All"}, 0
	for line := range strings.Lines(string(text)) {
		var g listedGame
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		if err := json.Unmarshal([]byte(line), &g); err != nil {
			return fmt.Errorf("%s: line %d: %w", path, number, err)
		}
		took, isProven, err := w.proveListed(g)
		if err != nil {
			return fmt.Errorf("%s: %w", g.Name, err)
		}
		i := slices.IndexFunc(families, func(f *tally) bool { return f.name == g.Family })
		if i < 0 {
			i, families = len(families), append(families, &tally{name: g.Family})
		}
		families[i].add(g.Name, took, isProven)
		total.add("", took, isProven)
	}
	total.unproven = nil
	printHead("Family", "Games", "Proven", "Median", "Longest", "Not proven")
	for _, f := range append(families, total) {
		f.print()
	}
	return nil
}

func (w *workshop) proveListed(g listedGame) (took time.Duration, isProven bool, err error) {
	const allowed, undecided = 10 * time.Second, 3
	rules, proof := w.path("game.star"), w.path("proof.json")
	if err := os.WriteFile(rules, []byte(g.Rules), 0o600); err != nil {
		return 0, false, err
	}
	start := time.Now()
	command := exec.Command(w.takeaway, "prove", rules, "--out", proof, "--timeout", allowed.String())
	output, err := command.CombinedOutput()
	took = time.Since(start)
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() == undecided {
		return took, false, nil
	}
	if err == nil {
		output, err = exec.Command(w.takeaway, "verify", proof).CombinedOutput()
	}
	if err != nil {
		return took, false, fmt.Errorf("%w: %s", err, output)
	}
	return took, took <= allowed, nil
}

func (t *tally) add(name string, took time.Duration, isProven bool) {
	t.games++
	if isProven {
		t.times = append(t.times, took)
	} else {
		t.unproven = append(t.unproven, name)
	}
}

func (t *tally) print() {
	median, longest := "", ""
	if slices.Sort(t.times); len(t.times) > 0 {
		median = fmt.Sprintf("%.2f s", t.times[len(t.times)/2].Seconds())
		longest = fmt.Sprintf("%.2f s", t.times[len(t.times)-1].Seconds())
	}
	fmt.Printf("| %s | %d | %d | %s | %s | %s |\n",
		t.name, t.games, len(t.times), median, longest, strings.Join(t.unproven, ", "))
}
