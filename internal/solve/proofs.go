package solve

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/prove"
	"example.com/takeaway/internal/prove/proof"
	"example.com/takeaway/internal/prove/wording"
)

// Proven is a proof, with what it says of one subject.
type Proven struct {
	*proof.Proof
	wording.Statement
	// Subject is what was asked. The proof may be of the values even so.
	Subject claim.Subject
}

// State puts a proof into words.
func State(work *budget.Work, p *proof.Proof, of claim.Subject) (*Proven, error) {
	statement, err := wording.State(work, p, of)
	if err != nil {
		return nil, err
	}
	return &Proven{p, statement, of}, nil
}

// Prove proves a game from its rules. Heaps is for rules that take any number of them.
func (s *Solver) Prove(work *budget.Work, g game.Game, of claim.Subject, heaps int) (*Proven, error) {
	s.beginQuestion()
	known, err := s.proofOf(work, g, prove.Question{Of: of, Tracks: heaps, Effort: prove.Full})
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, fault.Undecided.Errorf(
			"%s is outside the prover's reach: "+
				"its moves cannot be written with sums and comparisons alone, or its rules print",
			g.Name())
	}
	if err != nil {
		return nil, err
	}
	return known.Proven, nil
}

// Pattern returns the plainest rule that is the same as the proof.
func (p *Proven) Pattern() pattern.Pattern {
	// A plain rule may speak of rows of any length, and the proof is of one.
	if p.Simple == nil || p.Rules.Tracks > 1 && p.Game.Form().Heaps != p.Rules.Tracks {
		return p.automatic()
	}
	return pattern.Pattern{Of: p.Subject, Basis: claim.Proven, Rule: p.Simple}
}

func (p *Proven) automatic() pattern.Pattern {
	rule := pattern.Automatic{
		Numeration: p.System, Base: p.System.Base, Tracks: p.Rules.Tracks,
		Table:    wording.Entries(p.Automaton, p.Subject).Table(),
		Openings: wording.Entries(p.Proof.Openings, p.Subject).Table(),
		Domain:   p.Domain.Table(),
		InRow:    p.Game.Form().Shape == game.Row, Text: p.Whole(),
	}
	return pattern.Pattern{Of: p.Subject, Basis: claim.Proven, Rule: rule}
}

func (p *Proven) method() string {
	return wording.Size(p.Automaton, p.System) + " is proven to agree with the rules at every position"
}

type proofKey struct {
	game   any
	of     claim.Subject
	tracks int
}

// knownProof is a proof, or why so much effort found none.
type knownProof struct {
	*Proven
	player  *proof.Player
	effort  prove.Effort
	failure error
}

func isProvable(g game.Game) bool {
	_, is := g.(game.Provable)
	return is && !g.Form().Loopy
}

// tracksOf returns what the prover must be told of a state: its length, if the rules leave that open.
func tracksOf(g game.Game, state game.State) int {
	if form := g.Form(); form.Shape == game.Row && form.Heaps == 0 {
		return len(state)
	}
	return 0
}

// proofOf returns errors.ErrUnsupported for a game that the prover cannot read.
func (s *Solver) proofOf(work *budget.Work, g game.Game, q prove.Question) (*knownProof, error) {
	provable, is := g.(game.Provable)
	if !is {
		return nil, errors.ErrUnsupported
	}
	key := proofKey{game.Identity(g), q.Of, q.Tracks}
	if known := s.proofs[key]; known != nil && (known.failure == nil || known.effort >= q.Effort) {
		return known, known.failure
	}
	found, err := prove.Prove(work, provable, q)
	known := &knownProof{effort: q.Effort, failure: err}
	if err == nil {
		known.player = proof.NewPlayer(found)
		known.Proven, known.failure = State(work, found, q.Of)
	}
	if s.proofs == nil {
		s.proofs = map[proofKey]*knownProof{}
	}
	if !work.Cancelled() && fault.RemedyOf(err) != fault.RaiseMemory {
		s.proofs[key] = known
	}
	return known, known.failure
}

