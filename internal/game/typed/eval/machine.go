package eval

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game/typed"
)

// Ending is how a run ends.
type Ending uint8

const (
	// Listed means that the moves are all there, or all that their reader needs.
	Listed Ending = iota
	// GaveUp means that the interpreter must be asked. What the moves hold is of no use.
	GaveUp
	// Overfull means that the moves would not fit the memory.
	Overfull
	// Stopped means that the work was cancelled.
	Stopped
	// cut ends a run that its reader needs no more of.
	cut
)

// The costs of a run, in steps of about a nanosecond.
const (
	stepsPerTurn = 6
	stepsPerRun  = 20
	// stepsPerLook is how many are made between looks at the limits.
	stepsPerLook = 1 << 16
	// mostSteps ends what may be an endless loop. The interpreter has its own, lower bound, and names the loop.
	mostSteps = 1 << 31
)

// MostCopies is the most copies of a part that are listed where all of them are wanted.
const MostCopies = 64

// numbersPerPass is how many numbers of moves gather before they are passed on.
const numbersPerPass = 512

// Machine runs some Code. It is not safe for concurrent use.
type Machine struct {
	// InOrder keeps the moves in the order in which the rules make them, and leaves
	// out no copies of a part. It gives up on more than MostCopies.
	InOrder bool

	code      *Code
	registers []int64
	lists     lists
	memories  [][]int64 // by function, then argument
	kernels   []kernel

	work      *budget.Work
	out       *packed.Moves
	passAt    int   // the length of out.Numbers at which they are next passed on
	steps     int64 // of this run
	nextLook  int64
	mostWords int // of moves, and of lists
}

// NewMachine returns a machine for the code.
func (c *Code) NewMachine() *Machine {
	m := &Machine{
		code:      c,
		registers: append([]int64(nil), c.registers...),
		lists:     newLists(c.program),
		memories:  make([][]int64, len(c.functions)),
		kernels:   make([]kernel, len(c.kernels)),
	}
	for i := range m.kernels {
		m.kernels[i] = newKernel(m, &c.kernels[i])
	}
	return m
}

// Moves adds the moves from a position.
func (m *Machine) Moves(work *budget.Work, position []int64, out *packed.Moves) Ending {
	const bytesPerWord = 64 // its own, and room for the rest of the work
	entry := m.code.fromTuple
	if len(position) == 1 && m.code.fromNumber != none {
		entry = m.code.fromNumber
	}
	m.work, m.out, m.passAt = work, out, numbersPerPass
	m.steps, m.nextLook, m.mostWords = stepsPerRun, stepsPerLook, int(work.Memory/bytesPerWord)
	m.lists.begin(position)
	out.MayCut = m.code.functions[entry].firm
	_, ending := m.run(m.code.functions[entry].start)
	out.Steps += m.steps
	if ending == cut {
		return Listed
	}
	return ending
}

// look checks the limits.
func (m *Machine) look() Ending {
	m.nextLook = m.steps + stepsPerLook
	switch {
	case m.work.Cancelled():
		return Stopped
	case m.steps > mostSteps || m.lists.words() > m.mostWords:
		return GaveUp
	}
	return Listed
}

// pass gives the moves so far to their reader.
func (m *Machine) pass() Ending {
	if m.out.PassOn() {
		return cut
	}
	m.passAt = len(m.out.Numbers) + numbersPerPass
	if len(m.out.Numbers) > max(m.mostWords, stepsPerLook) {
		return Overfull
	}
	if numbers := m.out.Numbers; cap(numbers) < m.passAt { // append would grow by a quarter, and leave far more garbage
		m.out.Numbers = append(make([]int64, 0, min(2*m.passAt, m.passAt+m.mostWords/2)), numbers...)
	}
	return Listed
}

