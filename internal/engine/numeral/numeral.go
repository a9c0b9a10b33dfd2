// Package numeral writes numbers as digits with weights that follow a recurrence: base k, Zeckendorf's
// and Pell's numerations, and Ostrowski's for a quadratic slope. Digits are greedy, most significant first.
package numeral

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The bounds on a numeration, which keep its weights and its automata small.
const (
	MostOrder = 6
	MostBase  = 64
)

// System is a numeration. It never changes.
//
// Weight n+d is steps[n mod p] applied to the d weights before it, the latest first. No coefficient is negative.
type System struct {
	Name string
	// Base is one more than the largest digit.
	Base int

	steps   [][]int64
	weights []int64 // all those below 2^62
}

// Binary is base 2. A sentence about sums and comparisons is as true there as anywhere.
var Binary = InBase(2)

// The numerations of the golden and the silver ratio.
var (
	Zeckendorf = Ostrowski(1, 1)
	Pell       = Ostrowski(2, 2)
)

// InBase returns the numeration by powers of k ≥ 2.
func InBase(k int) *System { return newSystem([]int64{1}, []int64{int64(k)}) }

// Ostrowski returns the numeration whose weights are the denominators of the continued fraction [0; a, b, a, b, …].
func Ostrowski(a, b int64) *System {
	first := []int64{1, a}
	if a == 1 { // whose first two denominators are the same
		first, a, b = []int64{1, b + 1}, b, a
	}
	if a == b {
		return newSystem(first, []int64{a, 1})
	}
	return newSystem(first, []int64{b, 1}, []int64{a, 1})
}

// Fraenkel returns the numeration with the weights 1, a+1 and then w[n] = a·w[n−1] + b·w[n−2], for b ≤ a.
func Fraenkel(a, b int64) *System { return newSystem([]int64{1, a + 1}, []int64{a, b}) }

// FromRecurrence is the reverse of Recurrence.
func FromRecurrence(weights, recurrence []int64) (*System, error) {
	const largest = 1 << 20
	order := len(recurrence)
	switch {
	case order < 1 || order > MostOrder || len(weights) != order:
		return nil, fmt.Errorf("it needs as many weights as terms of the recurrence, from 1 to %d", MostOrder)
	case weights[0] != 1 || slices.Min(weights) < 1 || slices.Max(weights) > largest:
		return nil, fmt.Errorf("its weights must rise from 1, and be at most %d", largest)
	case slices.Max(recurrence) > MostBase*MostBase:
		return nil, errors.New("its recurrence has too large a term")
	}
	first, steps := weights, [][]int64{recurrence}
	if order == 4 && recurrence[3] == -1 {
		first = weights[:2]
		steps = [][]int64{{(weights[2] - weights[0]) / weights[1], 1}, {(weights[3] - weights[1]) / weights[2], 1}}
	}
	for _, step := range steps {
		if slices.Min(step) < 0 || step[0] < 1 || len(step) == 1 && step[0] == 1 {
			return nil, errors.New("its recurrence must make the weights rise, with no negative term")
		}
	}
	s := newSystem(first, steps...)
	sameWeights, sameRecurrence := s.Recurrence()
	switch {
	case !slices.Equal(sameWeights, weights) || !slices.Equal(sameRecurrence, recurrence):
		return nil, errors.New("its weights are not the denominators of a continued fraction")
	case !s.rises():
		return nil, errors.New("its weights must rise")
	case s.Base > MostBase:
		return nil, fmt.Errorf("its digits must be below %d", MostBase)
	}
	return s, nil
}

// newSystem reads the largest digit off the first weights. A linear inequality that holds
// for as many weights in a row as the recurrence has terms holds for all the later ones.
func newSystem(first []int64, steps ...[]int64) *System {
	const mostWeights = 200
	s := &System{steps: steps, weights: slices.Clone(first)}
	var growth int64
	for _, step := range steps {
		for _, coefficient := range step {
			growth += coefficient
		}
	}
	for n := 0; n < mostWeights && slices.Max(s.weights) < 1<<62/growth; n++ {
		var next int64
		for i, coefficient := range s.Step(n) {
			next += coefficient * s.weights[len(s.weights)-1-i]
		}
		s.weights = append(s.weights, next)
	}
	for n := 1; n < len(s.weights); n++ {
		s.Base = max(s.Base, int((s.weights[n]-1)/s.weights[n-1])+1)
	}
	s.Name = s.name()
	return s
}

