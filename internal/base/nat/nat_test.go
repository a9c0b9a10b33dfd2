package nat

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestArithmeticAgreesWithBigAcrossWordEdges(t *testing.T) {
	var edges []*big.Int
	for _, power := range []uint{1, 32, 63, 64, 128} {
		for offset := int64(-2); offset <= 2; offset++ {
			n := new(big.Int).Lsh(big.NewInt(1), power)
			edges = append(edges, n.Add(n, big.NewInt(offset)))
		}
	}
	for _, x := range edges {
		for _, y := range edges {
			a, b := FromBig(x), FromBig(y)
			check := func(op string, got Nat, want *big.Int) {
				_, small := got.Uint64()
				if got.Big().Cmp(want) != 0 || small != want.IsUint64() {
					t.Errorf("%v %s %v = %v, want %v", x, op, y, got, want)
				}
			}
			check("+", a.Add(b), new(big.Int).Add(x, y))
			check("*", a.Mul(b), new(big.Int).Mul(x, y))
			check("xor", a.Xor(b), new(big.Int).Xor(x, y))
			check("and", a.And(b), new(big.Int).And(x, y))
			check("sqrt of product", a.Mul(b).Sqrt(), new(big.Int).Sqrt(new(big.Int).Mul(x, y)))
			check("<<", a.Lsh(y.BitLen()), new(big.Int).Lsh(x, uint(y.BitLen())))
			check(">>", a.Rsh(y.BitLen()), new(big.Int).Rsh(x, uint(y.BitLen())))
			if a.Cmp(b) != x.Cmp(y) {
				t.Errorf("Cmp(%v, %v) = %d", x, y, a.Cmp(b))
			}
			if b.AtMost(a) {
				check("-", a.Sub(b), new(big.Int).Sub(x, y))
			}
			if !b.IsZero() {
				check("/", a.Div(b), new(big.Int).Div(x, y))
				check("%", a.Mod(b), new(big.Int).Mod(x, y))
			}
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "007": "7", "+5": "5", "1_000_000": "1000000", "1e6": "1000000", "1E+3": "1000",
		"2.50e2": "250", "10^18+7": "1000000000000000007", "2^64-1": "18446744073709551615",
		"3*10**2": "300", "0e99999999999": "0", "1^99999999999999999999": "1",
		"18446744073709551616": "18446744073709551616",
	} {
		got, err := Parse(text)
		if err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]error{
		"": errSyntax, "ten": errSyntax, "1__0": errSyntax, "5+": errSyntax, "2^3^4": errSyntax,
		"1e-3": errSyntax, "0x10": errSyntax, "-3": errNegative, "2-3": errNegative,
		"1.000": errFraction, "1.25e1": errFraction, "1,000": errSeparator,
		"10^10000000": ErrTooLong, "1e10000000": ErrTooLong, "9^99999999999999999999": ErrTooLong,
		strings.Repeat("1", MaxDigits+1): ErrTooLong,
	} {
		if _, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("Parse(%s) fails with %v, want %v", Quote(text), err, want)
		}
	}
}

func TestLongNumbersSurviveParsingAndPrinting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, length := range []int{20, 1000, 1001, 4097, 30001} {
		digits := []byte{'7'}
		for len(digits) < length {
			digits = append(digits, "0000123456789"[random.IntN(13)])
		}
		n, err := Parse(string(digits))
		if err != nil || n.String() != string(digits) {
			t.Errorf("a number of %d digits changed (error: %v)", length, err)
		}
	}
}

func TestBriefCountsDigitsExactly(t *testing.T) {
	power := New(10).Pow(100)
	for want, n := range map[string]Nat{
		"1000000000…0000000000 (101 digits)": power,
		"9999999999…9999999999 (100 digits)": power.Dec(),
	} {
		if n.Brief() != want {
			t.Errorf("got %s, want %s", n.Brief(), want)
		}
	}
}
