package packed

// spine holds states that no box can, where one of their numbers all but decides the others,
// as a set of used numbers decides their total. It has a place for each value of that lead
// number, which the first state to need it takes. So states that are alike lie close together.
//
// A place holds its state's other numbers as a tag, over its cell. A state whose place is taken,
// or whose tag or cell is too large, is hashed. So a state that could have a free place is unknown.
type spine struct {
	places      []uint32
	arity, lead int
}

const (
	cellBits = 8
	tagBits  = 32 - cellBits - 1
	taken    = 1 << 31
	// elsewhere is the cell of a state that has a place, and whose own cell is too large for it.
	elsewhere = 1<<cellBits - 1
)

// place returns nil if a state can have none. The tag is as it lies in a place.
func (s *spine) place(state []int64) (place *uint32, tag uint32) {
	if len(state) != s.arity || len(s.places) == 0 || state[s.lead] >= int64(len(s.places)) {
		return nil, 0
	}
	width := tagBits / (s.arity - 1)
	for i, n := range state {
		if i == s.lead {
			continue
		}
		if n>>width != 0 {
			return nil, 0
		}
		tag = tag<<width | uint32(n)
	}
	return &s.places[state[s.lead]], taken | tag<<cellBits
}

// get reports false if the state must be sought among the hashed ones.
func (s *spine) get(state []int64) (cell uint32, found bool) {
	place, tag := s.place(state)
	if place == nil {
		return unknown, false
	}
	return cellAt(*place, tag)
}

func cellAt(place, tag uint32) (cell uint32, found bool) {
	if place == 0 {
		return unknown, true
	}
	return place ^ tag, place^tag < elsewhere
}

// set reports false if the state must be hashed.
func (s *spine) set(state []int64, cell uint32) bool {
	place, tag := s.place(state)
	if place == nil || *place != 0 && *place^tag >= elsewhere {
		return false
	}
	*place = tag | min(cell, elsewhere)
	return cell < elsewhere
}

// gather is that of a table, for pairs. It reports false unless the spine has the answer for all of them.
func (s *spine) gather(cells []uint32, columns []int64, length int64) bool {
	leads, others := columns[int64(s.lead)*length:][:len(cells)], columns[int64(1-s.lead)*length:][:len(cells)]
	places := s.places
	var misfits uint64
	for i, lead := range leads {
		if uint64(lead) >= uint64(len(places)) {
			return false
		}
		place := places[lead]
		cell := (place ^ (taken | uint32(others[i])<<cellBits)) & uint32(int32(place)>>31) // 0 if it is free
		cells[i] = cell
		misfits |= (uint64(cell)+1)>>cellBits | uint64(others[i])>>tagBits
	}
	return misfits == 0
}

// growSpine makes one for the states of an arity that have missed their box, or makes it longer.
func (t *table) growSpine(arity int, mostPlaces float64) {
	b, old := &t.boxes[arity], t.spine
	lead := 0
	for i, largest := range b.needed[:arity] {
		if largest > b.needed[lead] {
			lead = i
		}
	}
	isOthers := len(old.places) > 0 && (old.arity != arity || old.lead != lead)
	length := max(float64(b.needed[lead])+1, 2*float64(len(old.places)))
	// With more states than places, most would be hashed all the same.
	isCrowded := float64(t.used) > length
	isLongEnough := b.needed[lead] < int64(len(old.places))
	// Only a state that packs into a word is moved to its new place.
	allPack := length <= float64(uint64(1)<<bitsPerNumber[arity])
	if arity < 2 || isOthers || isCrowded || isLongEnough || !allPack || length > mostPlaces {
		return
	}
	t.spine = spine{make([]uint32, int(length)), arity, lead}
	copy(t.spine.places, old.places)
	t.rehash(0)
}

// dissolve moves the spine's states to wherever they now belong.
func (t *table) dissolve() {
	old := t.spine
	t.spine = spine{}
	state := make([]int64, old.arity)
	for lead, place := range old.places {
		if cell := place & elsewhere; cell != unknown && cell != elsewhere {
			width, tag := tagBits/(old.arity-1), place&^taken>>cellBits
			for i := old.arity - 1; i >= 0; i-- {
				state[i] = int64(lead)
				if i != old.lead {
					state[i], tag = int64(tag&(1<<width-1)), tag>>width
				}
			}
			t.set(state, cell)
		}
	}
}
