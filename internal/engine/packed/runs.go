package packed

import (
	"math"
	"math/bits"
	"slices"
)

// A run of moves within a box is evenly spaced cells. The next run on the same line is
// mostly the same cells, so a window keeps what those hold, and only its ends are looked at.

// shortestWindowed is the shortest run that is worth a window.
const shortestWindowed = 48

// line is the cells first, first + stride, … of a box.
type line struct {
	cells         []uint32
	first, stride int64
}

func (l line) at(i int64) uint32 { return l.cells[l.first+i*l.stride] }

// firstUnknown returns to if all from one place up to there are known.
func (l line) firstUnknown(from, to int64) int64 {
	for ; from < to && l.at(from) >= known; from++ {
	}
	return from
}

func (s *Search) readRun(b Batch, numbers []int64) {
	const mostUnboxed = 1 << 26
	if !slices.ContainsFunc(numbers[b.Parts*b.Arity:], func(step int64) bool { return step != 0 }) {
		b.Count = 1 // it is one move, again and again
	}
	switch {
	case !s.fitsBox(b, numbers):
		if b.Arity <= widest && s.growIfDue(b.Arity) {
			s.boxGrew = true
		} else if b.Count > min(mostUnboxed, s.work.Memory/bytesPerSlot) {
			s.failure = s.rules.TooMany(s.state, b.Count)
		} else {
			s.readAsColumns(b, numbers)
		}
	case b.Parts > 1 || b.Count < shortestWindowed || s.question == Lengths || !s.readByWindow(b, numbers):
		s.readLines(b, numbers)
	}
}

// fitsBox looks at the ends of a run, and notes the misses if it does not fit.
func (s *Search) fitsBox(b Batch, numbers []int64) (fits bool) {
	if b.Arity > widest {
		return false
	}
	box, fits := &s.table.boxes[b.Arity], true
	for part := range b.Parts {
		for _, move := range [...]int64{0, b.Count - 1} {
			s.part = b.appendPart(s.part[:0], numbers, move, part)
			if box.index(s.part) < 0 {
				box.noteMiss(s.part, min(b.Count, 1<<40))
				fits = false
			}
		}
	}
	return fits
}

func (s *Search) readAsColumns(b Batch, numbers []int64) {
	width := b.Parts * b.Arity
	for first := int64(0); first < b.Count && !s.foundLoss && !s.incomplete; first += chunk {
		count := min(chunk, b.Count-first)
		s.numbers = s.numbers[:0]
		for column := range width {
			for move := first; move < first+count; move++ {
				s.numbers = append(s.numbers, numbers[column]+move*numbers[width+column])
			}
		}
		s.readColumns(Batch{Layout: Columns, Count: count, Parts: b.Parts, Arity: b.Arity}, s.numbers)
		if s.work.Cancelled() {
			s.failure = s.work.Stopped("after a search of %d positions", s.settled)
			return
		}
	}
}

// lineOf returns the cells of one part of a run that fits its box.
func (s *Search) lineOf(b Batch, numbers []int64, part int) line {
	box := &s.table.boxes[b.Arity]
	l := line{cells: box.cells}
	for i := range b.Arity {
		column := part*b.Arity + i
		l.first = l.first*box.sizes[i] + numbers[column]
		l.stride = l.stride*box.sizes[i] + numbers[b.Parts*b.Arity+column]
	}
	return l
}

// readLines reads every cell of a run.
func (s *Search) readLines(b Batch, numbers []int64) {
	s.movesSeen += b.Count
	s.moves.Steps += b.Count * int64(b.Parts)
	if b.Parts == 2 && markPairs(s.reached, s.stamp, s.lineOf(b, numbers, 0), s.lineOf(b, numbers, 1), b.Count) {
		return
	}
	for first := int64(0); first < b.Count && !s.foundLoss; first += chunk {
		count := min(chunk, b.Count-first)
		for part := range b.Parts {
			cells := s.cellsFor(part, count)
			if !s.lineOf(b, numbers, part).gather(cells, first) {
				s.fillGaps(cells, b, numbers, first, part, false)
			}
			s.fold(part, count)
		}
		s.noteChunk(count)
	}
}

