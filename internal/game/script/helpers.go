package script

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/engine/primes"
)

// helpers are the functions on integers that every file has. Package typed has the same for words.
var helpers = starlark.StringDict{
	"sum":        starlark.NewBuiltin("sum", sum),
	"pow":        onIntegers("pow", 2, 3, power),
	"gcd":        onIntegers("gcd", 2, anyNumber, gcd),
	"isqrt":      onIntegers("isqrt", 1, 1, isqrt),
	"is_prime":   onIntegers("is_prime", 1, 1, isPrime),
	"factors":    onIntegers("factors", 1, 1, listing(primes.Factors)),
	"divisors":   onIntegers("divisors", 1, 1, listing(primes.Divisors)),
	"popcount":   onIntegers("popcount", 1, 1, popcount),
	"bit_length": onIntegers("bit_length", 1, 1, bitLength),
}

const anyNumber = 1 << 30

type integerFunc func(arguments []*big.Int) (starlark.Value, error)

// onIntegers returns a function of between so many whole numbers.
func onIntegers(name string, fewest, most int, f integerFunc) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		switch {
		case len(named) > 0:
			return nil, fmt.Errorf("%s: unexpected keyword arguments", name)
		case len(args) < fewest:
			return nil, fmt.Errorf("%s: got %d arguments, want at least %d", name, len(args), fewest)
		case len(args) > most:
			return nil, fmt.Errorf("%s: got %d arguments, want at most %d", name, len(args), most)
		}
		integers := make([]*big.Int, len(args))
		for i, argument := range args {
			n, isInt := argument.(starlark.Int)
			if !isInt {
				return nil, fmt.Errorf("%s: got %s, want a whole number", name, brief(argument))
			}
			integers[i] = n.BigInt()
		}
		result, err := f(integers)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return result, nil
	})
}

func sum(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var terms starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	err := starlark.UnpackArgs("sum", args, named, "iterable", &terms, "start?", &total)
	if err != nil {
		return nil, err
	}
	for term := range starlark.Elements(terms) {
		if b, isBool := term.(starlark.Bool); isBool { // as in Python, to count the true ones
			term = starlark.MakeInt(0)
			if b {
				term = starlark.MakeInt(1)
			}
		}
		total, err = starlark.Binary(syntax.PLUS, total, term)
		if err != nil {
			return nil, fmt.Errorf("sum: %w", err)
		}
	}
	return total, nil
}

func power(n []*big.Int) (starlark.Value, error) {
	const mostBits = 1 << 22
	base, exponent := n[0], n[1]
	switch {
	case exponent.Sign() < 0:
		return nil, errors.New("the exponent is negative")
	case len(n) == 3 && n[2].Sign() <= 0:
		return nil, errors.New("the modulus must be at least 1")
	case len(n) == 3:
		return starlark.MakeBigInt(new(big.Int).Exp(base.Mod(base, n[2]), exponent, n[2])), nil
	case base.BitLen() > 1 && (!exponent.IsInt64() || exponent.Int64() > int64(mostBits/(base.BitLen()-1))):
		return nil, errors.New("the result would have over a million digits")
	}
	return starlark.MakeBigInt(new(big.Int).Exp(base, exponent, nil)), nil
}

func gcd(n []*big.Int) (starlark.Value, error) {
	divisor := new(big.Int)
	for _, next := range n {
		divisor.GCD(nil, nil, divisor, next)
	}
	return starlark.MakeBigInt(divisor), nil
}

func isqrt(n []*big.Int) (starlark.Value, error) {
	if n[0].Sign() < 0 {
		return nil, errors.New("the number is negative")
	}
	return starlark.MakeBigInt(new(big.Int).Sqrt(n[0])), nil
}

var errBeyondExact = errors.New("the number must be below 2^64, for the answer to be certain")

func isPrime(n []*big.Int) (starlark.Value, error) {
	switch {
	case n[0].Sign() <= 0:
		return starlark.False, nil
	case !n[0].IsUint64():
		return nil, errBeyondExact
	}
	return starlark.Bool(primes.IsPrime(n[0].Uint64())), nil
}

func listing(find func(uint64) []uint64) integerFunc {
	return func(n []*big.Int) (starlark.Value, error) {
		switch {
		case n[0].Sign() <= 0:
			return nil, fmt.Errorf("the number must be at least 1, and is %s", brief(starlark.MakeBigInt(n[0])))
		case !n[0].IsUint64():
			return nil, errBeyondExact
		}
		var found []starlark.Value
		for _, word := range find(n[0].Uint64()) {
			found = append(found, starlark.MakeUint64(word))
		}
		return starlark.NewList(found), nil
	}
}

func popcount(n []*big.Int) (starlark.Value, error) {
	ones := 0
	for _, word := range n[0].Bits() {
		ones += bits.OnesCount(uint(word))
	}
	return starlark.MakeInt(ones), nil
}

func bitLength(n []*big.Int) (starlark.Value, error) { return starlark.MakeInt(n[0].BitLen()), nil }
