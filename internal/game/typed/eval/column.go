package eval

import (
	"math"

	"example.com/takeaway/internal/game/typed"
)

// stretch is the most turns that a kernel does at once. Its columns then stay in the first cache,
// and a turn fits a byte.
const stretch = 256

// safe bounds the numbers of a column, so that sums and differences of them cannot overflow.
const safe = 1 << 61

// column is a node's value at each turn of a stretch. One that rises by equal steps is not written out.
//
// Every value lies between least and most, and those within ±safe. So an operation looks at
// its operands' bounds once, and at no single value, to know that it cannot overflow.
type column struct {
	values      []int64 // nil for first, first + step, …
	first, step int64
	least, most int64

	space  *[stretch]int64
	filled int // how much of space holds first + i·step, for the values that they have now
}

func (c *column) isUniform() bool { return c.least == c.most }

// setLine reports false if the line leaves the safe numbers.
func (c *column) setLine(first, step, turns int64) bool {
	last := first
	if step != 0 {
		rise, fits := typed.Mul.Apply(step, turns-1)
		if !fits || rise < -2*safe || rise > 2*safe {
			return false
		}
		last += rise
	}
	if first != c.first || step != c.step {
		c.filled = 0
	}
	c.values, c.first, c.step, c.least, c.most = nil, first, step, min(first, last), max(first, last)
	return isSafe(c.least, c.most)
}

// become makes a column the same as another.
func (c *column) become(other *column) {
	c.filled = 0
	c.values, c.first, c.step, c.least, c.most = other.values, other.first, other.step, other.least, other.most
}

// write returns the space in which to write a column's values, whose bounds are given.
func (c *column) write(turns int, least, most int64) []int64 {
	if c.space == nil {
		c.space = new([stretch]int64)
	}
	c.values, c.filled, c.least, c.most = c.space[:turns], 0, least, most
	return c.values
}

// measure finds the bounds of what has been written, and reports whether they are safe.
func (c *column) measure() bool {
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	for _, v := range c.values {
		least, most = min(least, v), max(most, v)
	}
	c.least, c.most = least, most
	return isSafe(least, most)
}

// read returns the values, and writes out a line if need be.
func (c *column) read(turns int) []int64 {
	if c.values != nil {
		return c.values
	}
	if c.space == nil {
		c.space = new([stretch]int64)
	}
	values := c.space[:turns]
	if c.filled < turns {
		next, step := c.first, c.step
		for i := range values {
			values[i] = next
			next += step
		}
		c.filled = turns
	}
	return values
}

// combineLines sets a column to an operation on two others, if that takes no loop.
func (c *column) combineLines(op typed.Op, x, y *column, turns int64) bool {
	if x.isUniform() && y.isUniform() {
		result, ok := op.Apply(x.least, y.least)
		return ok && c.setLine(result, 0, turns)
	}
	areLines := x.values == nil && y.values == nil
	least, most := x.least-y.most, x.most-y.least // of x − y
	if areLines {
		first := x.first - y.first
		last := first + (x.step*(turns-1) - y.step*(turns-1))
		least, most = min(first, last), max(first, last)
	}
	switch {
	case op == typed.Add && areLines:
		return c.setLine(x.first+y.first, x.step+y.step, turns)
	case op == typed.Sub && areLines:
		return c.setLine(x.first-y.first, x.step-y.step, turns)
	case op == typed.Mul && areLines && (x.step == 0 || y.step == 0):
		first, firstFits := op.Apply(x.first, y.first)
		step, stepFits := op.Apply(x.step+y.step, factorOf(x, y))
		return firstFits && stepFits && c.setLine(first, step, turns)
	case op == typed.Min && most <= 0, op == typed.Max && least >= 0, op == typed.And && y.keeps(x):
		c.become(x)
	case op == typed.Min && least >= 0, op == typed.Max && most <= 0, op == typed.And && x.keeps(y):
		c.become(y)
	case op == typed.Less && most < 0, op == typed.AtMost && most <= 0, op == typed.Differ && (least > 0 || most < 0):
		c.setLine(1, 0, turns)
	case op == typed.Less && least >= 0, op == typed.AtMost && least > 0, op == typed.Equal && (least > 0 || most < 0):
		c.setLine(0, 0, turns)
	default:
		return false
	}
	return true
}

// factorOf returns the value of whichever line is level.
func factorOf(x, y *column) int64 {
	if x.step == 0 {
		return x.first
	}
	return y.first
}

// keeps reports whether a column is all ones and another all truths, so that their And is the other.
func (c *column) keeps(truths *column) bool {
	return c.least == 1 && c.most == 1 && truths.least >= 0 && truths.most <= 1
}

// combine does an operation that cannot fail on these operands, and reports false for any other.
func (c *column) combine(op typed.Op, x, y *column, turns int) bool {
	const half = 1 << 30 // a product of two of these is safe
	natural := x.least >= 0 && y.least >= 0
	switch {
	case op == typed.Add && isSafe(x.least+y.least, x.most+y.most):
		add(c.write(turns, x.least+y.least, x.most+y.most), x.read(turns), y.read(turns))
	case op == typed.Sub && isSafe(x.least-y.most, x.most-y.least):
		subtract(c.write(turns, x.least-y.most, x.most-y.least), x.read(turns), y.read(turns))
	case op == typed.Mul && natural && x.most <= half && y.most <= half:
		multiply(c.write(turns, x.least*y.least, x.most*y.most), x.read(turns), y.read(turns))
	case (op == typed.Div || op == typed.Mod) && natural && y.least > 0 && x.most|y.most <= math.MaxUint32:
		c.divide(op, x, y, turns)
	case op == typed.Min:
		lesser(c.write(turns, min(x.least, y.least), min(x.most, y.most)), x.read(turns), y.read(turns))
	case op == typed.Max:
		greater(c.write(turns, max(x.least, y.least), max(x.most, y.most)), x.read(turns), y.read(turns))
	case op >= typed.Equal && op <= typed.AtMost:
		compare(op, c.write(turns, 0, 1), x.read(turns), y.read(turns))
	case op == typed.And && natural:
		bitwise(op, c.write(turns, 0, min(x.most, y.most)), x.read(turns), y.read(turns))
	case (op == typed.Or || op == typed.Xor) && natural && x.most|y.most < safe:
		bitwise(op, c.write(turns, 0, allOnes(x.most|y.most)), x.read(turns), y.read(turns))
	case op == typed.Shr && natural && y.most < 63:
		bitwise(op, c.write(turns, 0, x.most), x.read(turns), y.read(turns))
	case op == typed.Shl && natural && y.most < 61 && x.most <= safe>>y.most:
		bitwise(op, c.write(turns, 0, x.most<<y.most), x.read(turns), y.read(turns))
	default:
		return false
	}
	return true
}

func isSafe(least, most int64) bool { return -safe <= least && most <= safe }

func (c *column) divide(op typed.Op, x, y *column, turns int) {
	least, most := x.least/y.most, x.most/y.least
	if op == typed.Mod {
		least, most = 0, min(x.most, y.most-1)
	}
	out := c.write(turns, least, most)
	if y.isUniform() && y.least > 1 {
		divideByOne(op, out, x.read(turns), y.least)
	} else {
		divideEach(op, out, x.read(turns), y.read(turns))
	}
}
