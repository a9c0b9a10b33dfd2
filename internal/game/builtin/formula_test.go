package builtin

import (
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

// The solver uses these formulas only for large takes, so they are tried here on small ones.
func TestFormulasAgreeWithSearch(t *testing.T) {
	search := oracle.New()
	for b := 4; b <= 18; b++ {
		for a := 0; a < b-1; a++ {
			first := choose(a == 0, Span{nat.One, nat.New(2)}, Span{nat.FromInt(a), nat.FromInt(a)})
			set := newTakeSet([]Span{first, {nat.FromInt(b), nat.FromInt(b)}})
			f, found := formulaOf(set)
			if !found {
				t.Fatalf("%s has no formula", set.name)
			}
			for n := range 4 * b {
				p := game.Alone(set, game.State{nat.FromInt(n)})
				if value := f.value(nat.FromInt(n)); int(value) != search.Value(p) || (value != 1) != search.FirstWins(p, true) {
					t.Fatalf("%v has value %d by formula", p, value)
				}
			}
			for of := range claim.Subject(3) {
				want, err := (&subtraction{takeSet: set}).Period(testkit.Work(t), of)
				if err != nil || !want.Period.Equal(f.period) || !want.Preperiod.IsZero() {
					t.Errorf("%s, sequence %d: period %v by formula, %+v by search", set.name, of, f.period, want)
				}
			}
		}
	}
}
