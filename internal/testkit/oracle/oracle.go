// Package oracle is the plain exhaustive solver that tests trust. It knows a
// game's moves and nothing else: no theorem, not even that values XOR in sums.
package oracle

import (
	"context"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
)

// Oracle remembers the positions that it has searched.
type Oracle struct {
	wins   [2]map[string]bool
	values map[string]int
}

// New returns an empty Oracle.
func New() *Oracle {
	return &Oracle{wins: [2]map[string]bool{{}, {}}, values: map[string]int{}}
}

// key ignores the order of independent states.
func key(p game.Position) string {
	var states []string
	for _, part := range p {
		for _, s := range part.States {
			states = append(states, game.Alone(part.Game, s).String())
		}
	}
	slices.Sort(states)
	return strings.Join(states, "+")
}

// FirstWins reports whether the player to move wins.
func (o *Oracle) FirstWins(p game.Position, misere bool) bool {
	memo := o.wins[0]
	if misere {
		memo = o.wins[1]
	}
	k := key(p)
	wins, known := memo[k]
	if known {
		return wins
	}
	wins = misere
	for _, play := range Plays(p) {
		wins = !o.FirstWins(p.After(play), misere)
		if wins {
			break
		}
	}
	memo[k] = wins
	return wins
}

// WinningPlays returns every winning move.
func (o *Oracle) WinningPlays(p game.Position, misere bool) []game.Play {
	var plays []game.Play
	for _, play := range Plays(p) {
		if !o.FirstWins(p.After(play), misere) {
			plays = append(plays, play)
		}
	}
	return plays
}

// Value returns the nim value of a position.
func (o *Oracle) Value(p game.Position) int {
	k := key(p)
	value, known := o.values[k]
	if known {
		return value
	}
	seen := map[int]bool{}
	for _, play := range Plays(p) {
		seen[o.Value(p.After(play))] = true
	}
	for seen[value] {
		value++
	}
	o.values[k] = value
	return value
}

// Entry returns what a pattern should say of a position: its value, or 1 for a win and 0 for a loss.
func (o *Oracle) Entry(p game.Position, of claim.Subject) int {
	switch {
	case of == claim.Values:
		return o.Value(p)
	case o.FirstWins(p, of.Misere()):
		return 1
	}
	return 0
}

// Plays returns every legal play of a small position. It panics if the rules fail.
func Plays(p game.Position) (plays []game.Play) {
	for play, err := range p.Plays(budget.Start(context.Background(), budget.Limits{})) {
		if err != nil {
			panic(err)
		}
		plays = append(plays, play)
	}
	return plays
}
