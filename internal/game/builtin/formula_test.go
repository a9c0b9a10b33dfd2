package builtin

import (
	"testing"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/testkit/oracle"
)

func single(take int) takeRange { return takeRange{nat.FromInt(take), nat.FromInt(take)} }

// The solver uses these formulas only for large takes, so they are tried here on small ones.
func TestFormulasAgreeWithSearch(t *testing.T) {
	for b := 4; b <= 18; b++ {
		checkFormula(t, newTakeSet([]takeRange{single(1), single(2), single(b)}))
		for a := 1; a < b-1; a++ {
			checkFormula(t, newTakeSet([]takeRange{single(a), single(b)}))
		}
	}
}

func checkFormula(t *testing.T, set takeSet) {
	t.Helper()
	values, found := set.formula()
	if !found {
		t.Fatalf("%s has no formula", set.name)
	}
	plain := oracle.New()
	for n := range 4 * set.largest().Clamp() {
		p := game.Alone(set, game.State{nat.FromInt(n)})
		value := values.Value(nat.FromInt(n)).Clamp()
		if value != plain.Value(p) || (value != 1) != plain.FirstWins(p, true) {
			t.Fatalf("%v has value %d by formula", p, value)
		}
	}
	for of := range claim.Subject(3) {
		want, err := (&subtraction{takeSet: set}).Period(testkit.Work(t), of)
		if err != nil || !want.Period.Equal(values.Period()) || !want.Preperiod.IsZero() {
			t.Errorf("%s, subject %d: period %v by formula, %+v by search", set.name, of, values.Period(), want)
		}
	}
}
