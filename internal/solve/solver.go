// Package solve answers questions about positions, using the best that each
// game offers.
package solve

import (
	"iter"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// Solver keeps what it has computed about the games it has met. The zero value
// is ready. It is not safe for concurrent use; games and positions are.
type Solver struct {
	owned  map[any]game.Game
	search *search.Search
}

// Options says what is asked beyond the winner and one winning move.
type Options struct {
	Misere   bool
	All      bool // list every winning move
	NoMoves  bool // list none
	Explain  bool
	Value    bool // find the nim value even if that takes extra work
	MaxMoves int  // the longest list of moves; 0 means DefaultMaxMoves
}

// DefaultMaxMoves is where a list of winning moves is cut unless the user says otherwise.
const DefaultMaxMoves = 10_000

// MostHeapsShown is the largest position that is written out after each move.
const MostHeapsShown = 1000

// Answer is everything that is known about a position.
type Answer struct {
	Position  game.Position
	Misere    bool
	FirstWins bool
	Basis     claim.Basis
	Reason    string
	Value     *nat.Nat
	Plays     []game.Play
	PlaysCut  bool
	game.Explanation
}

// decision is a verdict on a whole position.
type decision struct {
	game.Verdict
	plays iter.Seq2[game.Play, error]
}

// unit is one state of a position, with the solver's own copy of its game.
type unit struct {
	part, index int
	game        game.Game
	state       game.State
}

// own returns the copy of a game that holds this solver's tables.
func (s *Solver) own(g game.Game) game.Game {
	cacher, caches := g.(game.Cacher)
	if !caches {
		return g
	}
	key := game.Identity(g)
	if s.owned[key] == nil {
		if s.owned == nil {
			s.owned = map[any]game.Game{}
		}
		s.owned[key] = cacher.Fresh()
	}
	return s.owned[key]
}

func (s *Solver) searcher() *search.Search {
	if s.search == nil {
		s.search = search.New()
	}
	return s.search
}

// Games returns how many games the solver holds tables for.
func (s *Solver) Games() int { return len(s.owned) }

// Trim drops the tables if there are many, so that a long run stays small.
func (s *Solver) Trim() {
	const mostGames, mostBytes = 16, 64 << 20
	if len(s.owned) > mostGames || s.search != nil && s.search.Bytes() > mostBytes {
		*s = Solver{}
	}
}

// liveUnits returns the states that have a move. The others affect nothing.
func (s *Solver) liveUnits(work *budget.Work, p game.Position) ([]unit, error) {
	heaps, _ := p.Size()
	units := make([]unit, 0, min(heaps, 1<<20))
	for i, part := range p {
		if part.Game == builtin.Ring {
			return nil, fault.Invalid.Errorf("a ring has one answer for each start, so it must stand alone; `ordered` is the game from one start")
		}
		rules := s.own(part.Game)
		for j, state := range part.States {
			live, err := game.CanMove(work, rules, state)
			if err != nil {
				return nil, err
			}
			if live {
				units = append(units, unit{i, j, rules, state})
			}
		}
	}
	return units, nil
}

// Solve says who wins a position and how.
func (s *Solver) Solve(work *budget.Work, p game.Position, o Options) (*Answer, error) {
	if o.Misere && o.Value {
		return nil, fault.Invalid.Errorf("nim values belong to normal play: ask for --value or --misere, not both")
	}
	saves := func(part game.Part) bool { _, ok := builtin.CodeOf(part.Game); return ok }
	if work.Checkpoint != "" && !slices.ContainsFunc(p, saves) {
		return nil, errNoCheckpoint
	}
	units, err := s.liveUnits(work, p)
	if err != nil {
		return nil, err
	}
	d, err := s.decide(work, units, o.Misere)
	if err != nil {
		return nil, err
	}
	a := &Answer{Position: p, Misere: o.Misere, FirstWins: d.FirstWins, Basis: d.Basis, Reason: d.Reason, Value: d.Value}
	if a.Value == nil && !o.Misere && !a.FirstWins {
		a.Value = new(nat.Zero)
	}
	if a.Value == nil && o.Value {
		sum, err := s.decideByValues(work, units)
		if err != nil {
			return nil, err
		}
		a.Value, a.Basis = sum.Value, max(a.Basis, sum.Basis)
	}
	if err := a.collect(d, o); err != nil {
		return nil, err
	}
	if o.Explain {
		err = s.explain(work, a, d)
	}
	return a, err
}

func (s *Solver) decide(work *budget.Work, units []unit, misere bool) (*decision, error) {
	if work.Cancelled() {
		return nil, work.Stopped("before the position was decided")
	}
	if len(units) == 0 {
		return &decision{Verdict: game.Verdict{Basis: claim.Proven, FirstWins: misere, Reason: "the player to move has no move"}}, nil
	}
	if d, err := decideByTheorem(work, units, misere); d != nil || err != nil {
		return d, err
	}
	if misere {
		return s.decideBySearch(work, units, true)
	}
	if game.IsCustom(units[0].game) && len(units) == 1 && !s.searcher().ValueIsCheap(work, units[0].game, units[0].state) {
		return s.decideBySearch(work, units, false)
	}
	return s.decideByValues(work, units)
}

// decideByTheorem returns nil unless the units are of one game whose theorem covers them.
func decideByTheorem(work *budget.Work, units []unit, misere bool) (*decision, error) {
	decider, ok := units[0].game.(game.Decider)
	if !ok {
		return nil, nil
	}
	states, first := make([]game.State, len(units)), game.Identity(units[0].game)
	for i, u := range units {
		if i > 0 && u.part != units[i-1].part && game.Identity(u.game) != first {
			return nil, nil
		}
		states[i] = u.state
	}
	v, err := decider.Decide(work, states, misere)
	if v == nil || err != nil {
		return nil, err
	}
	return &decision{*v, func(yield func(game.Play, error) bool) {
		for move, err := range v.Moves {
			u := units[0]
			if len(units) > 1 {
				u, move.Heap = units[move.Heap], 0
			}
			if !yield(u.play(move), err) {
				return
			}
		}
	}}, nil
}

func (u unit) play(m game.Move) game.Play {
	return game.Play{Part: u.part, State: u.index, Move: m}
}

// collect lists winning moves until their number or their length is too great to print.
func (a *Answer) collect(d *decision, o Options) error {
	const charactersPerMove = 1600
	if !d.FirstWins || d.plays == nil || o.NoMoves {
		return nil
	}
	most := o.MaxMoves
	if most <= 0 {
		most = DefaultMaxMoves
	}
	room := float64(max(most, DefaultMaxMoves)) * charactersPerMove
	heaps, characters := a.Position.Size()
	if heaps > MostHeapsShown {
		characters = 0
	}
	for play, err := range d.plays {
		if err != nil {
			return err
		}
		if a.PlaysCut = len(a.Plays) == most || room < 0; a.PlaysCut {
			break
		}
		a.Plays = append(a.Plays, play)
		_, left := game.Position{{Game: a.Position[play.Part].Game, States: play.Left}}.Size()
		if room -= float64(max(characters, 2*left) + play.Take.BitLen()); !o.All {
			break
		}
	}
	return nil
}
