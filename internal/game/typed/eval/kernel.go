package eval

import (
	"slices"

	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game/typed"
)

// fewestTurns is the shortest loop that is worth a kernel.
const fewestTurns = 16

// kernel does the turns of a loop a stretch at a time, and within that a node at a time.
// Whatever it cannot do, it leaves with the rest of the loop to the machine.
type kernel struct {
	*kernelPlan
	machine   *Machine
	columns   []column // by node
	arguments []int64
	chosen    [stretch]uint8
	ending    Ending // of a call that failed

	// misses counts down the runs until it next tries for lines.
	misses int
	// held is the stretch for which the nodes that depend on the counter alone still have their values.
	held [3]int64
	// passing has the counters below sieved that pass the plan's sieve.
	passing []int64
	sieved  int64 // in turns
}

func newKernel(m *Machine, plan *kernelPlan) kernel {
	return kernel{kernelPlan: plan, machine: m, columns: make([]column, len(plan.nodes))}
}

// run takes the registers of the loop, and moves them on past the turns that it has done.
func (k *kernel) run(loop []int64) Ending {
	if k.machine.InOrder && len(k.yields) > 1 {
		return Listed
	}
	k.ending = Listed
	if k.runAsLines(loop) {
		return k.machine.pass()
	}
	if k.sieveEnd > 0 && k.sieve(loop) {
		return k.runSieved(loop)
	}
	for k.ending == Listed && loop[loopLeft] > 0 {
		turns := min(loop[loopLeft], stretch)
		if !k.evaluateStretch([3]int64{loop[loopCounter], loop[loopStep], turns}) || !k.yield(int(turns)) {
			break
		}
		loop[loopCounter] += turns * loop[loopStep]
		loop[loopLeft] -= turns
	}
	return k.result()
}

// evaluateStretch takes its first counter, its step and its turns.
func (k *kernel) evaluateStretch(stretch [3]int64) bool {
	wasHeld, turns := k.held == stretch, int(stretch[loopLeft])
	k.held = [3]int64{}
	k.columns[0].setLine(stretch[loopCounter], stretch[loopStep], stretch[loopLeft])
	if !k.evaluate(1, len(k.nodes), turns, wasHeld) {
		return false
	}
	k.held = stretch
	return true
}

// result hides a call that gave up: the machine will come to it in its turn.
func (k *kernel) result() Ending {
	if k.ending == GaveUp && k.machine.steps <= mostSteps {
		return Listed
	}
	return k.ending
}

// runAsLines does a whole loop at once, if every move's numbers rise by equal steps.
func (k *kernel) runAsLines(loop []int64) bool {
	const runsBetweenTries = 32
	if k.misses > 0 && loop[loopLeft] <= stretch {
		k.misses--
		return false
	}
	turns := loop[loopLeft]
	k.held = [3]int64{}
	k.columns[0].setLine(loop[loopCounter], loop[loopStep], turns)
	for i := 1; i < len(k.nodes); i++ {
		if !k.evaluateLine(i, turns) {
			k.misses = runsBetweenTries
			return false
		}
	}
	for _, y := range k.yields {
		mask := &k.columns[y.mask]
		isNegative := func(i int) bool { return k.columns[i].least < 0 }
		if !mask.isUniform() || mask.least != 0 && slices.ContainsFunc(y.columns, isNegative) {
			return false
		}
	}
	for _, y := range k.yields {
		if k.columns[y.mask].least != 0 {
			k.yieldRun(y, turns)
		}
	}
	k.machine.steps += int64(4 * len(k.nodes))
	loop[loopLeft] = 0
	return true
}

func (k *kernel) yieldRun(y plannedYield, turns int64) {
	out := k.machine.out
	from := len(out.Numbers)
	for _, i := range y.columns {
		out.Numbers = append(out.Numbers, k.columns[i].first)
	}
	for _, i := range y.columns {
		out.Numbers = append(out.Numbers, k.columns[i].step)
	}
	out.Batches = append(out.Batches, packed.Batch{
		Layout: packed.Run, From: from, To: len(out.Numbers), Count: turns, Parts: y.parts, Arity: y.arity,
	})
}

// sieve makes passing cover a loop, and reports false if it cannot.
func (k *kernel) sieve(loop []int64) bool {
	const longest = 1 << 22
	if loop[loopLeft] > min(longest, int64(k.machine.mostWords/len(k.machine.kernels))) {
		return false
	}
	k.held = [3]int64{}
	for k.sieved < loop[loopLeft] {
		turns := min(loop[loopLeft]-k.sieved, stretch)
		k.columns[0].setLine(loop[loopCounter]+k.sieved*loop[loopStep], loop[loopStep], turns)
		if !k.evaluate(1, k.sieveEnd+1, int(turns), false) {
			return false
		}
		k.passing = appendWhere(k.passing, k.columns[0].read(int(turns)), k.columns[k.sieveEnd].read(int(turns)))
		k.sieved += turns
	}
	return true
}

