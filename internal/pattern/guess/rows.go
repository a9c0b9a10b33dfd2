package guess

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// largestTested is, for each number of heaps, the default largest heap.
var largestTested = map[int]int{2: 79, 3: 13, 4: 7, 5: 4, 6: 3, 7: 2, 8: 2}

func findForRows(work *budget.Work, s *solve.Solver, g game.Game, of claim.Subject) (Finding, error) {
	size := game.SizeOf(g)
	sizes, count := []int{size}, fmt.Sprint(size)
	if size == 0 {
		sizes, count = []int{1, 2, 3, 4}, "1 to 4"
	}
	most := float64(slices.Max(sizes))
	tested := cmp.Or(work.Reach, largestTested[slices.Max(sizes)])
	// The box that is seen holds at most an eleventh of the box that is tested.
	largestSeen := int((float64(tested)+1)/math.Pow(shares, 1/most)) - 1
	f := Finding{Of: of, Basis: claim.Conjectured, Range: fmt.Sprintf("%s heaps of 0 to %d", count, tested)}
	switch {
	case most > 8:
		return f, fault.TooLarge.Errorf("guess handles games of up to 8 heaps")
	case largestSeen < 1:
		return f, fault.Invalid.Errorf("%s are too few to propose a rule and test it: raise --to", f.Range)
	}
	if err := work.Afford(200*math.Pow(float64(tested)+1, most), f.Range); err != nil {
		return f, err
	}
	var seen, unseen []example
	for _, size := range sizes {
		for state, more := make(game.State, size), true; more; more = solve.NextState(state, nat.Zero, nat.FromInt(tested)) {
			entry, err := s.Entry(work, g, of, state)
			if err != nil {
				return f, err
			}
			if e := (example{slices.Clone(state), entry}); slices.MaxFunc(state, nat.Nat.Cmp).AtMost(nat.FromInt(largestSeen)) {
				seen = append(seen, e)
			} else {
				unseen = append(unseen, e)
			}
		}
	}
	f.Seen, f.Tested, f.Rule = len(seen), len(unseen), firstFitting(rowRules(size, of), seen, unseen)
	if f.Rule != nil || size != 2 || of == claim.Values || !game.IsCustom(g) {
		return f, nil
	}
	return findOpenings(work, s, g, f)
}

// findOpenings tries a game of pairs as a heap and a limit, whose openings are (n, n−1).
func findOpenings(work *budget.Work, s *solve.Solver, g game.Game, nothing Finding) (Finding, error) {
	opening := func(n nat.Nat) game.State { return game.State{n, n.Monus(nat.One)} }
	f, err := findAlong(work, s, g, nothing.Of, opening)
	if err != nil || f.Rule == nil || f.Rule.Kind == periodKind {
		return nothing, err
	}
	along := *f.Rule
	f.Rule = &Rule{along.Kind, "among the positions (n, n−1), " + along.Text, func(s game.State) (nat.Nat, bool) {
		entry, covered := along.Predict(s[:1])
		return entry, covered && s.Equal(opening(s[0]))
	}}
	return f, nil
}

// selection is some of a position's heaps.
type selection struct {
	name string
	has  func(index, size int) bool
}

func selections(size int) []selection {
	all := []selection{{"all the heaps", func(int, int) bool { return true }}}
	if size == 0 {
		return append(all,
			selection{"the 1st, 3rd, 5th… heaps", func(i, _ int) bool { return i%2 == 0 }},
			selection{"the 2nd, 4th, 6th… heaps", func(i, _ int) bool { return i%2 == 1 }},
			selection{"the last heap and every second one before it", func(i, size int) bool { return (size-i)%2 == 1 }},
			selection{"the last heap but one and every second one before it", func(i, size int) bool { return (size-i)%2 == 0 }})
	}
	for mask := uint(1); mask < 1<<size-1; mask++ {
		var places []string
		for rest := mask; rest != 0; rest &= rest - 1 {
			places = append(places, words.Ordinal(bits.TrailingZeros(rest)))
		}
		all = append(all, selection{"the " + list(places) + " of the heaps", func(i, _ int) bool { return mask>>i&1 == 1 }})
	}
	return all
}

// fold combines the selected heaps.
func (c selection) fold(s game.State, combine func(total, heap nat.Nat) nat.Nat) (total nat.Nat) {
	for i, heap := range s {
		if c.has(i, len(s)) {
			total = combine(total, heap)
		}
	}
	return total
}

// rowRules lists the rules for several heaps, simplest first.
func rowRules(size int, of claim.Subject) (found []Rule) {
	add := func(kind, quantity string, measure func(game.State) nat.Nat, losing ...uint64) {
		if of == claim.Values {
			found = append(found, Rule{kind, "the value is " + quantity, func(s game.State) (nat.Nat, bool) { return measure(s), true }})
			return
		}
		for _, target := range losing {
			found = append(found, Rule{kind, fmt.Sprintf("a position loses when %s is %d", quantity, target),
				func(s game.State) (nat.Nat, bool) { return verdict(measure(s).Is(target)), true }})
		}
	}
	for _, c := range selections(size) {
		add("xor", "the XOR of "+c.name, func(s game.State) nat.Nat { return c.fold(s, nat.Nat.Xor) }, 0)
		add("parity", "the parity of the sum of "+c.name+" (0 for even, 1 for odd)", func(s game.State) nat.Nat { return c.fold(s, nat.Nat.Add).And(nat.One) }, 0, 1)
	}
	for m := uint64(3); m <= 8; m++ {
		modulus := nat.New(m)
		for _, c := range selections(size) {
			add("xor", fmt.Sprintf("the XOR of %s, each taken modulo %d,", c.name, m), func(s game.State) nat.Nat {
				return c.fold(s, func(total, heap nat.Nat) nat.Nat { return total.Xor(heap.Mod(modulus)) })
			}, 0)
			add("parity", fmt.Sprintf("the sum of %s modulo %d", c.name, m), func(s game.State) nat.Nat { return c.fold(s, nat.Nat.Add).Mod(modulus) }, 0, 1)
		}
	}
	for gap := uint64(1); gap <= 5 && size == 2 && of != claim.Values; gap++ {
		found = append(found, beatty(gap))
	}
	return found
}

// beatty is the pairs (⌊kα⌋, ⌊kα⌋ + dk) that hold every number once. That fixes
// α = (2 − d + √(d²+4))/2.
func beatty(gap uint64) Rule {
	text := fmt.Sprintf("the losing pairs are (⌊kα⌋, ⌊kα⌋ + %dk) in either order, where α = (%s)/2", gap, sumText([]int64{1, 2 - int64(gap)}, fmt.Sprintf("√%d", gap*gap+4), ""))
	if gap == 1 {
		text = "the losing pairs are Wythoff's, (⌊kφ⌋, ⌊kφ⌋ + k) in either order, where φ is the golden ratio: 0 0, 1 2, 3 5, 4 7, …"
	}
	return Rule{"beatty", text, func(s game.State) (nat.Nat, bool) {
		lower := nat.Min(s[0], s[1])
		difference := nat.Max(s[0], s[1]).Sub(lower)
		k, rest := difference.DivMod(nat.New(gap))
		floor := k.Mul(k).Mul(nat.New(gap*gap + 4)).Sqrt().Add(k.Lsh(1)).Monus(difference).Rsh(1)
		return verdict(rest.IsZero() && floor.Equal(lower)), true
	}}
}
