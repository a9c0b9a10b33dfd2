package packed

// Moves is the moves from one state, in batches. A move leaves some independent parts, and
// a part is some numbers, none negative.
type Moves struct {
	Numbers []int64
	Batches []Batch
	// Steps is what it has cost to make them. One is about a nanosecond.
	Steps int64
	// Abridged says that pairs of equal parts have been left out, which only a nim value does not notice.
	Abridged bool
	// MayCut says that no move will be taken back, so that a reader may stop early.
	MayCut bool

	reader *Search // nil if the moves are all kept
}

// Batch is moves that lie in one way in Numbers[From:To].
type Batch struct {
	Layout   Layout
	From, To int
	// A Loose batch has none of these.
	Count        int64
	Parts, Arity int // each move leaves so many parts, of so many numbers
}

// Layout is how a batch lies.
type Layout uint8

const (
	// Loose has for each move its number of parts, and for each part its length and its numbers.
	Loose Layout = iota
	// Columns has the first number of every move, then the second, and so on.
	Columns
	// Run has the numbers of the first move, and then what each gains from one move to the next.
	Run
)

// Clear makes the moves empty, for another state or for another try at the same one.
func (m *Moves) Clear() {
	m.Numbers, m.Batches, m.Abridged = m.Numbers[:0], m.Batches[:0], false
	if m.reader != nil {
		m.reader.beginReading()
	}
}

// AddLoose makes the numbers from a place onwards, which are whole moves, part of a Loose batch.
func (m *Moves) AddLoose(from int) {
	last := len(m.Batches) - 1
	if last >= 0 && m.Batches[last].Layout == Loose {
		m.Batches[last].To = len(m.Numbers)
		return
	}
	m.Batches = append(m.Batches, Batch{From: from, To: len(m.Numbers)})
}

// PassOn hands the moves so far to a search, if one is reading them, and reports whether it
// needs no more. So a long list takes no memory, and is not finished once a winning move is found.
func (m *Moves) PassOn() (enough bool) {
	if m.reader == nil {
		return false
	}
	enough = m.reader.read()
	m.Numbers, m.Batches = m.Numbers[:0], m.Batches[:0]
	return enough && m.MayCut
}

// Count returns how many moves there are, or some number above the limit.
func (m *Moves) Count(limit int64) (count int64) {
	for _, b := range m.Batches {
		if b.Layout != Loose {
			count += b.Count
		}
		for rest := m.Numbers[b.From:b.To]; b.Layout == Loose && len(rest) > 0; count++ {
			rest = rest[looseLength(rest):]
		}
		if count > limit {
			break
		}
	}
	return count
}

// looseLength returns how many numbers the first move of a Loose batch takes.
func looseLength(numbers []int64) int {
	length := 1
	for range numbers[0] {
		length += 1 + int(numbers[length])
	}
	return length
}

// All yields the parts of each move. They are valid until the next.
func (m *Moves) All(yield func(parts [][]int64) bool) {
	var parts [][]int64
	var scratch []int64
	for _, b := range m.Batches {
		numbers := m.Numbers[b.From:b.To]
		for b.Layout == Loose && len(numbers) > 0 {
			count := numbers[0]
			parts, numbers = parts[:0], numbers[1:]
			for range count {
				parts = append(parts, numbers[1:1+numbers[0]])
				numbers = numbers[1+numbers[0]:]
			}
			if !yield(parts) {
				return
			}
		}
		for move := range b.Count {
			parts, scratch = parts[:0], scratch[:0]
			for part := range b.Parts {
				scratch = b.appendPart(scratch, numbers, move, part)
				parts = append(parts, scratch[part*b.Arity:])
			}
			if !yield(parts) {
				return
			}
		}
	}
}

// appendPart adds one part of one move, given the numbers of a batch that is not Loose.
func (b Batch) appendPart(to, numbers []int64, move int64, part int) []int64 {
	for column := part * b.Arity; column < (part+1)*b.Arity; column++ {
		if b.Layout == Columns {
			to = append(to, numbers[int64(column)*b.Count+move])
		} else {
			to = append(to, numbers[column]+move*numbers[b.Parts*b.Arity+column])
		}
	}
	return to
}
