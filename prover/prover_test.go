package prover_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"testing"

	"example.com/takeaway"
	"example.com/takeaway/prover"
	"example.com/takeaway/rulesfile"
)

func Example() {
	ctx := context.Background()
	g, err := rulesfile.Parse(ctx, "halves", "def moves(n):\n    return [n - k for k in range(1, n // 2 + 1)]")
	if err != nil {
		log.Fatal(err)
	}
	proof, err := prover.Prove(ctx, g, prover.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(proof.Rule)

	checked, err := prover.Verify(ctx, proof.File)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(checked.Basis, checked.Numeration, checked.States)
	// Output:
	// the player to move loses exactly when the heap is 1 less than a power of 2
	// proven binary 3
}

func TestAProofOfABuiltInGameAnswersItsPositions(t *testing.T) {
	for typed, want := range map[string]takeaway.Player{
		"fibonacci 354224848179261915075": takeaway.Second, "fibonacci 10^30": takeaway.First,
		"fibonacci 18/4": takeaway.Second, "wythoff 1000000 1618034": takeaway.Second,
	} {
		position, err := takeaway.ParsePosition(typed)
		if err != nil {
			t.Fatal(err)
		}
		proof, err := prover.Prove(t.Context(), position.Game(), prover.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := proof.Winner(t.Context(), position); got != want || err != nil {
			t.Errorf("%s: got %v, %v", typed, got, err)
		}
	}
}

func TestAProofOfThreeHeapsSaysNothingOfFour(t *testing.T) {
	position, _ := takeaway.ParsePosition("staircase 1 2 3 4")
	proof, err := prover.Prove(t.Context(), position.Game(), prover.Options{Heaps: 3})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := proof.Winner(t.Context(), position); !errors.Is(err, takeaway.ErrUndecided) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFailuresHaveTheirKinds(t *testing.T) {
	ctx := t.Context()
	squares, _ := takeaway.ParseGame("take:squares")
	matches, _ := takeaway.ParseGame("take:1,4")
	proof, err := prover.Prove(ctx, matches, prover.Options{})
	if err != nil {
		t.Fatal(err)
	}
	errorOf := func(_ *prover.Proof, err error) error { return err }
	for i, c := range []struct{ got, want error }{
		{errorOf(prover.Prove(ctx, squares, prover.Options{})), takeaway.ErrUndecided},
		{errorOf(prover.Prove(ctx, takeaway.Game{}, prover.Options{})), takeaway.ErrInvalid},
		{errorOf(prover.Prove(ctx, matches, prover.Options{Misere: true, Values: true})), takeaway.ErrInvalid},
		{errorOf(prover.Verify(ctx, proof.File[:50])), takeaway.ErrInvalid},
		{errorOf(prover.Verify(ctx, bytes.Replace(proof.File, []byte("false"), []byte("true"), 1))), prover.ErrWrong},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