// run does a function, from its first instruction. It ends with Listed unless the whole run must end.
func (m *Machine) run(start int32) (result int64, ending Ending) {
	instructions, r := m.code.instructions, m.registers
	for at := start; ; {
		i := &instructions[at]
		at++
		switch i.opcode {
		case opCopy:
			r[i.a] = r[i.b]
		case opAdd:
			x, y := r[i.b], r[i.c]
			sum := x + y
			if (x^sum)&(y^sum) < 0 {
				return 0, GaveUp
			}
			r[i.a] = sum
		case opSub:
			x, y := r[i.b], r[i.c]
			difference := x - y
			if (x^y)&(x^difference) < 0 {
				return 0, GaveUp
			}
			r[i.a] = difference
		case opAnd:
			r[i.a] = r[i.b] & r[i.c]
		case opMul, opMod, opApply:
			x, y := r[i.b], r[i.c]
			switch isSmall := uint64(x|y) < 1<<31; {
			case isSmall && i.opcode == opMul:
				r[i.a] = x * y
			case isSmall && i.opcode == opMod && y != 0:
				r[i.a] = int64(uint32(x) % uint32(y))
			default:
				applied, ok := i.op.Apply(x, y)
				if !ok {
					return 0, GaveUp
				}
				r[i.a] = applied
			}
		case opJump:
			at = i.a
		case opJumpEqual:
			if r[i.b] == r[i.c] {
				at = i.a
			}
		case opJumpDiffer:
			if r[i.b] != r[i.c] {
				at = i.a
			}
		case opJumpLess:
			if r[i.b] < r[i.c] {
				at = i.a
			}
		case opJumpAtMost:
			if r[i.b] <= r[i.c] {
				at = i.a
			}
		case opNext:
			loop := r[i.b : i.b+loopLeft+1]
			loop[loopLeft]--
			if loop[loopLeft] == 0 {
				continue
			}
			loop[loopCounter] += loop[loopStep]
			r[i.c] = loop[loopCounter]
			fallthrough
		case opRepeat:
			at = i.a
			m.steps += stepsPerTurn
			if m.steps > m.nextLook {
				ending = m.look()
			}
		case opCount:
			loop := r[i.b : i.b+loopLeft+1]
			turns, ok := typed.Turns(loop[loopCounter], loop[loopLeft], loop[loopStep])
			if !ok {
				return 0, GaveUp
			}
			loop[loopLeft] = turns
			if turns == 0 {
				at = i.a
			}
		case opKernel:
			loop := r[i.b : i.b+loopLeft+1]
			if loop[loopLeft] >= fewestTurns {
				ending = m.kernels[i.c].run(loop)
			}
			if loop[loopLeft] == 0 {
				at = i.a
			}
		case opCall:
			r[i.a], ending = m.call(i.b, r[i.c:])
		case opReturn:
			return r[i.b], Listed
		case opYieldNumber:
			if r[i.b] < 0 {
				return 0, GaveUp
			}
			out := m.out
			out.Numbers = append(out.Numbers, 1, 1, r[i.b])
			out.AddLoose(len(out.Numbers) - 3)
			if len(out.Numbers) >= m.passAt {
				ending = m.pass()
			}
		case opYield:
			ending = m.yield(&m.code.yields[i.a])
		case opDiscard:
			m.out.Clear()
		case opLen:
			r[i.a] = int64(len(m.lists.at[i.b].items))
		case opIndex:
			items := m.lists.at[i.b].items
			if uint64(r[i.c]) >= uint64(len(items)) {
				return 0, GaveUp
			}
			r[i.a] = items[r[i.c]]
		case opGiveUp:
			return 0, GaveUp
		default:
			ending = m.onLists(i)
		}
		if ending != Listed {
			return 0, ending
		}
	}
}

// unremembered marks an argument whose result is not known. No function may be remembered to return it.
const unremembered = -1 << 63

// call remembers the results of a function of one small number.
func (m *Machine) call(number int32, arguments []int64) (result int64, ending Ending) {
	const largestRemembered, wordsPerMemory = 1 << 22, 4
	f, memory := &m.code.functions[number], m.memories[number]
	if f.remembered && uint64(arguments[0]) < uint64(len(memory)) && memory[arguments[0]] != unremembered {
		return memory[arguments[0]], Listed
	}
	for i, parameter := range f.parameters {
		m.registers[parameter] = arguments[i]
	}
	m.steps += stepsPerTurn
	if m.steps > m.nextLook && m.look() != Listed {
		return 0, m.look()
	}
	result, ending = m.run(f.start)
	room := min(largestRemembered, m.mostWords/wordsPerMemory/len(m.memories))
	if ending == Listed && f.remembered && uint64(arguments[0]) < uint64(room) {
		for int64(len(memory)) <= arguments[0] {
			memory = append(memory, unremembered)
		}
		memory[arguments[0]], m.memories[number] = result, memory
	}
	return result, ending
}

func (m *Machine) yield(y *yield) Ending {
	numbers, from := append(m.out.Numbers, 0), len(m.out.Numbers)
	for i := range y.parts {
		p, copies := &y.parts[i], int64(1)
		if p.copies != none {
			copies = m.registers[p.copies]
		}
		if copies < 0 || m.InOrder && copies > MostCopies {
			return GaveUp
		}
		if !m.InOrder && copies > 1 {
			copies, m.out.Abridged = copies&1, true
		}
		// A part that is left no times must still be valid.
		start := len(numbers)
		var count int64
		numbers, count = m.appendPart(numbers, p)
		var signs int64
		for _, n := range numbers[start:] {
			signs |= n
		}
		if signs < 0 {
			return GaveUp
		}
		end := len(numbers)
		for range copies - 1 {
			numbers = append(numbers, numbers[start:end]...)
		}
		numbers = numbers[:start+int(copies)*(end-start)]
		numbers[from] += copies * count
	}
	m.steps += int64(len(numbers) - from)
	m.out.Numbers = numbers
	m.out.AddLoose(from)
	if len(numbers) >= m.passAt {
		return m.pass()
	}
	return Listed
}

// appendPart adds a part as a Loose batch has it, or else the count of parts that a list is spread into.
func (m *Machine) appendPart(numbers []int64, p *part) (_ []int64, count int64) {
	if p.list == nil {
		numbers = append(numbers, int64(len(p.numbers)))
		for _, register := range p.numbers {
			numbers = append(numbers, m.registers[register])
		}
		return numbers, 1
	}
	items := m.lists.at[*p.list].items
	if p.spread == 0 {
		return append(append(numbers, int64(len(items))), items...), 1
	}
	for ; len(items) > 0; items, count = items[p.spread:], count+1 {
		numbers = append(append(numbers, int64(p.spread)), items[:p.spread]...)
	}
	return numbers, count
}
