// This program is written against release b3fde0d. Of wording for people, it prints only whether there is any.
package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"

	"example.com/takeaway"
)

var ctx = context.Background()

func main() {
	fmt.Println(takeaway.Proven, takeaway.Computed, takeaway.Conjectured)
	fmt.Println(takeaway.First, takeaway.Second, takeaway.AnyHeaps)
	positions()
	sequences()
	periods()
	ownRules()
	limits()
	failures()
	comparisons()
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func game(name string) takeaway.Game         { return must(takeaway.ParseGame(name)) }
func position(text string) takeaway.Position { return must(takeaway.ParsePosition(text)) }

func kindOf(err error) string {
	switch {
	case err == nil:
		return "no error"
	case errors.Is(err, takeaway.ErrInvalid):
		return "invalid"
	case errors.Is(err, takeaway.ErrTooLarge):
		return "too large"
	case errors.Is(err, takeaway.ErrUndecided):
		return "undecided"
	}
	return "another error"
}

func failureOf[T any](_ T, err error) string { return kindOf(err) }

func solve(p takeaway.Position, o takeaway.Options) {
	a, err := takeaway.Solve(ctx, p, o)
	fmt.Printf("solve %v %v: %s\n", p, o, kindOf(err))
	if err != nil {
		return
	}
	fmt.Println(" ", a.Winner, a.Basis, a.Value, a.Truncated, a.Reason != "", len(a.Explanation) > 0)
	for _, m := range a.Moves {
		fmt.Println("  move", m.Part, m.Heap, m.Take, m.Takes, m.Left, m.String() != "", m.To())
	}
}

func positions() {
	for _, text := range []string{
		"fibonacci 20", "fibonacci 11/4", "times:2.5 100", "take:1-3 15", "take:7,2,4 10^30+1", "take:squares 50",
		"nim 3 4 5", "nim 0", "ordered 1 1 3", "wythoff 10 15", "moore:2 3 5 7", "staircase 1 4 3", "euclid 25 7",
		"lasker 2 5", "grundy 13", "kayles 8", ".07 9", "nim 2 + wythoff 1 1 + kayles 4", "ring 2 1 3",
	} {
		solve(position(text), takeaway.Options{})
		solve(position(text), takeaway.Options{All: true, Value: true, Explain: true})
		solve(position(text), takeaway.Options{Misere: true})
	}
	solve(position("nim 1 1 1"), takeaway.Options{All: true, MaxMoves: 2})
	solve(position("nim 1").Plus(must(game("fibonacci").Position(big.NewInt(9)))), takeaway.Options{})
	for _, misere := range []bool{false, true} {
		fmt.Println(takeaway.SolveRing(position("ring 1 2 1 0 3"), takeaway.Options{Misere: misere}))
	}
}

func values(g takeaway.Game, from, to int64) {
	fmt.Print("values ", g, ":")
	for value, err := range takeaway.Values(ctx, g, big.NewInt(from), big.NewInt(to)) {
		if err != nil {
			fmt.Print(" ", kindOf(err))
		}
		fmt.Print(" ", value)
	}
	fmt.Println()
}

func losing(g takeaway.Game, from, to int64, o takeaway.LosingOptions) {
	fmt.Print("losing ", g, " ", o, ":")
	for heaps, err := range takeaway.Losing(ctx, g, big.NewInt(from), big.NewInt(to), o) {
		if err != nil {
			fmt.Print(" ", kindOf(err))
		}
		fmt.Print(" ", heaps)
	}
	fmt.Println()
}

func sequences() {
	for _, name := range []string{"fibonacci", "take:1,4", "kayles", "lasker", "wythoff", "euclid", "ring"} {
		values(game(name), 2, 12)
		losing(game(name), 1, 8, takeaway.LosingOptions{})
		losing(game(name), 1, 8, takeaway.LosingOptions{Misere: true})
	}
}

func periods() {
	for _, name := range []string{"take:2,4,7", "take:3-8", "nim", "lasker", "dawson-chess", "fibonacci", "wythoff"} {
		for _, o := range []takeaway.PeriodOptions{{}, {Outcomes: true}} {
			p, err := takeaway.FindPeriod(ctx, game(name), o)
			fmt.Println("period", name, o, kindOf(err), p.Preperiod, p.Length, p.Saltus, p.Basis, p.Proof != "")
		}
	}
	p := must(takeaway.FindPeriod(ctx, game("take:1-3"), takeaway.PeriodOptions{Misere: true}))
	fmt.Println(p.Preperiod, p.Length, p.Rule != "")
}

// takes is a subtraction game.
type takes []int

func (set takes) Moves(position []int) (options []takeaway.Option) {
	for _, take := range set {
		if take <= position[0] {
			options = append(options, takeaway.Option{{position[0] - take}})
		}
	}
	return options
}

// lowerOne takes a chip from any heap.
func lowerOne(position []int) (options []takeaway.Option) {
	for i := range position {
		if position[i] > 0 {
			after := slices.Clone(position)
			after[i]--
			options = append(options, takeaway.Option{after})
		}
	}
	return options
}

func splitUnequally(position []int) (options []takeaway.Option) {
	for a := 1; 2*a < position[0]; a++ {
		options = append(options, takeaway.Option{{a}, {position[0] - a}})
	}
	return options
}

func guess(g takeaway.Game, o takeaway.GuessOptions) []takeaway.Pattern {
	return must(takeaway.Guess(takeaway.WithLimits(ctx, takeaway.Limits{Reach: 439}), g, o))
}

func ownRules() {
	matches := must(takeaway.NewGame("matches", 1, takes{1, 2, 3}))
	pair := must(takeaway.NewGame("pair", 2, takeaway.RulesFunc(lowerOne)))
	row := must(takeaway.NewGame("row", takeaway.AnyHeaps, takeaway.RulesFunc(lowerOne)))
	splits := must(takeaway.NewGame("splits", 1, takeaway.RulesFunc(splitUnequally)))
	for _, g := range []takeaway.Game{matches, pair, row, splits} {
		p := must(g.Position(big.NewInt(8), big.NewInt(5)))
		solve(p, takeaway.Options{All: true, Value: true})
		solve(p, takeaway.Options{All: true, Misere: true})
		values(g, 0, 8)
		losing(g, 0, 4, takeaway.LosingOptions{})
	}
	solve(must(matches.Position(big.NewInt(1e15+2))), takeaway.Options{Conjecture: true})
	for _, g := range []takeaway.Game{matches, game("take:2,4,7"), game("fibonacci"), game("take:squares")} {
		for _, o := range []takeaway.GuessOptions{{}, {Misere: true}} {
			for _, p := range guess(g, o) {
				fmt.Println("guess", g, o, p.Values, p.Basis, p.Seen, p.Tested, p.Rule != "")
			}
		}
	}
}

func limits() {
	for _, limits := range []takeaway.Limits{{Reach: 100}, {Memory: 100}, {Threads: 1}, {Checkpoint: "saved"}} {
		p, err := takeaway.FindPeriod(takeaway.WithLimits(ctx, limits), game(".156"), takeaway.PeriodOptions{})
		fmt.Println("limits", limits, kindOf(err), p.Length)
	}
	fmt.Println("the checkpoint:", failureOf(os.Stat("saved")))
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	_, err := takeaway.FindPeriod(cancelled, game(".6"), takeaway.PeriodOptions{})
	fmt.Println("cancelled:", kindOf(err), errors.Is(err, context.Canceled))
}

func failures() {
	var none takeaway.Options
	stay := takeaway.RulesFunc(func(position []int) []takeaway.Option { return []takeaway.Option{{position}} })
	cycle := must(must(takeaway.NewGame("stay", 1, stay)).Position(big.NewInt(1)))
	fmt.Println("unknown game:", failureOf(takeaway.ParseGame("chess")))
	fmt.Println("long number:", failureOf(takeaway.ParsePosition("nim 10^99999999")))
	fmt.Println("negative heap:", failureOf(game("nim").Position(big.NewInt(-1))))
	fmt.Println("too few heaps:", failureOf(game("wythoff").Position(big.NewInt(1))))
	fmt.Println("no rules:", failureOf(takeaway.NewGame("none", 1, nil)))
	fmt.Println("cycle:", failureOf(takeaway.Solve(ctx, cycle, none)))
	fmt.Println("not a ring:", failureOf(takeaway.SolveRing(position("nim 1"), none)))
	fmt.Println("zero Position:", failureOf(takeaway.Solve(ctx, takeaway.Position{}, none)))
	fmt.Println("zero Game:", failureOf(takeaway.Guess(ctx, takeaway.Game{}, takeaway.GuessOptions{})))
	fmt.Printf("%q %q %q %q\n", takeaway.Game{}, takeaway.Position{}, takeaway.Move{}, takeaway.Move{}.To())
	solve(position("nim 1"), takeaway.Options{Misere: true, Value: true})
	values(game("nim"), 5, 4)
	values(game("nim"), 0, 1e11)
}

func comparisons() {
	for _, name := range []string{"nim", "fibonacci", "wythoff", "moore:2", "ring"} {
		fmt.Println(name, game(name) == game(name), game(name) == game("lasker"), game(name) == takeaway.Game{})
	}
	own := must(takeaway.NewGame("own", 1, takes{1, 2}))
	fmt.Println("a map of games:", map[takeaway.Game]int{own: 1, game("nim"): 2, game("kayles"): 3}[own])

	period := must(takeaway.FindPeriod(ctx, game("nim"), takeaway.PeriodOptions{}))
	copied := period
	fmt.Println("periods:", period == copied, period == takeaway.Period{})
	for _, g := range []takeaway.Game{own, game("take:1,4")} {
		first, again := guess(g, takeaway.GuessOptions{}), guess(g, takeaway.GuessOptions{})
		fmt.Println("patterns:", first[0] == again[0], first[0] == again[1], first[0] == takeaway.Pattern{})
	}
	fmt.Println("options:",
		takeaway.Limits{Reach: 1} == takeaway.Limits{Reach: 1},
		takeaway.Options{All: true} == takeaway.Options{},
		takeaway.PeriodOptions{} == takeaway.PeriodOptions{},
		takeaway.LosingOptions{} == takeaway.LosingOptions{},
		takeaway.GuessOptions{} == takeaway.GuessOptions{},
		takeaway.ErrInvalid == takeaway.ErrTooLarge)
}
