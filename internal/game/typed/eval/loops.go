package eval

import (
	"math"
	"math/bits"
	"slices"

	"example.com/takeaway/internal/game/typed"
)

// These loops check nothing: column.combine has shown from the bounds that they cannot fail.

func add(out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	for i := range out {
		out[i] = x[i] + y[i]
	}
}

func subtract(out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	for i := range out {
		out[i] = x[i] - y[i]
	}
}

func multiply(out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	for i := range out {
		out[i] = x[i] * y[i]
	}
}

func lesser(out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	for i := range out {
		out[i] = min(x[i], y[i])
	}
}

func greater(out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	for i := range out {
		out[i] = max(x[i], y[i])
	}
}

// divideByOne multiplies by the reciprocal of a divisor above 1, rounded up to 64 bits. That
// is exact for numbers of 32 bits (Lemire, Kaser and Kurz 2019).
func divideByOne(op typed.Op, out, x []int64, divisor int64) {
	x = x[:len(out)]
	reciprocal := math.MaxUint64/uint64(divisor) + 1
	if op == typed.Div {
		for i := range out {
			quotient, _ := bits.Mul64(reciprocal, uint64(x[i]))
			out[i] = int64(quotient)
		}
		return
	}
	for i := range out {
		remainder, _ := bits.Mul64(reciprocal*uint64(x[i]), uint64(divisor))
		out[i] = int64(remainder)
	}
}

func divideEach(op typed.Op, out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	if op == typed.Div {
		for i := range out {
			out[i] = int64(uint32(x[i]) / uint32(y[i]))
		}
		return
	}
	for i := range out {
		out[i] = int64(uint32(x[i]) % uint32(y[i]))
	}
}

func compare(op typed.Op, out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	switch op {
	case typed.Equal:
		for i := range out {
			out[i] = typed.Truth(x[i] == y[i])
		}
	case typed.Differ:
		for i := range out {
			out[i] = typed.Truth(x[i] != y[i])
		}
	case typed.Less:
		for i := range out {
			out[i] = typed.Truth(x[i] < y[i])
		}
	case typed.AtMost:
		for i := range out {
			out[i] = typed.Truth(x[i] <= y[i])
		}
	}
}

func bitwise(op typed.Op, out, x, y []int64) {
	x, y = x[:len(out)], y[:len(out)]
	switch op {
	case typed.And:
		for i := range out {
			out[i] = x[i] & y[i]
		}
	case typed.Or:
		for i := range out {
			out[i] = x[i] | y[i]
		}
	case typed.Xor:
		for i := range out {
			out[i] = x[i] ^ y[i]
		}
	case typed.Shl:
		for i := range out {
			out[i] = x[i] << (y[i] & 63)
		}
	case typed.Shr:
		for i := range out {
			out[i] = x[i] >> (y[i] & 63)
		}
	}
}

// allOnes returns the largest number with as many binary digits as n.
func allOnes(n int64) int64 { return 1<<bits.Len64(uint64(n)) - 1 }

func blend(out, mask, x, y []int64) {
	mask, x, y = mask[:len(out)], x[:len(out)], y[:len(out)]
	for i := range out {
		chosen := y[i]
		if mask[i] != 0 {
			chosen = x[i]
		}
		out[i] = chosen
	}
}

// appendWhere adds the values at which a mask is 1.
func appendWhere(to, values, mask []int64) []int64 {
	count := len(to)
	to, mask = slices.Grow(to, len(values))[:count+len(values)], mask[:len(values)]
	for i, v := range values {
		to[count] = v
		count += int(mask[i])
	}
	return to[:count]
}

// turnsWhere returns the turns at which a mask is 1.
func turnsWhere(space *[stretch]uint8, mask []int64) []uint8 {
	count := 0
	for turn, passes := range mask {
		space[uint8(count)] = uint8(turn)
		count += int(passes)
	}
	return space[:count]
}

// appendAt adds a column's values at some turns.
func (c *column) appendAt(to []int64, turns []uint8) []int64 {
	start := len(to)
	to = slices.Grow(to, len(turns))[:start+len(turns)]
	out, values, first, step := to[start:][:len(turns)], c.values, c.first, c.step
	if values == nil {
		for i, turn := range turns {
			out[i] = first + int64(turn)*step
		}
		return to
	}
	for i, turn := range turns {
		out[i] = values[turn]
	}
	return to
}