// runSieved does only the turns that are known to pass.
func (k *kernel) runSieved(loop []int64) Ending {
	first, step := loop[loopCounter], loop[loopStep]
	end := first + loop[loopLeft]*step
	count, _ := slices.BinarySearch(k.passing, end)
	for rest := k.passing[:count]; len(rest) > 0 && k.ending == Listed; {
		turns := min(len(rest), stretch)
		k.columns[0].become(&column{values: rest[:turns], least: rest[0], most: rest[turns-1]})
		k.columns[k.sieveEnd].setLine(1, 0, 1)
		if !k.evaluate(k.sieveEnd+1, len(k.nodes), turns, false) || !k.yield(turns) {
			loop[loopCounter], loop[loopLeft] = rest[0], (end-rest[0])/step
			return k.result()
		}
		rest = rest[turns:]
	}
	loop[loopLeft] = 0
	return k.ending
}

func (k *kernel) evaluate(from, to, turns int, onlyVarying bool) bool {
	for i := from; i < to; i++ {
		if onlyVarying && !k.nodes[i].varies {
			continue
		}
		if !k.evaluateLine(i, int64(turns)) && !k.evaluateEach(i, turns) {
			return false
		}
	}
	k.machine.steps += int64((to - from) * (4 + turns/4))
	if k.machine.steps > k.machine.nextLook {
		k.ending = k.machine.look()
	}
	return k.ending == Listed
}

// evaluateLine does a node that needs no loop, and reports false for any other.
func (k *kernel) evaluateLine(i int, turns int64) bool {
	n, c := &k.nodes[i], &k.columns[i]
	if n.kind == registerNode {
		return c.setLine(k.machine.registers[n.operand], 0, turns)
	}
	x := &k.columns[n.x]
	switch {
	case n.kind == blendNode && x.isUniform() && x.least != 0:
		c.become(&k.columns[n.y])
	case n.kind == blendNode && x.isUniform():
		c.become(&k.columns[n.z])
	case n.kind == blendNode:
		return false
	case k.columns[n.mask].most == 0:
		c.setLine(0, 0, turns)
	case n.kind == binaryNode:
		return c.combineLines(n.op, x, &k.columns[n.y], turns)
	case n.kind == lenNode:
		c.setLine(int64(len(k.machine.lists.at[n.operand].items)), 0, turns)
	default:
		return false
	}
	return true
}

func (k *kernel) evaluateEach(i, turns int) bool {
	n, c := &k.nodes[i], &k.columns[i]
	x, y, z := &k.columns[n.x], &k.columns[n.y], &k.columns[n.z]
	switch {
	case n.kind == registerNode:
		return false
	case n.kind == blendNode:
		blend(c.write(turns, min(y.least, z.least), max(y.most, z.most)), x.read(turns), y.read(turns), z.read(turns))
		return true
	case n.kind == binaryNode && c.combine(n.op, x, y, turns):
		return true
	}
	out, mask, xs, ys := c.write(turns, 0, 0), k.columns[n.mask].read(turns), x.read(turns), y.read(turns)
	k.machine.steps += int64(2 * turns)
	for turn := range out {
		out[turn] = 0
		if mask[turn] == 0 {
			continue
		}
		var ok bool
		out[turn], ok = k.evaluateOne(n, turn, xs[turn], ys[turn], turns)
		if !ok {
			return false
		}
	}
	return c.measure()
}

func (k *kernel) evaluateOne(n *node, turn int, x, y int64, turns int) (result int64, ok bool) {
	m := k.machine
	switch n.kind {
	case indexNode:
		items := m.lists.at[n.operand].items
		if uint64(x) >= uint64(len(items)) {
			return 0, false
		}
		return items[x], true
	case containsNode:
		return typed.Truth(m.contains(typed.List(n.operand), x)), true
	case callNode:
		k.arguments = k.arguments[:0]
		for _, argument := range n.arguments {
			k.arguments = append(k.arguments, k.columns[argument].read(turns)[turn])
		}
		result, k.ending = m.call(n.operand, k.arguments)
		return result, k.ending == Listed
	}
	return n.op.Apply(x, y)
}

// yield adds the moves of a stretch, or none of them if a number is negative.
func (k *kernel) yield(turns int) bool {
	out := k.machine.out
	numbers, batches := out.Numbers, out.Batches
	for _, y := range k.yields {
		mask, from := &k.columns[y.mask], len(numbers)
		if mask.most == 0 {
			continue
		}
		var chosen []uint8
		if !mask.isUniform() {
			chosen = turnsWhere(&k.chosen, mask.read(turns))
		}
		for _, i := range y.columns {
			c, start := &k.columns[i], len(numbers)
			if mask.isUniform() {
				numbers = append(numbers, c.read(turns)...)
			} else {
				numbers = c.appendAt(numbers, chosen)
			}
			if c.least < 0 && len(numbers) > start && slices.Min(numbers[start:]) < 0 {
				return false
			}
		}
		count := int64((len(numbers) - from) / len(y.columns))
		if count > 0 {
			batches = append(batches, packed.Batch{
				Layout: packed.Columns, From: from, To: len(numbers), Count: count, Parts: y.parts, Arity: y.arity,
			})
		}
	}
	out.Numbers, out.Batches = numbers, batches
	k.ending = k.machine.pass()
	return true
}
