package automaton

import "math/bits"

// Minimize returns the smallest automaton with the same outputs. Its states are numbered as a
// breadth-first walk meets them, so two automata with the same outputs come out the same.
//
// It is Moore's method: states are in one class until their outputs, or the classes after some letter, differ.
func Minimize(m *Meter, a *Automaton) *Automaton {
	classes, count := a.Output, 0
	slots := make([]int32, 2<<bits.Len(uint(a.States())))
	for {
		m.Spend(2*len(a.Next) + 20*a.States())
		finer, finerCount := a.refine(classes, slots)
		if finerCount == count {
			return a.quotient(finer, count)
		}
		classes, count = finer, finerCount
	}
}

// refine uses the slots as a hash table of the first state of each class, plus 1.
func (a *Automaton) refine(classes, slots []int32) (finer []int32, count int) {
	clear(slots)
	finer, mask := make([]int32, a.States()), uint64(len(slots)-1)
	for state := range int32(a.States()) {
		hash := uint64(classes[state])
		for _, next := range a.Row(state) {
			hash = hash*mixer + uint64(classes[next])
		}
		slot := mix(hash) & mask
		for slots[slot] != 0 && !a.alike(classes, state, slots[slot]-1) {
			slot = (slot + 1) & mask
		}
		if slots[slot] == 0 {
			slots[slot], finer[state] = state+1, int32(count)
			count++
		}
		finer[state] = finer[slots[slot]-1]
	}
	return finer, count
}

const mixer = 0x9e3779b97f4a7c15

func mix(n uint64) uint64 {
	high, low := bits.Mul64(n+mixer, 0xd6e8feb86659fd93)
	return high ^ low
}

func (a *Automaton) alike(classes []int32, p, q int32) bool {
	other := a.Row(q)
	for letter, next := range a.Row(p) {
		if classes[next] != classes[other[letter]] {
			return false
		}
	}
	return classes[p] == classes[q]
}

func (a *Automaton) quotient(classes []int32, count int) *Automaton {
	small := &Automaton{a.Letters, make([]int32, 0, count*a.Letters), make([]int32, 0, count)}
	numbers := make([]int32, count) // plus 1
	numbers[classes[0]] = 1
	members := []int32{0}
	for i := 0; i < len(members); i++ {
		small.Output = append(small.Output, a.Output[members[i]])
		for _, next := range a.Row(members[i]) {
			if numbers[classes[next]] == 0 {
				members = append(members, next)
				numbers[classes[next]] = int32(len(members))
			}
			small.Next = append(small.Next, numbers[classes[next]]-1)
		}
	}
	return small
}
