package play

import (
	"cmp"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// Heap is one heap of a position. A player names heaps by their place among all of them, from 1.
type Heap struct {
	Part, State, Index int
	Size               nat.Nat
	Limit              *nat.Nat // in times:K, the most that may be taken
}

// Heaps lists the heaps of a position.
func Heaps(p game.Position) (heaps []Heap) {
	for i, part := range p {
		for j, s := range part.States {
			if part.Game.Shape() == game.Limited {
				heap := Heap{i, j, 0, s[0], nil}
				if simplifier, ok := part.Game.(game.Simplifier); ok {
					heap.Limit = &simplifier.Simplest(s)[1]
				}
				heaps = append(heaps, heap)
				continue
			}
			for k, size := range s {
				heaps = append(heaps, Heap{i, j, k, size, nil})
			}
		}
	}
	return heaps
}

// Help says how moves are typed.
const Help = `  3          take 3, if only one heap allows that
  2 3        take 3 from heap 2
  2 1 4      take 1 from heap 2 and split off 4 (to split only: 2 0 4)
  1 3, 2 3   take from several heaps at once
  #2         the 2nd move of the list`

// Parse reads a move as Help describes it, and says what is wrong with an illegal one.
func Parse(work *budget.Work, p game.Position, typed string) (game.Play, error) {
	typed = strings.TrimPrefix(strings.Join(text.Fields(strings.ToLower(typed)), " "), "take ")
	if number, listed := strings.CutPrefix(typed, "#"); listed {
		n, err := nat.Parse(strings.TrimSpace(number))
		plays, _, failed := Legal(work, p, min(n.Clamp(), 100_000))
		if err != nil || n.IsZero() || len(plays) < n.Clamp() {
			return game.Play{}, cmp.Or(failed, fault.Invalid.Errorf("there is no move %s", nat.Quote(typed)))
		}
		return plays[len(plays)-1], failed
	}
	var groups [][]nat.Nat
	for group := range strings.SplitSeq(typed, ",") {
		var numbers []nat.Nat
		for _, word := range strings.Fields(group) {
			n, err := nat.Parse(word)
			if err != nil {
				return game.Play{}, fault.BadNumberIn("that is not a move", err)
			}
			numbers = append(numbers, n)
		}
		groups = append(groups, numbers)
	}
	if len(groups) == 1 && len(groups[0]) == 1 {
		return parseTake(work, p, groups[0][0])
	}
	return parseGroups(work, p, Heaps(p), groups)
}

func parseTake(work *budget.Work, p game.Position, take nat.Nat) (play game.Play, err error) {
	heaps, found := Heaps(p), 0
	for i := range heaps {
		option, illegal := parseGroups(work, p, heaps, [][]nat.Nat{{nat.FromInt(i + 1), take}})
		if illegal == nil {
			play, found = option, found+1
		} else if err == nil || take.AtMost(heaps[i].Size) {
			err = illegal
		}
	}
	if found > 1 {
		return play, fault.Invalid.Errorf("several heaps allow that: type the heap's number first, as in `1 %s`", take.Brief())
	} else if found == 1 {
		return play, nil
	}
	return play, cmp.Or(err, fault.Invalid.Errorf("there is no heap"))
}

func parseGroups(work *budget.Work, p game.Position, heaps []Heap, groups [][]nat.Nat) (play game.Play, err error) {
	var heap Heap
	var takes []nat.Nat
	for i, group := range groups {
		if len(group) != 2 && (len(group) != 3 || len(groups) > 1) {
			return play, fault.Invalid.Errorf("that is not a move: type a heap's number and how many to take")
		}
		if group[0].IsZero() || group[0].Clamp() > len(heaps) {
			return play, fault.Invalid.Errorf("there is no heap %s: they are numbered 1 to %d", group[0].Brief(), len(heaps))
		}
		if heap = heaps[group[0].Clamp()-1]; i == 0 {
			play.Part, play.State, takes = heap.Part, heap.State, make([]nat.Nat, len(p[heap.Part].States[heap.State]))
		}
		if slices.ContainsFunc(groups[:i], func(earlier []nat.Nat) bool { return earlier[0].Equal(group[0]) }) {
			return play, fault.Invalid.Errorf("heap %s is named twice", group[0])
		}
		switch takes[min(heap.Index, len(takes)-1)] = group[1]; {
		case heap.Part != play.Part || heap.State != play.State:
			return play, fault.Invalid.Errorf("those heaps cannot be played in one move")
		case heap.Size.Less(group[1]):
			return play, fault.Invalid.Errorf("heap %s has only %s", group[0], heap.Size.Brief())
		case heap.Limit != nil && heap.Limit.Less(group[1]):
			return play, fault.Invalid.Errorf("at most %s may be taken from heap %s now", heap.Limit.Brief(), group[0])
		}
	}
	rules, state := p[play.Part].Game, p[play.Part].States[play.State]
	play.Move = game.TakingEach(state, takes)
	if taker, ok := rules.(game.Taker); ok && play.Takes == nil {
		play.Move = taker.Taking(state, heap.Index, play.Take)
	}
	if group := groups[0]; len(group) == 3 {
		rest := heap.Size.Sub(group[1]).Monus(group[2])
		play.Move = game.Splitting(group[1], nat.Min(group[2], rest), nat.Max(group[2], rest))
	}
	if game.IsCustom(rules) {
		return matchCustom(work, p, play)
	}
	if !rules.Legal(state, play.Move) {
		return play, fault.Invalid.Errorf("%s does not allow that. %s", rules.Name(), builtin.RulesOf(rules))
	}
	return play, nil
}

// matchCustom finds the one move of a user's game that the typed move can mean.
func matchCustom(work *budget.Work, p game.Position, typed game.Play) (game.Play, error) {
	var alike []game.Move
	for move, err := range game.MovesOf(work, p[typed.Part].Game, p[typed.Part].States[typed.State]) {
		if err != nil || game.SameResult(move, typed.Move) {
			return game.Play{Part: typed.Part, State: typed.State, Move: move}, err
		}
		if move.Heap == typed.Heap && move.Take.Equal(typed.Take) && typed.Takes == nil && len(typed.Left) == 1 {
			alike = append(alike, move)
		}
	}
	if len(alike) != 1 {
		return typed, fault.Invalid.Errorf("the rules have no one such move: choose from the list, as in #1")
	}
	typed.Move = alike[0]
	return typed, nil
}
