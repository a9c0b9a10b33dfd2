package play

import (
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
)

// Help says how moves are typed.
const Help = `  3          take 3, if only one heap allows that
  2 3        take 3 from heap 2
  2 1 4      take 1 from heap 2 and split off 4 (to split only: 2 0 4)
  1 3, 2 3   take from several heaps at once
  to 7       move to that position, as in a game that counts up
  #2         the 2nd move of the list`

// mostListed is the last move that can be chosen by its number, which means listing all before it.
const mostListed = 100_000

// clause is the numbers between two commas of a move: a heap's number, a take, and
// perhaps how much to split off. Only a clause that stands alone may split.
type clause []nat.Nat

func (c clause) heapNumber() nat.Nat { return c[0] }
func (c clause) take() nat.Nat       { return c[1] }
func (c clause) splitOff() nat.Nat   { return c[2] }
func (c clause) onlyTakes() bool     { return len(c) == 2 }
func (c clause) splits() bool        { return len(c) == 3 }

// plainLine returns a line in lower case, with single spaces between its words.
func plainLine(line string) string {
	return strings.Join(text.Fields(strings.ToLower(line)), " ")
}

// Parse reads a move as Help describes it, and says what is wrong with an illegal one.
func Parse(work *budget.Work, p game.Position, line string) (game.Play, error) {
	line = strings.TrimPrefix(plainLine(line), "take ")
	if strings.HasPrefix(line, "#") {
		return listedPlay(work, p, line)
	}
	if heaps, namesResult := strings.CutPrefix(strings.TrimPrefix(line, "move "), "to "); namesResult {
		return playLeaving(work, p, heaps)
	}
	clauses, err := parseClauses(line)
	if err != nil {
		return game.Play{}, err
	}
	if len(clauses) == 1 && len(clauses[0]) == 1 {
		return takeFromAnyHeap(work, p, clauses[0][0])
	}
	return playOf(work, p, Heaps(p), clauses)
}

// listedPlay returns the play that a line such as "#2" names.
func listedPlay(work *budget.Work, p game.Position, line string) (game.Play, error) {
	number, badNumber := nat.Parse(strings.TrimSpace(line[1:]))
	place := number.Clamp()
	plays, _, err := p.FirstPlays(work, min(place, mostListed))
	if err != nil {
		return game.Play{}, err
	}
	if badNumber != nil || place < 1 || place > len(plays) {
		return game.Play{}, fault.Invalid.Errorf("there is no move %s", nat.Quote(line))
	}
	return plays[place-1], nil
}

// playLeaving returns the play that leaves some heaps, which are written as in a position of one part.
func playLeaving(work *budget.Work, p game.Position, heaps string) (game.Play, error) {
	if len(p) != 1 {
		return game.Play{}, fault.Invalid.Errorf("in a sum of games, choose a move by its take or its number")
	}
	wanted, err := notation.ParseHeaps(p[0].Game, strings.ReplaceAll(heaps, " + ", " "))
	if err != nil {
		return game.Play{}, err
	}
	plays, _, err := p.FirstPlays(work, mostListed)
	if err != nil {
		return game.Play{}, err
	}
	for _, play := range plays {
		if slices.EqualFunc(p.After(play)[0].States, wanted.States, game.State.Equal) {
			return play, nil
		}
	}
	return game.Play{}, fault.Invalid.Errorf("no move of the list leaves %s", nat.Quote(heaps))
}

func parseClauses(line string) (clauses []clause, err error) {
	for piece := range strings.SplitSeq(line, ",") {
		var numbers clause
		for _, word := range strings.Fields(piece) {
			n, err := nat.Parse(word)
			if err != nil {
				return nil, fault.BadNumberIn("that is not a move", err)
			}
			numbers = append(numbers, n)
		}
		clauses = append(clauses, numbers)
	}
	return clauses, nil
}

