package contest

import (
	"slices"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/notation"
)

// gameOf returns the game of a case.
func (j *Judge) gameOf(c Case) (game.Game, error) {
	const mostGames, largestKept = 50_000, 1000
	if j.Rules != nil {
		return j.Rules, nil
	}
	name, largest := j.gameName(c)
	if g := j.games[name]; g != nil {
		return g, nil
	}
	// Small games recur and are worth keeping. Large ones only fill the memory.
	if j.games == nil || largest.Clamp() > largestKept || len(j.games) > mostGames {
		j.games = map[string]game.Game{}
		j.Solver.Forget()
	}
	g, err := j.parse(name)
	j.games[name] = g
	return g, err
}

// parse reads a name whose parameters have been filled in.
func (p *Problem) parse(name string) (game.Game, error) {
	if notation.IsRulesFile(name) && p.open != nil {
		return p.open(name)
	}
	return builtin.Parse(name)
}

// gameName fills in the game's parameters, and returns the largest of them too.
func (j *Judge) gameName(c Case) (name string, largest nat.Nat) {
	name = fill(j.Game, func(parameter string) string {
		// A list is a set, so one spelling serves all its orders.
		sorted := slices.SortedFunc(slices.Values(c.Values[j.find(parameter)]), nat.Nat.Cmp)
		var numbers []string
		for _, n := range slices.CompactFunc(sorted, nat.Nat.Equal) {
			numbers = append(numbers, n.String())
			largest = nat.Max(largest, n)
		}
		return strings.Join(numbers, ",")
	})
	return strings.TrimSuffix(name, ","), largest // a last list may be empty
}

// heapLists returns the heaps of each question that a case asks.
func (j *Judge) heapLists(c Case) (lists [][]nat.Nat) {
	switch {
	case j.Twist.Heaps != nil:
		return [][]nat.Nat{j.Twist.Heaps(c)}
	case !j.HeapsInRow():
		return [][]nat.Nat{j.gatherHeaps(c, nil)}
	}
	for _, line := range c.Rows {
		lists = append(lists, j.gatherHeaps(c, line))
	}
	return lists
}

// gatherHeaps joins the fields that hold the heaps, from the case and from one repeated line.
func (j *Judge) gatherHeaps(c Case, line [][]nat.Nat) (heaps []nat.Nat) {
	for _, field := range j.HeapFields {
		list := c.Values[field]
		if j.Fields[field].InRow {
			list = line[field]
		}
		if heaps == nil {
			heaps = slices.Clip(list) // a single long list is not copied
		} else {
			heaps = append(heaps, list...)
		}
	}
	if j.SkipFirst && len(heaps) > 0 {
		return heaps[1:]
	}
	return heaps
}

// position allows no heaps at all, as an input may.
func position(g game.Game, heaps []nat.Nat) (game.Position, error) {
	if len(heaps) == 0 {
		return game.Position{{Game: g}}, nil
	}
	part, err := notation.NewPart(g, heaps)
	return game.Position{part}, err
}

// Positions returns the position of each question that a case asks; with Each, only the last.
func (j *Judge) Positions(c Case) (positions []game.Position, err error) {
	g, err := j.gameOf(c)
	if err != nil {
		return nil, err
	}
	for _, heaps := range j.heapLists(c) {
		p, err := position(g, heaps)
		if err != nil {
			return nil, err
		}
		positions = append(positions, p)
	}
	return positions, nil
}