// windowKey tells apart the lines of the boxes, and the runs of one state.
type windowKey struct {
	first, stride int64
	arity, run    int32
}

// window is a part of a line in which every cell is known.
type window struct {
	from, to int64
	// For Winners all those cells are won, and loss is a place on the line that is lost, or −1.
	loss int64
	// For Values, present has a bit for each of their entries, and full for each of its words
	// that is all ones. Counts is nil until a cell has had to leave.
	present, full []uint64
	counts        []uint32
}

// readByWindow reports false if a run of single parts can have none.
func (s *Search) readByWindow(b Batch, numbers []int64) bool {
	l := s.lineOf(b, numbers, 0)
	if l.stride == 0 {
		return false
	}
	// Turn the run so that it rises, and walk back to where its line enters the box.
	var lowest, steps [widest]int64
	sizes, from := &s.table.boxes[b.Arity].sizes, int64(math.MaxInt64)
	for i := range b.Arity {
		lowest[i], steps[i] = numbers[i], numbers[b.Arity+i]
		if l.stride < 0 {
			lowest[i], steps[i] = lowest[i]+(b.Count-1)*steps[i], -steps[i]
		}
		if steps[i] > 0 {
			from = min(from, lowest[i]/steps[i])
		} else if steps[i] < 0 {
			from = min(from, (sizes[i]-1-lowest[i])/-steps[i])
		}
	}
	if l.stride < 0 {
		l.first, l.stride = l.first+(b.Count-1)*l.stride, -l.stride
	}
	l.first -= from * l.stride
	s.runs++
	w := s.windowOf(windowKey{l.first, l.stride, int32(b.Arity), int32(s.runs)})
	if w == nil {
		return false
	}
	to := from + b.Count
	firstUnknown := s.slide(w, l, from, to)
	if firstUnknown < to && !s.foundLoss {
		s.waitForRest(lowest[:b.Arity], steps[:b.Arity], firstUnknown-from, b.Count)
	}
	return true
}

// waitForRest has the states of a run wait from a place on, the farther end first.
func (s *Search) waitForRest(first, steps []int64, from, to int64) {
	var space [widest]int64
	last := space[:len(first)]
	for i, step := range steps {
		first[i], last[i] = first[i]+from*step, first[i]+(to-1)*step
	}
	if distance(s.state, last) > distance(s.state, first) {
		first = last
		for i := range steps {
			steps[i] = -steps[i]
		}
	}
	s.waitForRun(first, steps, to-from)
}

// windowOf returns nil if the windows have had their share of the memory.
func (s *Search) windowOf(key windowKey) *window {
	const bytesPerWindow, mostBytes = 200, 1 << 28
	w := s.windows[key]
	if w == nil && s.windowBytes < min(s.work.Memory/8, mostBytes) {
		if s.windows == nil {
			s.windows = map[windowKey]*window{}
		}
		w = &window{loss: -1}
		s.windows[key] = w
		s.windowBytes += bytesPerWindow
	}
	return w
}

// slide takes in a run, and moves the window there. If some cell is not known, it
// returns the first such place instead of to, and the window stays.
func (s *Search) slide(w *window, l line, from, to int64) (firstUnknown int64) {
	const stepsPerSlide = 40
	s.moves.Steps += stepsPerSlide
	s.movesSeen++
	s.ranged += to - from
	if from <= w.loss && w.loss < to {
		s.foundLoss = true
		return to
	}
	// The run is the cells up to keptFrom, then some that the window has, and those from keptTo.
	keptFrom, keptTo := max(from, w.from), min(to, w.to)
	if keptFrom >= keptTo {
		keptFrom, keptTo = from, from
	}
	firstUnknown = to
	for _, gap := range [...][2]int64{{from, keptFrom}, {keptTo, to}} {
		if s.question == Winners && s.findLoss(w, l, gap[0], gap[1]) {
			return to
		}
		end := l.firstUnknown(gap[0], gap[1])
		s.movesSeen += end - gap[0]
		s.moves.Steps += 4 * (end - gap[0])
		if end < gap[1] {
			firstUnknown = min(firstUnknown, end)
		}
	}
	if firstUnknown < to {
		return firstUnknown
	}
	if s.question == Values {
		before := w.bytes()
		w.exchange(l, from, keptFrom, keptTo, to)
		s.windowBytes += w.bytes() - before
		s.inView = append(s.inView, w)
	}
	w.from, w.to = from, to
	return to
}

