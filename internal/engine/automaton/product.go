package automaton

// Operation says which words of two sets are kept. Bit 2·a + b is set if those with the outputs a and b are.
type Operation uint8

// The operations on sets.
const (
	Both    Operation = 0b1000
	Either  Operation = 0b1110
	Without Operation = 0b0100
	Unlike  Operation = 0b0110
)

func (op Operation) of(a, b int32) int32 { return int32(op) >> (2*a + b) & 1 }

// Combine returns the minimal automaton of an operation on two sets, seen through one alphabet.
func Combine(m *Meter, op Operation, a, b View) *Automaton {
	// Pairs in which one state settles the result for ever are all one state. That keeps most products small.
	settlesA, settlesB, settled := int32(-1), int32(-1), int32(0)
	switch op {
	case Both:
		settlesA, settlesB = a.Sink(0), b.Sink(0)
	case Either:
		settlesA, settlesB, settled = a.Sink(1), b.Sink(1), 1
	case Without:
		settlesA, settlesB = a.Sink(0), b.Sink(1)
	}
	letters := len(a.Own)
	product, pairs, sink := &Automaton{Letters: letters}, newPairs(), int32(-1)
	pairs.number(0, 0)
	for i := 0; i < len(pairs.all); i++ {
		m.Grow(len(pairs.all), len(product.Next)+letters+len(pairs.slots), 6*letters+30)
		p, q := pairs.all[i][0], pairs.all[i][1]
		if int32(i) == sink {
			product.Output = append(product.Output, settled)
			for range letters {
				product.Next = append(product.Next, sink)
			}
			continue
		}
		product.Output = append(product.Output, op.of(a.Output[p], b.Output[q]))
		rowA, rowB := a.Row(p), b.Row(q)
		for letter, ownA := range a.Own {
			nextA, nextB := rowA[ownA], rowB[b.Own[letter]]
			if nextA != settlesA && nextB != settlesB {
				product.Next = append(product.Next, pairs.number(nextA, nextB))
				continue
			}
			if sink < 0 {
				sink = pairs.number(-1, -1)
			}
			product.Next = append(product.Next, sink)
		}
	}
	return Minimize(m, product)
}

// pairs numbers pairs of states. It is the innermost loop of a product, where a map takes three times as long.
type pairs struct {
	all   [][2]int32
	slots []int32 // numbers, plus 1
}

func newPairs() *pairs { return &pairs{slots: make([]int32, 64)} }

func (t *pairs) slot(pair [2]int32) *int32 {
	mask := uint64(len(t.slots) - 1)
	at := mix(uint64(uint32(pair[0]))<<32|uint64(uint32(pair[1]))) & mask
	for t.slots[at] != 0 && t.all[t.slots[at]-1] != pair {
		at = (at + 1) & mask
	}
	return &t.slots[at]
}

func (t *pairs) number(p, q int32) int32 {
	slot := t.slot([2]int32{p, q})
	if *slot != 0 {
		return *slot - 1
	}
	t.all = append(t.all, [2]int32{p, q})
	*slot = int32(len(t.all))
	if 3*len(t.all) > len(t.slots) {
		t.slots = make([]int32, 4*len(t.slots))
		for number, pair := range t.all {
			*t.slot(pair) = int32(number + 1)
		}
	}
	return int32(len(t.all) - 1)
}