func (s *System) rises() bool {
	for n := 1; n < len(s.weights); n++ {
		if s.weights[n] <= s.weights[n-1] {
			return false
		}
	}
	return len(s.weights) > 2*s.Order()
}

func (s *System) name() string {
	begins := func(weights ...int64) bool { return s.Order() == 2 && slices.Equal(s.weights[:len(weights)], weights) }
	switch {
	case s.IsPositional() && s.Base == 2:
		return "binary"
	case s.IsPositional() && s.Base == 3:
		return "ternary"
	case s.IsPositional():
		return fmt.Sprintf("base %d", s.Base)
	case begins(1, 2, 3, 5):
		return "zeckendorf"
	case begins(1, 2, 5, 12):
		return "pell"
	}
	if a, b, isOstrowski := s.Fraction(); isOstrowski {
		return fmt.Sprintf("ostrowski(%d,%d)", a, b)
	}
	return "recurrence" + strings.NewReplacer(" ", ",", "[", "(", "]", ")").Replace(fmt.Sprint(s.steps[0]))
}

// Fraction is the reverse of Ostrowski.
func (s *System) Fraction() (a, b int64, isOstrowski bool) {
	if s.Order() != 2 || s.Step(0)[1] != 1 {
		return 0, 0, false
	}
	a, b = s.Step(1)[0], s.Step(0)[0]
	if b == 1 && s.weights[1] == a+1 {
		return 1, a, true
	}
	return a, b, s.weights[1] == a
}

// Recurrence returns the first weights, and the one recurrence w[n] = Σ recurrence[i]·w[n−1−i] that gives the rest.
func (s *System) Recurrence() (weights, recurrence []int64) {
	recurrence = s.steps[0]
	if s.Phases() == 2 {
		recurrence = []int64{0, s.steps[0][0]*s.steps[1][0] + 2, 0, -1}
	}
	return s.weights[:min(len(recurrence), len(s.weights))], recurrence
}

// IsPositional reports whether the weights are the powers of the base. Then any digits are greedy.
func (s *System) IsPositional() bool { return s.Order() == 1 }

// Order is how many weights the next one depends on.
func (s *System) Order() int { return len(s.steps[0]) }

// Phases is after how many places the steps repeat: 1 or 2.
func (s *System) Phases() int { return len(s.steps) }

// Step returns the coefficients that make weight n+Order of those before it, the latest first.
func (s *System) Step(n int) []int64 { return s.steps[n%len(s.steps)] }

// Weights returns the first weights, which reach to nearly 2^62.
func (s *System) Weights() []int64 { return s.weights }

// Length returns how many digits a number below the last of Weights has.
func (s *System) Length(n int64) int {
	length, isWeight := slices.BinarySearch(s.weights, n)
	if isWeight {
		length++
	}
	return length
}

// Letters returns how many letters there are for so many numbers read together.
func (s *System) Letters(tracks int) int {
	letters := 1
	for range tracks {
		letters *= s.Base
	}
	return letters
}

// AppendWord adds the letters of some small numbers. A letter is Σ digit[i]·Base^i.
func (s *System) AppendWord(word []int32, numbers []int64) []int32 {
	from, length := len(word), s.Length(slices.Max(numbers))
	word = append(word, make([]int32, length)...)
	place := int32(1)
	for _, rest := range numbers {
		for i := range length {
			if s.Base == 2 && s.IsPositional() { // which is read for each position of a search
				word[from+i] += int32(rest>>(length-1-i)&1) * place
				continue
			}
			weight := s.weights[length-1-i]
			word[from+i] += int32(rest/weight) * place
			rest %= weight
		}
		place *= int32(s.Base)
	}
	return word
}

// ReadWord is the reverse of AppendWord, for a word shorter than Weights. It reports whether the digits are greedy.
func (s *System) ReadWord(word []int32, numbers []int64) (isGreedy bool) {
	clear(numbers)
	base := int32(s.Base)
	for n := range word {
		letter := word[len(word)-1-n]
		for i := range numbers {
			numbers[i] += int64(letter%base) * s.weights[n]
			letter /= base
			if numbers[i] >= s.weights[n+1] {
				return false
			}
		}
	}
	return true
}
