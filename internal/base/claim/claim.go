// Package claim names what an answer is about, and how far it can be trusted.
package claim

import "errors"

// Basis says how far an answer can be trusted. The zero Basis is invalid, so that
// one which was forgotten can never pass for a proof.
type Basis int

// The bases, strongest first.
const (
	Proven      Basis = iota + 1 // by a theorem, or a period with its proof
	Computed                     // by an exhaustive calculation for the position
	Conjectured                  // by a pattern that nobody has proven
)

// ErrNoBasis is a defect of Takeaway: an answer was made with no basis.
var ErrNoBasis = errors.New("an answer has no basis, which is a defect of Takeaway")

// Check returns ErrNoBasis unless b is one of the three bases.
func (b Basis) Check() error {
	if b < Proven || b > Conjectured {
		return ErrNoBasis
	}
	return nil
}

// And returns the basis of an answer that rests on both: the weaker, or invalid if either is.
func (b Basis) And(other Basis) Basis {
	if b == 0 || other == 0 {
		return 0
	}
	return max(b, other)
}

func (b Basis) String() string {
	if b.Check() != nil {
		return "invalid"
	}
	return [...]string{Proven: "proven", Computed: "computed", Conjectured: "conjectured"}[b]
}

// MarshalText writes the basis as its word.
func (b Basis) MarshalText() ([]byte, error) { return []byte(b.String()), b.Check() }

// Subject is something that can be said of each position. What is said of one
// position is its entry: a nim value, or 0 if the player to move loses and 1 if not.
type Subject int

// The subjects.
const (
	Values         Subject = iota // the nim value
	Outcomes                      // who wins in normal play
	MisereOutcomes                // who wins when whoever cannot move wins
)

// OutcomesOf returns the subject of who wins under a convention.
func OutcomesOf(misere bool) Subject {
	if misere {
		return MisereOutcomes
	}
	return Outcomes
}

// SubjectOf returns the subject that a question about a period means. Misère play
// has no nim values, so it always means the winners.
func SubjectOf(outcomes, misere bool) Subject {
	if outcomes || misere {
		return OutcomesOf(misere)
	}
	return Values
}

// Misere reports whether the subject belongs to misère play.
func (s Subject) Misere() bool { return s == MisereOutcomes }

// String returns "values" or "outcomes", whichever the convention.
func (s Subject) String() string {
	if s == Values {
		return "values"
	}
	return "outcomes"
}
