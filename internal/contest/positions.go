package contest

import (
	"slices"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
)

// GameOf returns the game of a case.
func (j *Judge) GameOf(c Case) (game.Game, error) {
	if j.Rules != nil {
		return j.Rules, nil
	}
	large := false
	name := strings.TrimSuffix(fill(j.Game, func(name string) string {
		var texts []string
		// A list is a set, so one spelling serves all its orders.
		for _, n := range slices.CompactFunc(slices.SortedFunc(slices.Values(c.Values[j.find(name)]), nat.Nat.Cmp), nat.Nat.Equal) {
			texts, large = append(texts, n.String()), large || n.Clamp() > 1000
		}
		return strings.Join(texts, ",")
	}), ",")
	if rules := j.games[name]; rules != nil {
		return rules, nil
	}
	// Small games recur and are worth keeping. Large ones only fill the memory.
	if j.games == nil || large || len(j.games) > 50_000 || j.Solver.Games() > 300 {
		j.games, j.Solver = map[string]game.Game{}, solve.Solver{}
	}
	rules, err := builtin.Parse(name)
	j.games[name] = rules
	return rules, err
}

// heapLists returns the heaps of each question that a case asks.
func (j *Judge) heapLists(c Case) (lists [][]nat.Nat) {
	if j.Twist.Heaps != nil {
		return [][]nat.Nat{j.Twist.Heaps(c)}
	}
	gather := func(row [][]nat.Nat) (heaps []nat.Nat) {
		for _, field := range j.HeapFields {
			list := c.Values[field]
			if j.Fields[field].InRow {
				list = row[field]
			}
			if heaps == nil {
				heaps = slices.Clip(list)
			} else {
				heaps = append(heaps, list...)
			}
		}
		if j.SkipFirst && len(heaps) > 0 {
			heaps = heaps[1:]
		}
		return heaps
	}
	if !j.HeapsInRow() {
		return [][]nat.Nat{gather(nil)}
	}
	for _, row := range c.Rows {
		lists = append(lists, gather(row))
	}
	return lists
}

func position(rules game.Game, heaps []nat.Nat) (game.Position, error) {
	if len(heaps) == 0 {
		return game.Position{{Game: rules}}, nil
	}
	part, err := notation.NewPart(rules, heaps)
	return game.Position{part}, err
}

// Positions returns the position of each question that a case asks; with Each, only the last.
func (j *Judge) Positions(c Case) (positions []game.Position, err error) {
	rules, err := j.GameOf(c)
	if err != nil {
		return nil, err
	}
	for _, heaps := range j.heapLists(c) {
		p, err := position(rules, heaps)
		if err != nil {
			return nil, err
		}
		positions = append(positions, p)
	}
	return positions, nil
}
