package contest

import (
	"fmt"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/pattern"
	"example.com/takeaway/internal/solve"
)

// Problem is a Spec that has been checked and laid out. Its Twist is never nil.
type Problem struct {
	Spec
	Layout
	Source string // the text of a setter's file
	// Rules is the game, if that does not depend on the input.
	Rules game.Game
	// RulesFile is the path of the game's Starlark file, if it has one.
	RulesFile string

	open notation.Opener
}

// Compile checks a declaration.
func Compile(spec Spec, open notation.Opener) (*Problem, error) {
	if spec.Cases == "" {
		spec.Cases = One
	}
	if spec.Twist == nil {
		spec.Twist = &Twist{}
	}
	if err := spec.checkKeys(); err != nil {
		return nil, err
	}
	layout, err := newLayout(spec)
	if err != nil {
		return nil, err
	}
	p := &Problem{Spec: spec, Layout: layout, open: open}
	if err := p.checkAnswers(); err != nil {
		return nil, err
	}
	if len(p.Parameters) == 0 {
		parser := notation.Parser{Open: open}
		p.Rules, err = parser.Game(spec.Game)
		if err != nil {
			return nil, err
		}
	}
	if err := p.checkGame(); err != nil {
		return nil, err
	}
	return p, nil
}

// checkKeys checks that nothing needed is missing, and that Cases is one of its four words.
func (s *Spec) checkKeys() error {
	hasHeaps := s.Heaps != "" || s.Twist.Answer != nil
	if s.Game == "" || !hasHeaps || len(s.Input) == 0 || s.First == "" || s.Second == "" {
		return fault.Invalid.Errorf("a problem needs game, heaps, input, first and second")
	}
	switch s.Cases {
	case One, Counted, UntilEOF, UntilZero:
		return nil
	}
	return fault.Invalid.Errorf("cases must be one, counted, until-eof or until-zero, not %q", s.Cases)
}

// checkGame checks that the game suits the heaps and the answers. A game that
// depends on the input is tried with every parameter at its lower limit.
func (p *Problem) checkGame() error {
	judge := Judge{Problem: p}
	g, err := judge.gameOf(p.leastCase())
	if err != nil {
		return fmt.Errorf("at the lower limits, the game is not valid: %w", err)
	}
	size := g.Form().Heaps
	switch {
	case p.Misere && p.Says("value"):
		return fault.Invalid.Errorf("misère play has no {value}")
	case size > 0 && !p.heapsInList() && size != len(p.HeapFields):
		return fault.Invalid.Errorf("%s needs exactly %d heaps", g.Name(), size)
	case solve.HasStarts(g) && (p.saysMove() || p.Says("value")):
		return fault.Invalid.Errorf("the answers for a ring are words alone")
	}
	return nil
}

// Family returns the theory of a game that depends on the input, or nil if there is none.
func (p *Problem) Family() game.Theorist {
	return builtin.ParseFamily(p.Game, func(name string) pattern.Number {
		f := p.Fields[p.find(name)]
		return pattern.Number{Value: p.Widest(f.Hi), Input: name, List: f.IsList()}
	})
}

// leastCase returns just enough of a case to name a game: each field at its lower
// limit. A list has that one number, or none if it may be empty.
func (p *Problem) leastCase() Case {
	least := Case{Values: make([][]nat.Nat, len(p.Fields))}
	for field, f := range p.Fields {
		mayBeEmpty := f.IsList() && least.Values[f.Length][0].IsZero()
		if !mayBeEmpty {
			least.Values[field] = []nat.Nat{f.Lo.At(least)}
		}
	}
	return least
}
