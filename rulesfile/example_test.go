package rulesfile_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"example.com/takeaway"
	"example.com/takeaway/rulesfile"
)

func ExampleLoad() {
	game, err := rulesfile.Load(context.Background(), "../examples/wythoff.star")
	if err != nil {
		log.Fatal(err)
	}
	position, _ := game.ParseHeaps("4 6")
	answer, _ := takeaway.Solve(context.Background(), position, takeaway.Options{})
	fmt.Println(answer.Winner, answer.Basis, answer.Moves[0].To().Heaps())
	// Output: first computed [3 5]
}

func ExampleParse() {
	const source = `
def moves(n):
    return [n - take for take in (1, 3, 4) if take <= n]`
	game, err := rulesfile.Parse(context.Background(), "matches", source)
	if err != nil {
		log.Fatal(err)
	}
	position, _ := game.ParseHeaps("10")
	answer, _ := takeaway.Solve(context.Background(), position, takeaway.Options{})
	fmt.Println(answer.Winner, answer.Moves[0].To())
	// Output: first matches 9
}

func ExampleParse_mistake() {
	_, err := rulesfile.Parse(context.Background(), "mine.star", "def moves(n):\n    return [m - 1]")
	failure, ok := errors.AsType[*takeaway.Error](err)
	if ok {
		fmt.Println(failure.File, "line", failure.Line)
	}
	// Output: mine.star line 2
}
