package solve

import (
	"errors"
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/prove"
)

// solveWithProver answers a position in a game whose rules the prover can read. Neither a search nor a proof is
// known to succeed, so they take turns, the cheap ones first.
func (s *Solver) solveWithProver(work *budget.Work, p game.Position, o Options) (*Answer, error) {
	isHuge := slices.ContainsFunc(p, func(part game.Part) bool {
		return slices.ContainsFunc(part.States, func(state game.State) bool { return isHopeless(part.Game, state) })
	})
	searchMemory, effort := int64(64<<20), prove.Glance // a search may take 8 steps for each byte
	switch {
	case isHuge && o.Conjecture:
		searchMemory, effort = 4<<20, prove.Brief
	case isHuge:
		searchMemory, effort = 4<<20, prove.Full
	}
	if !s.hasTriedProofs(p, o) {
		short := work.With(func(limits *budget.Limits) { limits.Memory = min(limits.Memory, searchMemory) })
		a, err := s.solveExactly(short, p, o)
		if err == nil || work.Cancelled() || !isHuge && !errors.Is(err, fault.Undecided) {
			return a, err
		}
	}
	if o.Conjecture && !o.Misere && !o.Value { // a conjecture would give the value, if it could
		withValue := o
		withValue.Value = true
		if a, err := s.solveByProofs(work, p, withValue, prove.Glance); err == nil {
			return a, nil
		}
	}
	a, noProof := s.solveByProofs(work, p, o, effort)
	if noProof == nil || work.Cancelled() {
		return a, noProof
	}
	a, err := s.solveWithoutProver(work, p, o)
	switch {
	case err == nil || errors.Is(noProof, errors.ErrUnsupported) || work.Cancelled() && !isHuge:
		return a, err
	case work.Cancelled(): // more time would hardly help, and the prover may have found why
	case !fitsWords(p) && fault.PlaceOf(noProof).File == "" && !errors.Is(err, fault.Undecided):
		// The rules have formulas, so they have no mistake. Only the interpreter's ranges are too short.
		return nil, fault.Undecided.Errorf("the position is too large to search, and %w", noProof)
	case !isHuge && search.ReachedLimit(err):
		s.dropSearch() // it may have taken most of the memory
		if a, noProof = s.solveByProofs(work, p, o, prove.Full); noProof == nil {
			return a, nil
		}
	case !isHuge || !errors.Is(err, fault.Undecided):
		return nil, err
	}
	return nil, fmt.Errorf("there is no proof (%s), and %w", noProof.Error(), err)
}

func fitsWords(p game.Position) bool {
	const wordBits = 63
	return !slices.ContainsFunc(p, func(part game.Part) bool {
		return nat.Tuple(part.Heaps()).Largest().BitLen() > wordBits
	})
}

// isHopeless reports whether a state of a game that may have a proof is too large for a search,
// unless it has few moves.
func isHopeless(g game.Game, state game.State) bool {
	const mostBits = 32
	bits := 0
	for _, n := range state {
		bits += n.BitLen()
	}
	return isProvable(g) && (bits > mostBits || isBeyondSearch(game.Alone(g, state)))
}

// subjectFor returns what must be proven to answer a position. Who wins each state does not say who wins a sum.
func subjectFor(p game.Position, o Options) claim.Subject {
	return claim.SubjectOf(len(p) == 1 && len(p[0].States) == 1 && !o.Value, o.Misere)
}

func (s *Solver) hasTriedProofs(p game.Position, o Options) bool {
	return slices.ContainsFunc(p, func(part game.Part) bool {
		return len(part.States) > 0 &&
			s.proofs[proofKey{game.Identity(part.Game), subjectFor(p, o), tracksOf(part.Game, part.States[0])}] != nil
	})
}

// solveByProofs returns an error unless some state has a proof, and every state that is too large to search has one.
func (s *Solver) solveByProofs(work *budget.Work, p game.Position, o Options, effort prove.Effort) (*Answer, error) {
	of := subjectFor(p, o)
	if o.Misere && (len(p) > 1 || len(p[0].States) > 1) {
		return nil, errors.ErrUnsupported
	}
	standIns, failure := map[any]game.Game{}, errors.ErrUnsupported
	for _, part := range p {
		for _, state := range part.States {
			question := prove.Question{Of: of, Tracks: tracksOf(part.Game, state), Effort: effort}
			known, err := s.proofOf(work, part.Game, question)
			if err == nil && !known.Covers(work, state) {
				err = errors.ErrUnsupported
			}
			switch {
			case err == nil:
				standIns[game.Identity(part.Game)] = s.standIn(work, part.Game, known)
			case isHopeless(part.Game, state):
				return nil, err
			case isProvable(part.Game):
				failure = err
			}
		}
	}
	if len(standIns) == 0 {
		return nil, failure
	}
	s.standIns = standIns
	defer func() { s.standIns = nil }()
	return s.solveExactly(work, p, o)
}

// standIn returns a game that offers what its proofs know, as a built-in one offers its theorems.
func (s *Solver) standIn(work *budget.Work, g game.Game, known *knownProof) game.Game {
	base := provenGame{g.(game.Provable), s, work, known.Subject}
	if known.Of == claim.Values {
		return provenValues{base}
	}
	return provenOutcomes{base}
}

type provenGame struct {
	game.Provable
	solver *Solver
	work   *budget.Work // of the one question that it serves
	of     claim.Subject
}

func (g provenGame) Identity() any { return game.Identity(g.Provable) }

// proofFor returns nil for a state that no proof covers.
func (g provenGame) proofFor(state game.State) *knownProof {
	known := g.solver.proofs[proofKey{g.Identity(), g.of, tracksOf(g, state)}]
	if known == nil || known.failure != nil || !known.Covers(g.work, state) {
		return nil
	}
	return known
}

func (g provenGame) CanMove(work *budget.Work, state game.State) (bool, error) {
	if known := g.proofFor(state); known != nil {
		return known.player.CanMove(work, state)
	}
	return g.Provable.CanMove(work, state)
}

type provenOutcomes struct{ provenGame }

// Decide is asked only about one state.
func (g provenOutcomes) Decide(work *budget.Work, states []game.State, misere bool) (*game.Verdict, error) {
	known := g.proofFor(states[0])
	if known == nil {
		return nil, nil
	}
	entry, err := known.player.Entry(work, states[0])
	verdict := &game.Verdict{FirstWins: entry != 0, Basis: claim.Proven, Reason: known.method()}
	if known.IsWorded {
		verdict.Reason = known.Whole()
	}
	verdict.Moves = known.player.MovesTo(work, states[0], 0)
	verdict.Explain = func() game.Explanation {
		method := "The game always ends, and " + known.method() + "."
		return game.Explanation{Steps: append(definitionOfWinning(misere), method)}
	}
	return verdict, err
}

type provenValues struct{ provenGame }

func (g provenValues) Covers(state game.State) bool { return g.proofFor(state) != nil }

func (g provenValues) Value(work *budget.Work, state game.State) (nat.Nat, claim.Basis, error) {
	known := g.proofFor(state)
	if known.Subject == claim.Values && known.Period != nil && len(state) == 1 {
		value, err := known.Period.At(work, state) // which is quicker than the digits
		return value, claim.Proven, err
	}
	entry, err := known.player.Entry(work, state)
	return nat.FromInt(int(entry)), claim.Proven, err
}

func (g provenValues) MovesTo(work *budget.Work, state game.State, value nat.Nat) game.MoveSeq {
	const noMoveLeaves = 1 << 30
	return g.proofFor(state).player.MovesTo(work, state, int32(min(value.Clamp(), noMoveLeaves)))
}
