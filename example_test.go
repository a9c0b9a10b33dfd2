package takeaway_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"

	"example.com/takeaway"
)

func ExampleSolve() {
	position, err := takeaway.ParsePosition("fibonacci 20")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := takeaway.Solve(context.Background(), position, takeaway.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Winner, answer.Basis)
	fmt.Println(answer.Moves[0], "->", answer.Moves[0].To())
	// Output:
	// first proven
	// take 2 -> fibonacci 18/4
}

func ExampleSolveRing() {
	ring, _ := takeaway.ParsePosition("ring 2 1 3")
	fmt.Println(takeaway.SolveRing(ring, takeaway.Options{}))
	// Output: [first second first] <nil>
}

func ExampleValues() {
	game, _ := takeaway.ParseGame("take:1,4")
	for value, err := range takeaway.Values(context.Background(), game, big.NewInt(0), big.NewInt(9)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(value, " ")
	}
	// Output: 0 1 0 1 2 0 1 0 1 2
}

func ExampleLosing() {
	game, _ := takeaway.ParseGame("times:3")
	from, to := big.NewInt(2), big.NewInt(20)
	for heaps, err := range takeaway.Losing(context.Background(), game, from, to, takeaway.LosingOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(heaps[0], " ")
	}
	// Output: 2 3 4 6 8 11 15
}

