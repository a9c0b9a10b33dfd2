package numeral

import (
	"math/big"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Word returns the letters of numbers of any size.
func (s *System) Word(work *budget.Work, numbers nat.Tuple) ([]int32, error) {
	if numbers.Largest().Less(nat.New(uint64(s.weights[len(s.weights)-1]))) {
		small := make([]int64, len(numbers))
		for i, n := range numbers {
			word, _ := n.Uint64()
			small[i] = int64(word)
		}
		return s.AppendWord(nil, small), nil
	}
	var word []int32 // least significant first
	place := int32(1)
	for _, n := range numbers {
		digits, err := s.digits(work, n.Big())
		if err != nil {
			return nil, err
		}
		word = append(word, make([]int32, max(0, len(digits)-len(word)))...)
		for i, digit := range digits {
			word[i] += int32(digit) * place
		}
		place *= int32(s.Base)
	}
	slices.Reverse(word)
	return word, nil
}

// digits returns them least significant first. All the weights would take memory that grows as
// the square of the length, so it keeps those at the start of each block, and makes the others again.
func (s *System) digits(work *budget.Work, n *big.Int) ([]byte, error) {
	if s.IsPositional() && s.Base <= len(digitNames) {
		return positionalDigits(n, s.Base), nil
	}
	block := 2 * (MostOrder + nat.FromInt(n.BitLen()).Sqrt().Clamp()) // even, so that each begins in phase 0
	weights := make([]big.Int, block+s.Order())
	for i := range s.Order() {
		weights[i].SetInt64(s.weights[i])
	}
	var starts [][]big.Int
	for weights[0].Cmp(n) <= 0 {
		if work.Cancelled() {
			return nil, work.Stopped("while writing a heap in digits")
		}
		starts = append(starts, make([]big.Int, s.Order()))
		copyNumbers(starts[len(starts)-1], weights)
		s.extend(weights)
		copyNumbers(weights, weights[block:])
	}
	digits, rest := make([]byte, len(starts)*block), new(big.Int).Set(n)
	for b, start := range slices.Backward(starts) {
		if work.Cancelled() {
			return nil, work.Stopped("while writing a heap in digits")
		}
		copyNumbers(weights, start)
		s.extend(weights)
		for i := block - 1; i >= 0; i-- {
			for rest.Cmp(&weights[i]) >= 0 {
				rest.Sub(rest, &weights[i])
				digits[b*block+i]++
			}
		}
	}
	return digits, nil
}

func copyNumbers(to, from []big.Int) {
	for i := range min(len(to), len(from)) {
		to[i].Set(&from[i])
	}
}

// extend computes the weights after the first window, which begins in phase 0.
func (s *System) extend(weights []big.Int) {
	var scratch big.Int
	for n := s.Order(); n < len(weights); n++ {
		weights[n].SetInt64(0)
		for i, coefficient := range s.Step(n - s.Order()) {
			addMultiple(&weights[n], &weights[n-1-i], coefficient, &scratch)
		}
	}
}

func addMultiple(sum, n *big.Int, times int64, scratch *big.Int) {
	switch times {
	case 0:
	case 1:
		sum.Add(sum, n)
	default:
		sum.Add(sum, scratch.Mul(n, big.NewInt(times)))
	}
}

const digitNames = "0123456789abcdefghijklmnopqrstuvwxyz"

func positionalDigits(n *big.Int, base int) []byte {
	digits := n.Append(nil, base)
	for i, name := range digits {
		digits[i] = name - '0'
		if name >= 'a' {
			digits[i] = name - 'a' + 10
		}
	}
	slices.Reverse(digits)
	return digits
}

// Number returns the number on one track of a greedy word.
func (s *System) Number(work *budget.Work, word []int32, track int) (nat.Nat, error) {
	place, base := int32(s.Letters(track)), int32(s.Base)
	if len(word) < len(s.weights) {
		var small int64
		for i, letter := range word {
			small += int64(letter/place%base) * s.weights[len(word)-1-i]
		}
		return nat.New(uint64(small)), nil
	}
	if s.IsPositional() && s.Base <= len(digitNames) {
		text := []byte{'0'}
		for _, letter := range word {
			text = append(text, digitNames[letter/place%base])
		}
		n, _ := new(big.Int).SetString(string(text), s.Base)
		return nat.FromBig(n), nil
	}
	// Horner's rule: with n digits to come, those so far are worth Σ sums[j]·weight[n+j].
	sums := make([]*big.Int, s.Order())
	for j := range sums {
		sums[j] = new(big.Int)
	}
	var scratch big.Int
	top := new(big.Int)
	for i, letter := range word {
		if i%1024 == 1023 && work.Cancelled() {
			return nat.Nat{}, work.Stopped("while reading a heap from its digits")
		}
		spare := top
		top = sums[len(sums)-1]
		copy(sums[1:], sums)
		sums[0] = spare.SetInt64(int64(letter / place % base))
		for j, coefficient := range s.Step(len(word) - 1 - i) {
			addMultiple(sums[len(sums)-1-j], top, coefficient, &scratch)
		}
	}
	total := new(big.Int)
	for j, sum := range sums {
		addMultiple(total, sum, s.weights[j], &scratch)
	}
	return nat.FromBig(total), nil
}

// WeightsUpTo returns the weights that do not exceed a number.
func (s *System) WeightsUpTo(last nat.Nat) (weights []nat.Nat) {
	for n := 0; ; n++ {
		var next nat.Nat
		if n < s.Order() {
			next = nat.New(uint64(s.weights[n]))
		} else {
			for i, coefficient := range s.Step(n - s.Order()) {
				next = next.Add(weights[n-1-i].Mul(nat.New(uint64(coefficient))))
			}
		}
		if last.Less(next) {
			return weights
		}
		weights = append(weights, next)
	}
}
