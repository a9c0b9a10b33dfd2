package guess

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"example.com/takeaway/internal/base/nat"
)

// branch says that f(base·n + r) = scale·f(n−back) + slope·n + offset.
type branch struct{ scale, back, slope, offset int64 }

// firstBranch is the least n from which the branches must hold.
const firstBranch = 2

// halving proposes values that follow from those at a half or a third of the heap.
func halving(seen []uint32) (found []Rule) {
	for base := int64(2); base <= 3 && int64(len(seen)) >= 8*base; base++ {
		var branches []branch
		var texts []string
		for r := range base {
			if b, fits := fitBranch(seen, base, r); fits {
				branches = append(branches, b)
				texts = append(texts, fmt.Sprintf("f(%s) = %s", sumText([]int64{base, r}, "n", ""),
					sumText([]int64{b.scale, b.slope, b.offset}, "f("+sumText([]int64{1, -b.back}, "n", "")+")", "n", "")))
			}
		}
		if int64(len(branches)) == base {
			text := fmt.Sprintf("the value f follows %s for n ≥ %d, and begins %s", strings.Join(texts, ", "), firstBranch, list(seen[:firstBranch*base]))
			found = append(found, heapRule("halving", text, func(n nat.Nat) (nat.Nat, bool) { return followBranches(seen, branches, n) }))
		}
	}
	return found
}

func fitBranch(seen []uint32, base, r int64) (branch, bool) {
	for _, b := range []branch{{}, {scale: 1}, {scale: 1, back: 1}, {scale: 2}, {scale: -1}, {scale: 3}} {
		rest := func(n int64) int64 { return int64(seen[base*n+r]) - b.scale*int64(seen[n-b.back]) }
		b.slope = rest(firstBranch+1) - rest(firstBranch)
		b.offset = rest(firstBranch) - b.slope*firstBranch
		n := int64(firstBranch)
		for base*n+r < int64(len(seen)) && rest(n) == b.slope*n+b.offset {
			n++
		}
		if base*n+r >= int64(len(seen)) {
			return b, true
		}
	}
	return branch{}, false
}

func followBranches(seen []uint32, branches []branch, heap nat.Nat) (nat.Nat, bool) {
	if heap.BitLen() > longestWalk {
		return nat.Zero, false
	}
	sum, scale := new(big.Int), big.NewInt(1)
	for scale.Sign() != 0 && heap.Clamp() >= firstBranch*len(branches) {
		n, r := heap.DivMod(nat.FromInt(len(branches)))
		b, term := branches[r.Clamp()], n.Big()
		term.Mul(term, big.NewInt(b.slope)).Add(term, big.NewInt(b.offset))
		sum.Add(sum, term.Mul(term, scale))
		scale.Mul(scale, big.NewInt(b.scale))
		heap = n.Sub(nat.New(uint64(b.back)))
	}
	if scale.Sign() != 0 {
		sum.Add(sum, scale.Mul(scale, big.NewInt(int64(seen[heap.Clamp()]))))
	}
	if sum.Sign() < 0 {
		return nat.Zero, false
	}
	return nat.FromBig(sum), true
}

// sumText writes a sum of multiples, such as "2n − 1". An empty name is the unit.
func sumText(factors []int64, names ...string) string {
	var text string
	for i, factor := range factors {
		sign, size := " + ", factor
		if factor < 0 {
			sign, size = " − ", -factor
		}
		if size == 1 && names[i] != "" {
			text += sign + names[i]
		} else if size != 0 {
			text += fmt.Sprint(sign, size, names[i])
		}
	}
	return cmp.Or(strings.TrimSpace(strings.TrimPrefix(text, " + ")), "0")
}
