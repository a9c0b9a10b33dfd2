package solve_test

import (
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/testkit"
)

func TestARefereeAgreesWithSolve(t *testing.T) {
	t.Parallel()
	d := seeded(7)
	var judging, solving solve.Solver
	refereed := 0
	for range 2 * rounds() {
		g := gameOf(t, d.pick(d.set(), d.span(), d.hugeSet(), d.endless(), d.splitting(), "nim", "lasker"))
		workload := solve.Workload{Largest: d.IntN(1 << d.IntN(9)), Sums: d.flip(), Dense: d.flip(), OneOff: d.flip()}
		referee, err := judging.Referee(testkit.Work(t), g, workload)
		testkit.Check(t, err)
		if referee == nil {
			continue
		}
		refereed++
		for question := range 10 {
			heaps := []nat.Nat{nat.FromInt(workload.Largest)}
			if question > 0 {
				heaps = d.heapsOf(workload)
			}
			p := game.Position{game.NewPart(g, heaps...)}
			got, err := referee(heaps)
			if err != nil || got != answerOf(t, &solving, p, solve.Options{NoMoves: true}).FirstWins {
				t.Fatalf("%v, %+v: got %t, %v", p, workload, got, err)
			}
		}
	}
	if refereed < rounds() {
		t.Errorf("only %d workloads had a referee", refereed)
	}
}

func (d dice) flip() bool { return d.IntN(2) == 0 }

func (d dice) heapsOf(workload solve.Workload) []nat.Nat {
	heaps := make([]nat.Nat, 1)
	if workload.Sums {
		heaps = make([]nat.Nat, d.IntN(4))
	}
	for i := range heaps {
		heaps[i] = nat.FromInt(d.IntN(workload.Largest + 1))
	}
	return heaps
}

func TestHeapsThatAreNoSumHaveNoReferee(t *testing.T) {
	for _, name := range []string{"wythoff", "ordered", "ring", "moore:2", "staircase"} {
		workload := solve.Workload{Largest: 9, Sums: true, Dense: true, OneOff: true}
		referee, err := new(solve.Solver).Referee(testkit.Work(t), gameOf(t, name), workload)
		if referee != nil || err != nil {
			t.Errorf("%s has one (error: %v)", name, err)
		}
	}
}
