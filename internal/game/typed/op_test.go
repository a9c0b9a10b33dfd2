package typed

import (
	"math"
	"math/big"
	"testing"
)

// exactly returns nil where an operation fails.
func exactly(op Op, x, y *big.Int) *big.Int {
	z, small := new(big.Int), y.IsInt64() && y.Int64() >= 0 && y.Int64() < 200
	switch {
	case op == Add:
		return z.Add(x, y)
	case op == Sub:
		return z.Sub(x, y)
	case op == Mul:
		return z.Mul(x, y)
	case op == Div && y.Sign() != 0:
		return z.Div(z.Mul(x, big.NewInt(int64(y.Sign()))), new(big.Int).Abs(y))
	case op == Mod && y.Sign() != 0:
		return z.Sub(x, z.Mul(y, exactly(Div, x, y)))
	case op == Shl && small:
		return z.Lsh(x, uint(y.Int64()))
	case op == Pow && small:
		return z.Exp(x, y, nil)
	case op == GCD:
		return z.GCD(nil, nil, x, y)
	case op == Isqrt && x.Sign() >= 0:
		return z.Sqrt(x)
	case op == BitLength:
		return big.NewInt(int64(x.BitLen()))
	}
	return nil
}

func TestAnOperationIsExactOrGivesUp(t *testing.T) {
	edges := []int64{math.MinInt64}
	sizes := []int64{0, 1, 2, 3, 7, 62, 63, 64, 1 << 31, 3037000499, 3037000500, 1<<62 - 1, 1 << 62, math.MaxInt64}
	for _, n := range sizes {
		edges = append(edges, n, -n)
	}
	for _, op := range []Op{Add, Sub, Mul, Div, Mod, Shl, Pow, GCD, Isqrt, BitLength} {
		for _, x := range edges {
			for _, y := range edges {
				got, ok := op.Apply(x, y)
				want := exactly(op, big.NewInt(x), big.NewInt(y))
				isEasy := want != nil && want.BitLen() < 60 && x != math.MinInt64 && y < 60
				isTrivialPower := op == Pow && y >= 200 && x >= -1 && x <= 1
				if ok && !isTrivialPower && (want == nil || want.Cmp(big.NewInt(got)) != 0) || !ok && isEasy {
					t.Errorf("operation %d on %d and %d: got %d, %t; want %v", op, x, y, got, ok, want)
				}
			}
		}
	}
}
