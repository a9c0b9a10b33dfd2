package pattern

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// twin gives the entry of a small state in the plainest way: for a theorem, by playing its game.
type twin func(state []int) int

// moves lists the states that one move can leave.
type moves func(state []int) [][]int

func entryIf(wins bool) int {
	if wins {
		return 1
	}
	return 0
}

// search finds each state's entry from those of its options.
func search(options moves, combine func(entries []int) int) twin {
	known := map[string]int{}
	var entry twin
	entry = func(state []int) int {
		key := fmt.Sprint(state)
		if _, found := known[key]; !found {
			var entries []int
			for _, option := range options(state) {
				entries = append(entries, entry(option))
			}
			known[key] = combine(entries)
		}
		return known[key]
	}
	return entry
}

func values(options moves) twin {
	return search(options, func(entries []int) (mex int) {
		for slices.Contains(entries, mex) {
			mex++
		}
		return mex
	})
}

func winners(options moves, misere bool) twin {
	return search(options, func(entries []int) int {
		return entryIf(slices.Contains(entries, 0) || misere && len(entries) == 0)
	})
}

func taking(takes ...int) moves {
	return func(heap []int) (options [][]int) {
		for _, take := range takes {
			if take <= heap[0] {
				options = append(options, []int{heap[0] - take})
			}
		}
		return options
	}
}

// takingTimes takes up to num/den times the last take. A lone heap is an opening.
func takingTimes(num, den int) moves {
	return func(state []int) (options [][]int) {
		heap, most := state[0], state[0]-1
		if len(state) == 2 {
			most = min(heap, state[1])
		}
		for take := 1; take <= most; take++ {
			options = append(options, []int{heap - take, min(heap-take, take*num/den)})
		}
		return options
	}
}

func lowered(state []int, i, to int) []int {
	state = slices.Clone(state)
	state[i] = to
	return state
}

// takingFromUpTo is Moore's game.
func takingFromUpTo(heaps int) moves {
	return func(state []int) (options [][]int) {
		for i, heap := range state {
			for left := range heap {
				option := lowered(state, i, left)
				options = append(options, option)
				if heaps > 1 {
					options = append(options, takingFromUpTo(heaps-1)(option)...)
				}
			}
		}
		return options
	}
}

func takingInOrder(piles []int) (options [][]int) {
	first := slices.IndexFunc(piles, func(pile int) bool { return pile > 0 })
	if first < 0 {
		return nil
	}
	for left := range piles[first] {
		options = append(options, lowered(piles, first, left))
	}
	return options
}

// takingMultiples is Euclid's game.
func takingMultiples(pair []int) (options [][]int) {
	smaller, larger := slices.Min(pair), slices.Max(pair)
	for left := larger - smaller; smaller > 0 && left >= 0; left -= smaller {
		options = append(options, []int{smaller, left})
	}
	return options
}

// takingAlike is Wythoff's game, in which the takes from two heaps differ by less than a gap.
func takingAlike(gap int) moves {
	return func(pair []int) (options [][]int) {
		for a := range pair[0] + 1 {
			for b := range pair[1] + 1 {
				if a+b > 0 && (a == 0 || b == 0 || max(a-b, b-a) < gap) {
					options = append(options, []int{pair[0] - a, pair[1] - b})
				}
			}
		}
		return options
	}
}

func ofHeap(entry func(heap int) int) twin {
	return func(state []int) int { return entry(state[0]) }
}

func losingAt(heaps ...int) twin {
	return ofHeap(func(heap int) int { return entryIf(!slices.Contains(heaps, heap)) })
}

// losingAtTerms is for a sequence that is at least k at its kth term.
func losingAtTerms(term func(k int) int, also ...int) twin {
	for k := range smallHeaps {
		also = append(also, term(k))
	}
	return losingAt(also...)
}

// combining folds the heaps for which chosen holds, given a heap's index and how many follow it.
func combining(chosen func(index, after int) bool, step func(total, heap int) int) twin {
	return func(heaps []int) (total int) {
		for i, heap := range heaps {
			if chosen(i, len(heaps)-1-i) {
				total = step(total, heap)
			}
		}
		return total
	}
}

// countDigits writes a small positive heap out, and counts in the text.
func countDigits(f Feature, heap int) int {
	digits := strconv.FormatInt(int64(heap), 2)
	if strings.Contains(string(f), "Zeckendorf") {
		// Zeckendorf's numerals are the binary ones with no two ones together, in their order.
		for n := int64(1); heap > 0; n++ {
			digits = strconv.FormatInt(n, 2)
			heap -= entryIf(!strings.Contains(digits, "11"))
		}
	}
	switch f {
	case BinaryOnes, ZeckendorfOnes:
		return strings.Count(digits, "1")
	case BinaryZeros, ZeckendorfZeros:
		return len(digits) - len(strings.TrimRight(digits, "0"))
	}
	return len(digits)
}

// recursing follows the branches of a Halving as they are stated.
func recursing(r Halving) twin {
	var f func(heap int) int
	f = func(heap int) int {
		if heap < len(r.Start) {
			return int(r.Start[heap])
		}
		n, b := heap/len(r.Branches), r.Branches[heap%len(r.Branches)]
		return int(b.Scale)*f(n-int(b.Back)) + int(b.Slope)*n + int(b.Offset)
	}
	return ofHeap(f)
}
