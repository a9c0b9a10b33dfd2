// Package takeaway solves two-player take-away games: who wins, which moves win
// and why, for heaps of any size.
//
// Two players move in turn, and whoever cannot move loses. Games and positions
// are written as the takeaway command reads them, such as "take:1-3 15". Your own
// game comes from [NewGame], or from a file through package rulesfile.
//
// Each function that asks a question starts afresh. A [Solver] has them as methods,
// and keeps its tables from one question to the next.
//
// Everything here is safe for concurrent use. A *big.Int that is passed in is not
// changed, and one that is returned belongs to the caller. Long work ends when
// its context does, but not within one calculation on a number, which takes seconds if
// that has millions of digits.
package takeaway

import (
	"math/big"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
)

// Basis says how far an answer can be trusted. The zero Basis is not valid.
type Basis string

// The bases, strongest first.
const (
	Proven      Basis = "proven"      // by a theorem, or a period with its proof
	Computed    Basis = "computed"    // by an exhaustive calculation for this position
	Conjectured Basis = "conjectured" // by an unproven pattern; given only when asked for
)

// Player is one of the two players.
type Player string

// The players. First is the one whose turn it is.
const (
	First  Player = "first"
	Second Player = "second"
	// Draw is the winner of a loopy game that neither player can win.
	Draw Player = "draw"
)

func winner(firstWins bool) Player { return Player(words.Winner(firstWins)) }

func toNats(numbers ...*big.Int) ([]nat.Nat, error) {
	result := make([]nat.Nat, len(numbers))
	for i, n := range numbers {
		if n == nil || n.Sign() < 0 {
			return nil, fault.Invalid.Errorf("the %s number is nil or negative", words.Ordinal(i))
		}
		result[i] = nat.FromBig(new(big.Int).Set(n))
	}
	return result, nil
}

func toBigs(numbers []nat.Nat) (result []*big.Int) {
	for _, n := range numbers {
		result = append(result, n.Big())
	}
	return result
}
