package search

import (
	"math/rand/v2"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/testkit"
)

// plainFates finds in round r the states that last r moves. What is never found is a draw.
func plainFates(moves [][]int, misere bool) []Verdict {
	verdicts := make([]Verdict, len(moves))
	for round := range len(moves) + 1 {
		for state, nexts := range moves {
			wins, loses := misere && len(nexts) == 0, !misere || len(nexts) > 0
			for _, next := range nexts {
				isEarlier := verdicts[next].Fate != 0 && verdicts[next].Length < round
				wins = wins || isEarlier && verdicts[next].Fate == Loss
				loses = loses && isEarlier && verdicts[next].Fate == Win
			}
			if verdicts[state].Fate == 0 && wins {
				verdicts[state] = Verdict{Fate: Win, Length: round}
			} else if verdicts[state].Fate == 0 && loses {
				verdicts[state] = Verdict{Fate: Loss, Length: round}
			}
		}
	}
	for state := range verdicts {
		if verdicts[state].Fate == 0 {
			verdicts[state].Fate = Draw
		}
	}
	return verdicts
}

func graphOf(moves [][]int) *graph {
	return &graph{moves: func(state int) (options [][]int) {
		for _, next := range moves[state] {
			options = append(options, []int{next})
		}
		return options
	}}
}

func randomMoves(random *rand.Rand, states int, mayRise bool) [][]int {
	moves := make([][]int, states)
	for state := range moves {
		for range min(random.IntN(4)+random.IntN(2), 3) {
			next := state - 1 - random.IntN(6)
			if mayRise && random.IntN(3) == 0 {
				next = min(state+random.IntN(40), states-1)
			}
			if next >= 0 {
				moves[state] = append(moves[state], next)
			}
		}
	}
	return moves
}

// The graphs are larger than the first region, so its edge and what is remembered both come into play.
func TestLoopyGamesAgreeWithPlainRounds(t *testing.T) {
	fatesMet := map[Fate]int{}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 5))
		moves, misere := randomMoves(random, 300, true), seed%2 == 0
		s, g, want := New(), graphOf(moves), plainFates(moves, misere)
		for range 40 {
			state, goal := random.IntN(len(moves)), Goal(random.IntN(3))
			got, err := s.Loopy(testkit.Work(t), g, testkit.Tuple(state), misere, goal)
			testkit.Check(t, err)
			fatesMet[got.Fate]++
			mayBeVague := goal == IsItLost && want[state].Fate != Loss
			isRight := got.Fate == want[state].Fate || got.Fate == NotLoss && mayBeVague
			if goal == HowLong && got.Fate != Draw {
				isRight = isRight && got.Length == want[state].Length
			}
			if needsMove := got.Fate == Draw || got.Fate == Win && len(moves[state]) > 0; needsMove {
				next := want[got.Best[0][0].Clamp()]
				isRight = isRight && next.Fate == map[Fate]Fate{Win: Loss, Draw: Draw}[got.Fate]
				isRight = isRight && (goal != HowLong || got.Fate == Draw || next.Length == got.Length-1)
			}
			if !isRight {
				t.Fatalf("seed %d, state %d, goal %d: got %+v, want %+v", seed, state, goal, got, want[state])
			}
		}
	}
	if fatesMet[Win] == 0 || fatesMet[Loss] == 0 || fatesMet[Draw] == 0 {
		t.Errorf("the games had only the fates %v", fatesMet)
	}
}

func TestACutSearchClaimsNoDraw(t *testing.T) {
	const end = 1_000_001
	far := &graph{moves: func(state int) [][]int {
		if state == end {
			return nil
		}
		return [][]int{{state + 1}}
	}}
	got, err := New().Loopy(budget.Start(t.Context(), budget.Limits{Memory: 1 << 20}), far, testkit.Tuple(0),
		false, WhoWins)
	if !ReachedLimit(err) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheLengthOfASumIsThatOfItsProductGame(t *testing.T) {
	const side = 14
	for seed := range uint64(20) {
		moves, misere := randomMoves(rand.New(rand.NewPCG(seed, 6)), side, false), seed%2 == 0
		product := make([][]int, side*side)
		for pair := range product {
			for _, next := range moves[pair/side] {
				product[pair] = append(product[pair], next*side+pair%side)
			}
			for _, next := range moves[pair%side] {
				product[pair] = append(product[pair], pair/side*side+next)
			}
		}
		s, g := New(), graphOf(moves)
		for pair, want := range plainFates(product, misere) {
			got, err := s.Length(testkit.Work(t), []Part{{g, states(pair/side, pair%side)}}, misere)
			if got != want.Length || err != nil {
				t.Fatalf("seed %d, pair %d: got %d, %v; want %d", seed, pair, got, err, want.Length)
			}
		}
	}
}
