package eval

import (
	"slices"

	"example.com/takeaway/internal/engine/primes"
	"example.com/takeaway/internal/game/typed"
)

type list struct {
	items   []int64
	frozen  bool
	holders int32 // the loops that are going through it
}

// lists are those of one run. Their memory is used again by the next.
type lists struct {
	at       []*list // by variable
	position *list
	made     []*list
	inUse    int // of those
	grown    int // how many items they have been given
	// own has, for each variable to which no other ever refers, a list that each NewList uses again.
	own []*list
}

func newLists(p *typed.Program) lists {
	l := lists{at: make([]*list, p.Lists), position: &list{frozen: true}, own: make([]*list, p.Lists)}
	for variable := range l.own {
		l.own[variable] = &list{}
	}
	p.Walk(func(node any) {
		if refer, refers := node.(typed.Refer); refers {
			l.own[refer.To] = nil
		}
	})
	for variable, table := range p.Tables {
		l.at[variable] = &list{items: table, frozen: true}
	}
	l.at[p.Position] = l.position
	return l
}

func (l *lists) begin(position []int64) {
	const mostKept = 1 << 16
	if l.words() > mostKept {
		l.made = nil
	}
	l.position.items, l.inUse, l.grown = position, 0, 0
}

// words returns roughly how much memory this run's lists take.
func (l *lists) words() int {
	const wordsPerList = 6
	return l.grown + wordsPerList*l.inUse
}

func (l *lists) renew(variable int32) {
	fresh := l.own[variable]
	if fresh == nil {
		if l.inUse == len(l.made) {
			l.made = append(l.made, &list{})
		}
		fresh = l.made[l.inUse]
		l.inUse++
	} else if l.at[variable] == fresh {
		l.grown = max(0, l.grown-len(fresh.items))
	}
	fresh.items, fresh.holders = fresh.items[:0], 0
	l.at[variable] = fresh
}

// onLists does the instructions that cost more than their dispatch.
func (m *Machine) onLists(i *instruction) Ending {
	at, r := m.lists.at, m.registers
	switch i.opcode {
	case opContains:
		r[i.a] = typed.Truth(m.contains(typed.List(i.b), r[i.c]))
	case opSame:
		m.steps += int64(len(at[i.b].items))
		r[i.a] = typed.Truth(slices.Equal(at[i.b].items, at[i.c].items))
	case opNewList:
		m.lists.renew(i.a)
	case opRefer:
		at[i.a] = at[i.b]
	case opHold:
		at[i.a].holders += i.b
	default:
		changed := at[i.a]
		before := len(changed.items)
		if changed.frozen || changed.holders > 0 || !m.change(changed, i) {
			return GaveUp
		}
		m.lists.grown += len(changed.items) - before
		if m.lists.words() > m.mostWords {
			return GaveUp
		}
	}
	return Listed
}

func (m *Machine) contains(variable typed.List, x int64) bool {
	items := m.lists.at[variable].items
	if len(items) > longestScanned {
		if members := m.code.members[variable]; members != nil {
			_, found := slices.BinarySearch(members, x)
			return found
		}
	}
	m.steps += int64(len(items) / 2)
	return slices.Contains(items, x)
}

// change reports false if the instruction fails.
func (m *Machine) change(l *list, i *instruction) bool {
	r := m.registers
	switch i.opcode {
	case opAppend:
		l.items = append(l.items, r[i.b])
	case opExtend:
		from, to := r[i.c], r[i.c+1]
		l.items = append(l.items, m.lists.at[i.b].items[from:to]...)
		m.steps += (to - from) / 2
	case opStore, opDelete:
		place := r[i.b]
		switch {
		case uint64(place) >= uint64(len(l.items)):
			return false
		case i.opcode == opStore:
			l.items[place] = r[i.c]
		default:
			m.steps += int64(len(l.items)) - place
			l.items = slices.Delete(l.items, int(place), int(place)+1)
		}
	case opSort:
		slices.Sort(l.items)
		m.steps += 16 * int64(len(l.items))
	case opFactors, opDivisors:
		return m.factor(l, r[i.b], i.opcode == opDivisors)
	}
	return true
}

func (m *Machine) factor(l *list, n int64, divisors bool) bool {
	const stepsToFactor = 1000
	if n < 1 {
		return false
	}
	find := primes.Factors
	if divisors {
		find = primes.Divisors
	}
	for _, found := range find(uint64(n)) {
		l.items = append(l.items, int64(found))
	}
	m.steps += stepsToFactor + 16*int64(len(l.items))
	return true
}
