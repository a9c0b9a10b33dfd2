package pattern

import (
	"fmt"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/pattern/code"
)

// Digits says that a heap loses when a count of its digits passes a test. The first
// heaps, at least heap 0, have the entries of Start instead.
type Digits struct {
	Count Feature  `json:"count"`
	Test  Test     `json:"test"`
	Start []uint32 `json:"start"`
}

// Feature is something that can be counted in the digits of a positive number.
type Feature string

// The features. Their text is how they are said.
const (
	BinaryOnes       Feature = "ones in binary"
	BinaryZeros      Feature = "trailing zeros in binary"
	BinaryLength     Feature = "digits in binary"
	ZeckendorfOnes   Feature = "terms in the Zeckendorf sum"
	ZeckendorfZeros  Feature = "trailing zeros in Zeckendorf digits"
	ZeckendorfLength Feature = "Zeckendorf digits"
)

// Features lists them all, simplest first.
func Features() []Feature {
	return []Feature{BinaryOnes, BinaryZeros, BinaryLength, ZeckendorfOnes, ZeckendorfZeros, ZeckendorfLength}
}

func (f Feature) isBinary() bool { return f == BinaryOnes || f == BinaryZeros || f == BinaryLength }

// placesOfOnes returns where a number has its ones, counted from 0 at the lowest digit.
func (f Feature) placesOfOnes(n nat.Nat) (places []int) {
	if f.isBinary() {
		for place := range n.BitLen() {
			if n.Bit(place) {
				places = append(places, place)
			}
		}
		return places
	}
	for index := range fib.Zeckendorf(n) {
		places = append(places, index-2) // the lowest digit is worth F(2)
	}
	return places
}

func (f Feature) of(n nat.Nat) int {
	places := f.placesOfOnes(n)
	switch f {
	case BinaryOnes, ZeckendorfOnes:
		return len(places)
	case BinaryZeros, ZeckendorfZeros:
		return places[0]
	}
	return places[len(places)-1] + 1
}

// code is of as an expression, given the list places.
func (f Feature) code() string {
	switch f {
	case BinaryOnes, ZeckendorfOnes:
		return "len(places)"
	case BinaryZeros, ZeckendorfZeros:
		return "places[0]"
	}
	return "places[len(places)-1] + 1"
}

// Test holds for the counts from Lo to Hi, or from Lo on if Hi is NoEnd. With a
// Modulus, it holds instead for the counts that leave the remainder Lo.
type Test struct {
	Lo      int `json:"lo"`
	Hi      int `json:"hi"`
	Modulus int `json:"modulus,omitempty"`
}

// NoEnd is the Hi of a Test with no upper bound.
const NoEnd = -1

func (t Test) holds(count int) bool {
	if t.Modulus > 0 {
		return count%t.Modulus == t.Lo
	}
	return t.Lo <= count && (t.Hi == NoEnd || count <= t.Hi)
}

// failsCode is the opposite of holds as an expression, given count.
func (t Test) failsCode() string {
	switch {
	case t.Modulus > 0:
		return fmt.Sprintf("count%%%d != %d", t.Modulus, t.Lo)
	case t.Hi == NoEnd:
		return fmt.Sprintf("count < %d", t.Lo)
	}
	return fmt.Sprintf("count < %d || count > %d", t.Lo, t.Hi)
}

func (t Test) String() string {
	switch {
	case t.Modulus == 2:
		return words.Parity(t.Lo)
	case t.Modulus > 0:
		return fmt.Sprint(t.Lo, " modulo ", t.Modulus)
	case t.Hi == NoEnd:
		return fmt.Sprint("more than ", t.Lo-1)
	case t.Lo == 0 && t.Hi > 0:
		return fmt.Sprint("at most ", t.Hi)
	}
	return words.Range(nat.FromInt(t.Lo), nat.FromInt(t.Hi))
}

// Kind returns "digits".
func (Digits) Kind() string { return "digits" }

// At costs a conversion of the heap to its digits.
func (r Digits) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 {
		return nat.Zero, ErrNotCovered
	}
	if heap := state[0].Clamp(); heap < len(r.Start) {
		return nat.New(uint64(r.Start[heap])), nil
	}
	return entryOf(r.Test.holds(r.Count.of(state[0]))), nil
}

// Words gives the test, and the first heaps that do not follow it.
func (r Digits) Words(claim.Subject) string {
	text := fmt.Sprintf("a heap loses when its number of %s is %s", r.Count, r.Test)
	for heap, entry := range r.Start {
		losesByRule := heap > 0 && r.Test.holds(r.Count.of(nat.FromInt(heap)))
		if entry == 0 && !losesByRule {
			text += fmt.Sprintf("; heap %d loses", heap)
		} else if entry != 0 && losesByRule {
			text += fmt.Sprintf("; heap %d wins", heap)
		}
	}
	return text
}

// Code writes the heap greedily in the weights of its digits.
func (r Digits) Code(program *code.Program, _ Domain) (Code, error) {
	program.Define(`
// The places of the ones in a number, from 0 at the lowest digit. Each weight is the
// one before it plus the one lag places before it: 1 for binary, 2 for Zeckendorf.
func placesOfOnes(n int, lag int) []int {
	var weights []int
	push(weights, 1)
	push(weights, 2)
	for weights[len(weights)-1] < n {
		push(weights, weights[len(weights)-1]+weights[len(weights)-lag])
	}
	var places []int
	for i := 0; i < len(weights); i++ {
		place := len(weights) - 1 - i
		if weights[place] <= n {
			n -= weights[place]
			push(places, place)
		}
	}
	order(places)
	return places
}`)
	lag := 2
	if r.Count.isBinary() {
		lag = 1
	}
	start := code.Table(program, "START", tableComment(len(r.Start), "Later heaps go by their digits."), r.Start)
	function := program.Unique("winsByDigits")
	program.Define(fmt.Sprintf(`
func %s(heap int) bool {
	if heap < len(%[2]s) {
		return %[2]s[heap] != 0
	}
	places := placesOfOnes(heap, %d)
	count := %s
	return %s
}`, function, start, lag, r.Count.code(), r.Test.failsCode()))
	return Code{Wins: calling(function)}, nil
}