// tryProof is proofOf for a caller that has another way. It returns nil if there is no proof.
func (s *Solver) tryProof(work *budget.Work, g game.Game, of claim.Subject, effort prove.Effort) *knownProof {
	known, err := s.proofOf(work, g, prove.Question{Of: of, Effort: effort})
	if err != nil {
		return nil
	}
	return known
}

// effortFor says how hard to look for a proof before searching the heaps up to some size. It may be 0.
func effortFor(g game.Game, last nat.Nat) prove.Effort {
	const quicklySearched, searchable = 1 << 17, 1 << 27
	side, heaps := last.Inc(), max(g.Form().Heaps, 1)
	switch {
	case !isProvable(g):
		return 0
	case side.Clamp() > searchable || side.Pow(heaps).Clamp() > searchable:
		return prove.Full
	case side.Pow(heaps).Clamp() > quicklySearched:
		return prove.Brief
	case side.Clamp() > quicklySearched/32: // which is slow for a heap with many moves, or with a limit
		return prove.Glance
	}
	return 0
}

// forRange returns a proof that covers the heaps of a range, if they are too many to search at once.
func (s *Solver) forRange(work *budget.Work, g game.Game, of claim.Subject, r Range) *knownProof {
	effort := effortFor(g, r.To)
	if effort == 0 || of == claim.Values && effort == prove.Glance { // few games have bounded values
		return nil
	}
	if of == claim.Values && effort == prove.Brief {
		effort = prove.Glance
	}
	known := s.tryProof(work, g, of, effort)
	if known != nil && known.Covers(work, make(game.State, max(g.Form().Heaps, 1))) {
		return known
	}
	return nil
}

// periodByProof returns errors.ErrUnsupported unless a proof shows that the single heaps have a period.
func (s *Solver) periodByProof(work *budget.Work, g game.Game, of claim.Subject) (game.Period, error) {
	known := s.tryProof(work, g, of, prove.Brief)
	if known == nil || known.Period == nil {
		return game.Period{}, errors.ErrUnsupported
	}
	return game.Period{
		Preperiod: nat.FromInt(len(known.Period.Start)), Period: nat.FromInt(len(known.Period.Cycle)),
		Basis: claim.Proven, Proof: known.method() + ", and no heap breaks the period in it",
	}, nil
}

// confirm puts a proof in the place of a conjecture, or of a look that found none.
func (s *Solver) confirm(work *budget.Work, g game.Game, f *Finding) {
	effort := prove.Glance
	if f.Pattern != nil || f.Of != claim.Values {
		effort = prove.Brief
	}
	known := s.tryProof(work, g, f.Of, effort)
	if known == nil {
		return
	}
	proven := known.Pattern()
	if automatic, is := proven.Rule.(pattern.Automatic); is && !known.IsWorded && f.Pattern != nil {
		automatic.Text += " (small cases also suggest, though it is not proven, that " + f.Pattern.Words() + ")"
		proven.Rule = automatic
	}
	if f.Pattern == nil || !known.IsWorded {
		f.conjecture(proven.Rule) // for its kind
	}
	f.Pattern = &proven
}

// byProof is a patternFinder that spends so much effort.
func (s *Solver) byProof(
	work *budget.Work, g game.Game, of claim.Subject, scope Scope, effort prove.Effort,
) (pattern.Pattern, error) {
	isLastResort := of == scope.Subjects[0] && !scope.MayGuess && !scope.Takes // an automaton gives no take
	if g.Form().Shape != game.Row && !scope.covers(of) || effort == prove.Full && !isLastResort {
		return pattern.Pattern{}, errors.ErrUnsupported
	}
	known := s.tryProof(work, g, of, effort)
	switch {
	case known == nil:
		return pattern.Pattern{}, errors.ErrUnsupported
	case known.Period != nil && len(known.Period.Start)+len(known.Period.Cycle) > scope.MostEntries:
		return known.automatic(), nil
	}
	return known.Pattern(), nil
}
