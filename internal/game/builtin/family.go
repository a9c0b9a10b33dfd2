package builtin

import (
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// numberReader reads a constant, or the name of an input in braces.
type numberReader func(spelling string) (pattern.Number, bool)

// ParseFamily reads a game's name in which some numbers are left to an input, such as
// take:1-{m}. It returns nil if no theorem covers all of those games.
func ParseFamily(template string, input func(name string) pattern.Number) game.Theorist {
	word, parameter, _ := strings.Cut(template, ":")
	entry, found := find(strings.ToLower(word))
	if !found || entry.family == nil {
		return nil
	}
	return entry.family(parameter, func(spelling string) (pattern.Number, bool) {
		if name, isInput := strings.CutPrefix(spelling, "{"); isInput {
			return input(strings.TrimSuffix(name, "}")), true
		}
		n, err := nat.Parse(spelling)
		return pattern.Fixed(n), err == nil
	})
}

// theorist makes a game.Theorist of a function.
type theorist func(of claim.Subject) (pattern.Pattern, bool)

func (t theorist) Theorem(of claim.Subject) (pattern.Pattern, bool) { return t(of) }

func proven(of claim.Subject, rule pattern.Rule) pattern.Pattern {
	return pattern.Pattern{Of: of, Basis: claim.Proven, Rule: rule}
}

// normalTheorem states a theorem on nim values, which says nothing of misère play.
func normalTheorem(of claim.Subject, values pattern.Rule) (pattern.Pattern, bool) {
	if of == claim.Outcomes {
		return proven(of, pattern.LosesAt{Rule: values}), true
	}
	return proven(claim.Values, values), of == claim.Values
}
