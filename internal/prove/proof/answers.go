package proof

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
)

// Covers reports whether a proof speaks of a position.
func (p *Proof) Covers(work *budget.Work, position game.State) bool {
	if p.Domain != nil && len(position) == p.Rules.Tracks {
		word, err := p.System.Word(work, position)
		return err == nil && p.Domain.Run(word) == 1
	}
	return len(position) == p.Rules.Tracks || p.Rules.HasOpenings && len(position) == 1
}

// Entry returns that of a position which the proof covers.
func (p *Proof) Entry(work *budget.Work, position game.State) (int32, error) {
	word, err := p.System.Word(work, position)
	return p.Reading(len(position)).Run(word), err
}

// Player finds moves from a proof. It keeps the automata that it builds, and is not safe for concurrent use.
type Player struct {
	*Proof
	meter   automaton.Meter
	solver  *logic.Solver
	entries *Entries
	ways    map[aim][]way
	canMove map[bool]logic.Set // for openings, and for the others
	// One position is asked about several times in a row, and its digits may be the dearest part.
	latest game.State
	word   []int32
}

type aim struct {
	isOpening bool
	entry     int32
}

// way is the set of the moves of one kind that leave some entry, over the position and the move's new numbers.
type way struct {
	linear.Move
	set logic.Set
}

// NewPlayer returns one that has built nothing yet.
func NewPlayer(p *Proof) *Player {
	player := &Player{Proof: p, ways: map[aim][]way{}, canMove: map[bool]logic.Set{}}
	player.solver = logic.NewSolver(p.System, &player.meter)
	return player
}

func (p *Player) run(work *budget.Work, job func()) error {
	p.meter.Work, p.meter.Steps = work, automaton.Unbounded
	return p.meter.Run(job)
}

func (p *Player) wordOf(position game.State) []int32 {
	if !position.Equal(p.latest) {
		word, err := p.System.Word(p.meter.Work, position)
		p.meter.Check(err)
		p.latest, p.word = slices.Clone(position), word
	}
	return p.word
}

// Entry is that of the Proof.
func (p *Player) Entry(work *budget.Work, position game.State) (entry int32, err error) {
	err = p.run(work, func() { entry = p.Reading(len(position)).Run(p.wordOf(position)) })
	return entry, err
}

func (p *Player) movesFrom(isOpening bool) []linear.Move {
	if isOpening {
		return p.Rules.Openings
	}
	return p.Rules.Moves
}

// CanMove reports whether a position that the proof covers has any move.
func (p *Player) CanMove(work *budget.Work, position game.State) (can bool, err error) {
	isOpening := len(position) != p.Rules.Tracks
	err = p.run(work, func() {
		if p.canMove[isOpening].Automaton == nil {
			var some []*logic.Formula
			for _, move := range p.movesFrom(isOpening) {
				some = append(some, logic.Exists(move.New, move.Holds))
			}
			p.canMove[isOpening] = p.solver.Over(logic.FirstVars(len(position)), logic.Or(some...))
		}
		can = p.canMove[isOpening].Run(p.wordOf(position)) == 1
	})
	return can, err
}

func (p *Player) waysTo(to aim, position []logic.Var) []way {
	if p.entries == nil {
		p.entries = NewEntries(p.solver, p.Rules, p.Of, p.Automaton)
	}
	ways, areKnown := p.ways[to]
	if areKnown {
		return ways
	}
	for _, move := range p.movesFrom(to.isOpening) {
		if set := p.solver.Over(position, logic.Or(p.entries.leaves(move, to.entry)...)); !set.IsEmpty() {
			ways = append(ways, way{move, set})
		}
	}
	p.ways[to] = ways
	return ways
}

// stream is the moves of one way from a position, the largest result first.
type stream struct {
	way
	words *automaton.Completions
	next  game.Move
}

// MovesTo yields the moves that leave an entry, from a position that the proof covers. They are paths through the
// automaton of such moves on which the position's digits are fixed, so they need not be tried one by one.
func (p *Player) MovesTo(work *budget.Work, position game.State, entry int32) game.MoveSeq {
	return func(yield func(game.Move, error) bool) {
		var streams []*stream
		err := p.run(work, func() { streams = p.streams(position, entry) })
		var yielded []game.Move
		for err == nil && len(streams) > 0 {
			first := slices.MinFunc(streams, func(a, b *stream) int { return game.CompareResults(a.next, b.next) })
			if !slices.ContainsFunc(yielded, func(m game.Move) bool { return game.SameResult(m, first.next) }) {
				if yielded = append(yielded, first.next); !yield(first.next, nil) {
					return
				}
			}
			err = p.run(work, func() {
				if !p.advance(first, position) {
					streams = slices.DeleteFunc(streams, func(s *stream) bool { return s == first })
				}
			})
		}
		if err != nil {
			yield(game.Move{}, err)
		}
	}
}

func (p *Player) streams(position game.State, entry int32) (streams []*stream) {
	vars := logic.FirstVars(len(position))
	word := p.wordOf(position)
	for _, w := range p.waysTo(aim{len(position) != p.Rules.Tracks, entry}, vars) {
		// A result may be longer than the position. By more than the states, a loop would give endless moves.
		padded := append(make([]int32, w.set.States(), w.set.States()+len(word)), word...)
		words := automaton.Complete(&p.meter, w.set.Automaton, p.solver.Spelling(w.set.Vars, vars), padded)
		s := &stream{way: w, words: words}
		if p.advance(s, position) {
			streams = append(streams, s)
		}
	}
	return streams
}

func (p *Player) advance(s *stream, position game.State) bool {
	word, found := s.words.Next()
	if !found {
		return false
	}
	p.meter.Spend(100 * len(word))
	fresh := p.solver.Read(s.set, word, s.New)
	left := make([]game.State, len(s.Parts))
	for i, part := range s.Parts {
		for _, v := range part {
			if at := slices.Index(s.New, v); at >= 0 {
				left[i] = append(left[i], fresh[at])
			} else {
				left[i] = append(left[i], position[v])
			}
		}
	}
	for move, err := range p.Game.Ordered(position, [][]game.State{left}) {
		p.meter.Check(err)
		s.next = move
	}
	return true
}