// takeFromAnyHeap returns the play that takes an amount, if just one heap allows that.
// If none does, a heap that is large enough has the more helpful refusal.
func takeFromAnyHeap(work *budget.Work, p game.Position, take nat.Nat) (game.Play, error) {
	heaps := Heaps(p)
	if len(heaps) == 0 {
		return game.Play{}, fault.Invalid.Errorf("there is no heap")
	}
	var allowed []game.Play
	var refusal error
	for i, heap := range heaps {
		play, err := playOf(work, p, heaps, []clause{{nat.FromInt(i + 1), take}})
		if err == nil {
			allowed = append(allowed, play)
		} else if refusal == nil || take.AtMost(heap.Size) {
			refusal = err
		}
	}
	switch len(allowed) {
	case 0:
		return game.Play{}, refusal
	case 1:
		return allowed[0], nil
	}
	return game.Play{}, fault.Invalid.Errorf(
		"several heaps allow that: type the heap's number first, as in `1 %s`", take.Brief())
}

// playOf returns the play that some clauses describe, if it is legal.
func playOf(work *budget.Work, p game.Position, heaps []Heap, clauses []clause) (game.Play, error) {
	played, err := playedHeaps(heaps, clauses)
	if err != nil {
		return game.Play{}, err
	}
	play := game.Play{Part: played[0].Part, State: played[0].State}
	g, state := p[play.Part].Game, p[play.Part].States[play.State]
	play.Move = moveOf(g, state, played, clauses)
	play.Move, err = legalMove(work, g, state, play.Move)
	return play, err
}

// legalMove returns the move that a typed one means, or says why there is none.
func legalMove(work *budget.Work, g game.Game, state game.State, typed game.Move) (game.Move, error) {
	if matcher, ok := g.(game.Matcher); ok {
		match, found, err := matcher.Match(work, state, typed)
		if err == nil && !found {
			err = fault.Invalid.Errorf("the rules have no one such move: choose from the list, as in #1 or to 7")
		}
		return match, err
	}
	legal, err := g.Legal(work, state, typed)
	if err == nil && !legal {
		err = fault.Invalid.Errorf("%s does not allow that. %s", g.Name(), g.Rules())
	}
	return typed, err
}

// playedHeaps returns the heap of each clause. It checks what holds in every game: the
// heaps are distinct, belong to one state, and have as much as is taken from them.
func playedHeaps(heaps []Heap, clauses []clause) (played []Heap, err error) {
	for i, c := range clauses {
		wellFormed := c.onlyTakes() || c.splits() && len(clauses) == 1
		if !wellFormed {
			return nil, fault.Invalid.Errorf("that is not a move: type a heap's number and how many to take")
		}
		number := c.heapNumber()
		if number.IsZero() || number.Clamp() > len(heaps) {
			return nil, fault.Invalid.Errorf(
				"there is no heap %s: they are numbered 1 to %d", number.Brief(), len(heaps))
		}
		heap := heaps[number.Clamp()-1]
		played = append(played, heap)
		sameHeap := func(earlier clause) bool { return earlier.heapNumber().Equal(number) }
		switch {
		case slices.ContainsFunc(clauses[:i], sameHeap):
			return nil, fault.Invalid.Errorf("heap %s is named twice", number)
		case heap.Part != played[0].Part || heap.State != played[0].State:
			return nil, fault.Invalid.Errorf("those heaps cannot be played in one move")
		case heap.Size.Less(c.take()):
			return nil, fault.Invalid.Errorf("heap %s has only %s", number, heap.Size.Brief())
		case heap.Limit != nil && heap.Limit.Less(c.take()):
			return nil, fault.Invalid.Errorf("at most %s may be taken from heap %s now", heap.Limit.Brief(), number)
		}
	}
	return played, nil
}

// moveOf returns the move that some clauses describe, legal or not.
func moveOf(g game.Game, state game.State, played []Heap, clauses []clause) game.Move {
	c := clauses[0]
	if c.splits() {
		rest := played[0].Size.Sub(c.take()).Monus(c.splitOff())
		return game.Splitting(c.take(), nat.Min(c.splitOff(), rest), nat.Max(c.splitOff(), rest))
	}
	takes := make([]nat.Nat, len(state))
	for i, heap := range played {
		takes[heap.Index] = clauses[i].take()
	}
	move := game.TakingEach(state, takes)
	if taker, ok := g.(game.Taker); ok && move.Takes == nil {
		return taker.Taking(state, move.Heap, move.Take)
	}
	return move
}
