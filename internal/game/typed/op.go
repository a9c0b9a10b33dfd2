package typed

import (
	"math"
	"math/bits"

	"example.com/takeaway/internal/engine/primes"
)

// Op is an operation on integers, with the meaning that it has in Starlark.
type Op uint8

// The operations of two operands. Division rounds down.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Mod
	And
	Or
	Xor
	Shl
	Shr
	Min
	Max
	Equal
	Differ
	Less
	AtMost
	Pow
	GCD
	// The operations of one operand.
	Isqrt
	IsPrime
	Popcount
	BitLength
)

// Apply reports false if the operation fails, or if its result may not fit a word.
func (op Op) Apply(x, y int64) (result int64, ok bool) {
	switch op {
	case Add:
		result = x + y
		return result, (x^result)&(y^result) >= 0
	case Sub:
		result = x - y
		return result, (x^y)&(x^result) >= 0
	case Mul:
		return multiply(x, y)
	case Div, Mod:
		return divide(op, x, y)
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case Shl:
		result = x << (y & 63)
		return result, uint64(y) < 63 && result>>(y&63) == x
	case Shr:
		return x >> uint64(y), uint64(y) <= math.MaxInt32 // the most that Starlark shifts by
	case Min:
		return min(x, y), true
	case Max:
		return max(x, y), true
	case Equal:
		return Truth(x == y), true
	case Differ:
		return Truth(x != y), true
	case Less:
		return Truth(x < y), true
	case AtMost:
		return Truth(x <= y), true
	}
	return op.applyHelper(x, y)
}

func (op Op) applyHelper(x, y int64) (result int64, ok bool) {
	switch op {
	case Pow:
		return power(x, y)
	case GCD:
		result = int64(primes.GCD(magnitude(x), magnitude(y)))
		return result, result >= 0
	case Isqrt:
		return isqrt(max(x, 0)), x >= 0
	case IsPrime:
		return Truth(x > 0 && primes.IsPrime(uint64(x))), true
	case Popcount:
		return int64(bits.OnesCount64(magnitude(x))), true
	case BitLength:
		return int64(bits.Len64(magnitude(x))), true
	}
	return 0, false
}

// Truth returns 1 for true and 0 for false.
func Truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func magnitude(x int64) uint64 { return uint64(max(x, -x)) }

func multiply(x, y int64) (product int64, ok bool) {
	high, low := bits.Mul64(magnitude(x), magnitude(y))
	return x * y, high == 0 && low <= math.MaxInt64
}

func divide(op Op, x, y int64) (result int64, ok bool) {
	if y == 0 || x == math.MinInt64 {
		return 0, false
	}
	quotient, remainder := x/y, x%y
	if remainder != 0 && remainder^y < 0 {
		quotient, remainder = quotient-1, remainder+y
	}
	if op == Div {
		return quotient, true
	}
	return remainder, true
}

func power(base, exponent int64) (result int64, ok bool) {
	result, ok = 1, exponent >= 0
	for ok && exponent > 0 {
		if exponent&1 == 1 {
			result, ok = multiply(result, base)
		}
		exponent >>= 1
		if ok && exponent > 0 {
			base, ok = multiply(base, base)
		}
	}
	return result, ok
}

// isqrt is Newton's method, which falls from any start above the root until it reaches it.
func isqrt(n int64) int64 {
	if n == 0 {
		return 0
	}
	root := int64(1) << ((bits.Len64(uint64(n)) + 1) / 2)
	for {
		next := (root + n/root) / 2
		if next >= root {
			return root
		}
		root = next
	}
}

// Turns returns how many numbers range(from, to, step) has. It reports false for a step
// of 0, and for numbers so large that a loop's counter could overflow.
func Turns(from, to, step int64) (turns int64, ok bool) {
	const largest = 1 << 61
	if step == 0 || magnitude(from)|magnitude(to)|magnitude(step) >= largest {
		return 0, false
	}
	if step < 0 {
		from, to, step = to, from, -step
	}
	switch {
	case to <= from:
		return 0, true
	case step == 1:
		return to - from, true
	}
	return (to - from + step - 1) / step, true
}
