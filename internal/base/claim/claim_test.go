package claim

import (
	"errors"
	"testing"
)

var strongestFirst = []Basis{Proven, Computed, Conjectured}

func TestAnAnswerIsAsWeakAsItsWeakestPart(t *testing.T) {
	for i, stronger := range strongestFirst {
		for _, weaker := range strongestFirst[i:] {
			if stronger.And(weaker) != weaker || weaker.And(stronger) != weaker {
				t.Errorf("%v and %v give %v and %v", stronger, weaker, stronger.And(weaker), weaker.And(stronger))
			}
		}
	}
}

func TestBasesAreWrittenAsWords(t *testing.T) {
	for i, want := range []string{"proven", "computed", "conjectured"} {
		text, err := strongestFirst[i].MarshalText()
		if err != nil || string(text) != want {
			t.Errorf("got %q, %v; want %q", text, err, want)
		}
	}
}

func TestAForgottenBasisNeverPasses(t *testing.T) {
	var forgotten Basis
	invalid := []Basis{forgotten, Conjectured + 1}
	for _, valid := range strongestFirst {
		invalid = append(invalid, valid.And(forgotten), forgotten.And(valid))
	}
	for _, basis := range invalid {
		_, err := basis.MarshalText()
		if !errors.Is(basis.Check(), ErrNoBasis) || !errors.Is(err, ErrNoBasis) || basis.String() != "invalid" {
			t.Errorf("basis %d passes for %q", int(basis), basis)
		}
	}
}

func TestMiserePlayAlwaysMeansTheWinners(t *testing.T) {
	for _, c := range []struct {
		outcomes, misere bool
		want             Subject
		word             string
	}{
		{false, false, Values, "values"},
		{true, false, Outcomes, "outcomes"},
		{false, true, MisereOutcomes, "outcomes"},
		{true, true, MisereOutcomes, "outcomes"},
	} {
		got := SubjectOf(c.outcomes, c.misere)
		if got != c.want || got.Misere() != c.misere || got.String() != c.word {
			t.Errorf("%+v: got subject %d", c, int(got))
		}
	}
}