func (s *Search) findLoss(w *window, l line, from, to int64) bool {
	at := from
	for at < to && l.at(at) != lost {
		at++
	}
	s.moves.Steps += at - from
	if at < to {
		w.loss, s.foundLoss = at, true
	}
	return at < to
}

func (w *window) bytes() int64 { return int64(8*(cap(w.present)+cap(w.full)) + 4*cap(w.counts)) }

// exchange makes a window's entries those from one place up to another, given the part that it keeps.
func (w *window) exchange(l line, from, keptFrom, keptTo, to int64) {
	leaving := w.to - w.from - (keptTo - keptFrom)
	if leaving > 0 && (w.counts == nil || keptFrom == keptTo) {
		if w.counts == nil {
			w.counts = make([]uint32, 64*len(w.present))
		}
		clear(w.present)
		clear(w.full)
		clear(w.counts)
		keptFrom, keptTo, leaving = from, from, 0
	}
	for at := w.from; leaving > 0 && at < keptFrom; at++ {
		w.remove(l.at(at) - known)
	}
	for at := keptTo; leaving > 0 && at < w.to; at++ {
		w.remove(l.at(at) - known)
	}
	for at := from; at < keptFrom; at++ {
		w.add(l.at(at) - known)
	}
	for at := keptTo; at < to; at++ {
		w.add(l.at(at) - known)
	}
}

func (w *window) add(entry uint32) {
	word := int(entry / 64)
	for word >= len(w.present) {
		w.present = append(w.present, 0)
		if len(w.present) > 64*len(w.full) {
			w.full = append(w.full, 0)
		}
		if w.counts != nil {
			w.counts = append(w.counts, make([]uint32, 64)...)
		}
	}
	w.present[word] |= 1 << (entry % 64)
	if w.present[word] == math.MaxUint64 {
		w.full[word/64] |= 1 << (word % 64)
	}
	if w.counts != nil {
		w.counts[entry]++
	}
}

func (w *window) remove(entry uint32) {
	w.counts[entry]--
	if w.counts[entry] == 0 {
		w.present[entry/64] &^= 1 << (entry % 64)
		w.full[entry/64/64] &^= 1 << (entry / 64 % 64)
	}
}

// leastUnreached returns the least entry that no move of the state reaches.
func (s *Search) leastUnreached() uint32 {
	isMarked := func(entry int) bool { return known+entry < len(s.reached) && s.reached[known+entry] == s.stamp }
	if len(s.inView) == 0 {
		entry := 0
		for isMarked(entry) {
			entry++
		}
		return uint32(entry)
	}
	for group := 0; ; group++ {
		var full uint64
		for _, w := range s.inView {
			full |= wordOf(w.full, group)
		}
		s.moves.Steps++
		for words := ^full; words != 0; words &= words - 1 {
			word := 64*group + bits.TrailingZeros64(words)
			var present uint64
			for _, w := range s.inView {
				present |= wordOf(w.present, word)
			}
			s.moves.Steps += 2
			for absent := ^present; absent != 0; absent &= absent - 1 {
				if entry := 64*word + bits.TrailingZeros64(absent); !isMarked(entry) {
					return uint32(entry)
				}
			}
		}
	}
}

func wordOf(set []uint64, i int) uint64 {
	if i < len(set) {
		return set[i]
	}
	return 0
}
