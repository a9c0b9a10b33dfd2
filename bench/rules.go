package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

// rulesCase is a question about a file of rules, and the same for bench/baseline/rules.cpp.
type rulesCase struct {
	about    string
	question string // with the file first
	baseline string
	// answer finds in takeaway's output what the baseline prints.
	answer *regexp.Regexp
	rounds int // more for a short run, which is noisy
}

var (
	sumOfValues = regexp.MustCompile(`Sum of values: (\d+)`)
	nimValue    = regexp.MustCompile(`Nim value: (\d+)`)
	winner      = regexp.MustCompile(`the (\w+) player wins`)
)

var rulesCases = []rulesCase{
	{"A third: values", "values bench/rules/fraction.star --to 60000 --summary", "fraction 60000", sumOfValues, 5},
	{"Primes: values", "values bench/rules/primes.star --to 10000 --summary", "primes 10000", sumOfValues, 5},
	{"Take and split: values", "values bench/rules/split.star --to 20000 --summary", "split 20000", sumOfValues, 5},
	{"Wythoff's game: a value", "solve examples/wythoff.star 1000 1000 --value", "wythoff 1000", nimValue, 5},
	{"Fibonacci Nim: a value", "solve examples/fibonacci.star 2000 --value", "fibonacci 2000", nimValue, 5},
	{"Each number once: who wins", "solve bench/rules/once.star 0 0", "once 189", winner, 31},
	{"Up to half: values", "values bench/rules/half.star --to 100000 --summary", "half 100000", sumOfValues, 5},
	{"Three takes: who wins, by a proof", "solve examples/matches.star 100000000", "matches 100000000", winner, 1},
}

// benchRules races files of rules against the brute force that a contestant would write for each.
func benchRules(w *workshop) error {
	baseline, err := w.buildCpp("rules")
	if err != nil {
		return err
	}
	printHead("One core", "Size", "C++", "Takeaway", "Time ratio", "Takeaway's peak")
	for _, c := range rulesCases {
		theirs := strings.Fields(c.baseline)
		ours := append(strings.Fields(c.question), "--threads", "1")
		costs, err := w.race(c.rounds, append([]string{baseline}, theirs...), append([]string{w.takeaway}, ours...))
		if err != nil {
			return err
		}
		if err := c.compare(w); err != nil {
			return fmt.Errorf("%s: %w", c.question, err)
		}
		fmt.Printf("| %s | %s | %.3f s | %.3f s | %.2f× | %d MB |\n", c.about, theirs[1],
			costs[0].seconds, costs[1].seconds, costs[1].timesAsLong(costs[0]), costs[1].kilobytes/1024)
	}
	return nil
}

func (c rulesCase) compare(w *workshop) error {
	theirs, err := os.ReadFile(w.output(0))
	if err != nil {
		return err
	}
	ours, err := os.ReadFile(w.output(1))
	if err != nil {
		return err
	}
	found := c.answer.FindSubmatch(ours)
	if found == nil || string(found[1]) != strings.TrimSpace(string(theirs)) {
		return fmt.Errorf("the baseline has %q, and takeaway %q", theirs, ours)
	}
	return nil
}