func ExampleFindPeriod() {
	game, _ := takeaway.ParseGame("take:2,4,7")
	period, err := takeaway.FindPeriod(context.Background(), game, takeaway.PeriodOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("period", period.Length, "from heap", period.Preperiod)
	// Output: period 3 from heap 8
}

func ExampleNewGame() {
	// Take at least one chip and at most half of the heap.
	halves := takeaway.RulesFunc(func(position []int) (options []takeaway.Option) {
		for take := 1; 2*take <= position[0]; take++ {
			options = append(options, takeaway.Option{{position[0] - take}})
		}
		return options
	})
	game, _ := takeaway.NewGame("halves", 1, halves)
	mine, _ := game.Position(big.NewInt(20))
	nim, _ := takeaway.ParsePosition("nim 3")
	answer, _ := takeaway.Solve(context.Background(), mine.Plus(nim), takeaway.Options{})
	fmt.Println(answer.Winner, answer.Basis, answer.Moves[0].To())

	toHeap1000 := takeaway.WithLimits(context.Background(), takeaway.Limits{Reach: 1000})
	patterns, _ := takeaway.Guess(toHeap1000, game, takeaway.GuessOptions{})
	fmt.Println(patterns[1].Basis, patterns[1].Rule)
	// Output:
	// first computed halves 13 + nim 3
	// conjectured the value f follows f(2n) = n, f(2n + 1) = f(n) for n ≥ 2, and begins 0, 0, 1, 0
}

func ExampleNewLoopyGame() {
	// From 2 one may go to 3 or 1, from 3 only back to 2, and from 1 to the end.
	next := map[int][]takeaway.Option{1: {{{0}}}, 2: {{{3}}, {{1}}}, 3: {{{2}}}}
	game, _ := takeaway.NewLoopyGame("shuttle", 1, takeaway.RulesFunc(func(position []int) []takeaway.Option {
		return next[position[0]]
	}))
	position, _ := game.ParseHeaps("2")
	answer, _ := takeaway.Solve(context.Background(), position, takeaway.Options{})
	fmt.Println(answer.Winner, answer.DrawingMove)
	// Output: draw move to 3
}

func ExampleSolveLength() {
	position, _ := takeaway.ParsePosition("take:1,3 7")
	answer, _ := takeaway.SolveLength(context.Background(), position, takeaway.Options{})
	fmt.Println(answer.Length, answer.Moves[0])
	// Output: 3 take 3
}

func ExampleSolver() {
	calls := 0
	oneOrTwo := takeaway.RulesFunc(func(position []int) (options []takeaway.Option) {
		calls++
		for take := 1; take <= min(2, position[0]); take++ {
			options = append(options, takeaway.Option{{position[0] - take}})
		}
		return options
	})
	game, _ := takeaway.NewGame("one-or-two", 1, oneOrTwo)
	solver := takeaway.NewSolver(takeaway.Limits{Memory: 64 << 20})
	for _, heap := range []int64{1000, 900} {
		calls = 0
		position, _ := game.Position(big.NewInt(heap))
		answer, err := solver.Solve(context.Background(), position, takeaway.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %s wins; searched: %t\n", position, answer.Winner, calls > 10)
	}
	// Output:
	// one-or-two 1000: first wins; searched: true
	// one-or-two 900: second wins; searched: false
}

func ExampleNewSolver() {
	game, _ := takeaway.ParseGame(".156")
	solver := takeaway.NewSolver(takeaway.Limits{Reach: 1000})
	_, err := solver.FindPeriod(context.Background(), game, takeaway.PeriodOptions{})
	fmt.Println(errors.Is(err, takeaway.ErrUndecided))

	// A context can raise a limit for one question, which goes on from heap 1000.
	further := takeaway.WithLimits(context.Background(), takeaway.Limits{Reach: 10_000})
	period, _ := solver.FindPeriod(further, game, takeaway.PeriodOptions{})
	fmt.Println("period", period.Length, "from heap", period.Preperiod)
	// Output:
	// true
	// period 349 from heap 3479
}

func ExampleGame_ParseHeaps() {
	game, _ := takeaway.ParseGame("fibonacci")
	fmt.Println(game.ParseHeaps("18/4 10^6"))
	// Output: fibonacci 18/4 1000000 <nil>
}

func ExamplePosition_Game() {
	position, _ := takeaway.ParsePosition("take:3,1,2 15")
	fmt.Println(position.Game())

	mixed, _ := takeaway.ParsePosition("nim 3 + kayles 4")
	fmt.Println(mixed.Game() == takeaway.Game{})
	// Output:
	// take:1-3
	// true
}

func ExampleGame_Equal() {
	kayles, _ := takeaway.ParseGame("kayles")
	position, _ := takeaway.ParsePosition(".77 10")
	fmt.Println(position.Game().Equal(kayles))
	// Output: true
}

func ExamplePosition_Heaps() {
	position, _ := takeaway.ParsePosition("nim 3 4 + wythoff 5 6 + fibonacci 18/4")
	fmt.Println(position.Heaps())
	// Output: [3 4 5 6 18]
}

func ExamplePosition_States() {
	position, _ := takeaway.ParsePosition("nim 3 4 + wythoff 5 6 + fibonacci 18/4")
	fmt.Println(position.States())
	// Output: [[3] [4] [5 6] [18 4]]
}

func ExamplePosition_Parts() {
	position, _ := takeaway.ParsePosition("nim 1 1 + kayles 3")
	answer, _ := takeaway.Solve(context.Background(), position, takeaway.Options{})
	fmt.Println("play in", position.Parts()[answer.Moves[0].Part])
	// Output: play in kayles 3
}

func ExamplePosition_Moves() {
	position, _ := takeaway.ParsePosition("kayles 3")
	for move, err := range position.Moves(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("take", move.Take, "->", move.To())
	}
	// Output:
	// take 1 -> kayles 2
	// take 1 -> kayles 1 1
	// take 2 -> kayles 1
}

func ExampleFindPattern() {
	for _, name := range []string{"take:2,4,7", "wythoff", "take:squares"} {
		game, _ := takeaway.ParseGame(name)
		pattern, err := takeaway.FindPattern(context.Background(), game, takeaway.PatternOptions{})
		if errors.Is(err, takeaway.ErrUndecided) {
			fmt.Println(name, "has none")
			continue
		}
		fmt.Println(name, "has one that is", pattern.Basis, "and gives values:", pattern.Values)
	}
	// Output:
	// take:2,4,7 has one that is proven and gives values: true
	// wythoff has one that is proven and gives values: false
	// take:squares has none
}

func ExamplePattern_Winner() {
	game, _ := takeaway.ParseGame("nim")
	pattern, _ := takeaway.FindPattern(context.Background(), game, takeaway.PatternOptions{Misere: true})
	for _, heaps := range []string{"1 1", "10^30 10^30"} {
		position, _ := game.ParseHeaps(heaps)
		fmt.Println(pattern.Winner(context.Background(), position))
	}
	// Output:
	// first <nil>
	// second <nil>
}

func ExamplePattern_Value() {
	position, _ := takeaway.ParsePosition("kayles 10^100 7")
	pattern, _ := takeaway.FindPattern(context.Background(), position.Game(), takeaway.PatternOptions{})
	fmt.Println(pattern.Value(context.Background(), position))
	// Output: 3 <nil>
}

func ExamplePattern_JSON() {
	game, _ := takeaway.ParseGame("take:1,3,4")
	pattern, _ := takeaway.FindPattern(context.Background(), game, takeaway.PatternOptions{})
	tree, _ := pattern.JSON()
	fmt.Println(string(tree))
	// Output:
	// {"of":"values","misere":false,"basis":"proven","rule":{"cycle":[0,1,0,1,2,3,2],"kind":"period","saltus":0}}
}

func ExampleGuess() {
	oneOrTwo := takeaway.RulesFunc(func(position []int) (options []takeaway.Option) {
		for take := 1; take <= min(2, position[0]); take++ {
			options = append(options, takeaway.Option{{position[0] - take}})
		}
		return options
	})
	game, _ := takeaway.NewGame("one-or-two", 1, oneOrTwo)
	ctx := context.Background()
	patterns, err := takeaway.Guess(ctx, game, takeaway.GuessOptions{})
	if err != nil {
		log.Fatal(err)
	}
	// No search could get down from this heap, but the patterns can be asked about it.
	position, _ := game.ParseHeaps("10^100")
	winner, _ := patterns[0].Winner(ctx, position)
	value, _ := patterns[1].Value(ctx, position)
	tree, _ := patterns[1].JSON()
	fmt.Println(winner, value, patterns[1].Basis)
	fmt.Println(string(tree))
	// Output:
	// first 1 conjectured
	// {"of":"values","misere":false,"basis":"conjectured","rule":{"cycle":[0,1,2],"kind":"period","saltus":0}}
}

func ExampleValuesWith() {
	game, _ := takeaway.ParseGame("kayles")
	from, to := big.NewInt(4), big.NewInt(5)
	for v, err := range takeaway.ValuesWith(context.Background(), game, from, to, takeaway.ValuesOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("heap", v.Heap, "has value", v.Value, v.Basis)
	}
	// Output:
	// heap 4 has value 1 proven
	// heap 5 has value 4 proven
}

func ExampleValuesOptions() {
	game, _ := takeaway.ParseGame("fibonacci")
	for _, o := range []takeaway.ValuesOptions{{}, {Limit: big.NewInt(1)}, {NoLimit: true}} {
		var values []*big.Int
		for v, err := range takeaway.ValuesWith(context.Background(), game, big.NewInt(0), big.NewInt(8), o) {
			if err != nil {
				log.Fatal(err)
			}
			values = append(values, v.Value)
		}
		fmt.Println(values)
	}
	// Output:
	// [0 0 0 0 3 0 4 4 0]
	// [0 1 0 0 1 0 1 0 0]
	// [0 1 2 3 3 4 4 4 5]
}

func ExampleAnswer_cut() {
	won, _ := takeaway.ParsePosition("nim 1 1 1")
	answer, _ := takeaway.Solve(context.Background(), won, takeaway.Options{All: true, MaxMoves: 2, Explain: true})
	fmt.Println(len(answer.Moves), answer.MovesCut, answer.ExplanationCut, answer.Truncated)

	// The explanation answers only the first of the 2000 tries.
	lost, _ := takeaway.ParsePosition("nim 1000 1000")
	answer, _ = takeaway.Solve(context.Background(), lost, takeaway.Options{All: true, Explain: true})
	fmt.Println(len(answer.Moves), answer.MovesCut, answer.ExplanationCut, answer.Truncated)
	// Output:
	// 2 true false true
	// 0 false true true
}

func ExampleError() {
	position, _ := takeaway.ParsePosition("fibonacci 10^6")
	ctx := takeaway.WithLimits(context.Background(), takeaway.Limits{Memory: 1 << 20})
	_, err := takeaway.Solve(ctx, position, takeaway.Options{Value: true})
	failure, ok := errors.AsType[*takeaway.Error](err)
	if ok {
		fmt.Println("undecided:", errors.Is(err, takeaway.ErrUndecided))
		fmt.Println("raise:", failure.Limit)
	}
	// Output:
	// undecided: true
	// raise: Memory
}
