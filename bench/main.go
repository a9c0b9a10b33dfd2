// Command bench measures takeaway beside its baselines and prints the tables of
// docs/speed.md. Run it from the root of the repository: go run ./bench [SUITE | GAMES.jsonl]…
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

type suite struct {
	name string
	run  func(*workshop) error
}

var suites = []suite{
	{"judge", benchJudge},
	{"memory", benchMemory},
	{"startup", benchStartup},
	{"digits", benchDigits},
	{"catalogue", benchCatalogue},
	{"rules", benchRules},
	{"prove", benchProve},
	{"engine", benchEngine},
	{"threads", benchThreads},
	{"survey", benchSurvey},
}

func main() {
	log.SetFlags(0)
	if err := runSuites(os.Args[1:]); err != nil {
		log.Fatal("bench: ", err)
	}
}

func runSuites(names []string) error {
	chosen, err := chooseSuites(names)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "takeaway-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	w, err := newWorkshop(dir)
	if err != nil {
		return err
	}
	for _, s := range chosen {
		err := s.run(w)
		fmt.Println()
		if err != nil {
			return err
		}
	}
	return nil
}

// chooseSuites returns the suites that are named, or all if none is. A file of games is a suite of its own.
func chooseSuites(names []string) (chosen []suite, err error) {
	if len(names) == 0 {
		return suites, nil
	}
	for _, name := range names {
		if strings.HasSuffix(name, ".jsonl") {
			chosen = append(chosen, suite{name, func(w *workshop) error { return benchGames(w, name) }})
			continue
		}
		i := slices.IndexFunc(suites, func(s suite) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no suite %q; docs/speed.md lists them", name)
		}
		chosen = append(chosen, suites[i])
	}
	return chosen, nil
}

// printHead begins a Markdown table.
func printHead(columns ...string) {
	fmt.Printf("| %s |\n", strings.Join(columns, " | "))
	fmt.Printf("%s|\n", strings.Repeat("|---", len(columns)))
}
