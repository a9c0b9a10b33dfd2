package eval

import (
	"example.com/takeaway/internal/game/typed"
)

// kernelPlan is the body of a loop whose turns do not depend on each other. Its nodes are
// in the order of evaluation, and each has a value for every turn of a stretch.
type kernelPlan struct {
	nodes  []node
	yields []plannedYield
	// sieveEnd, if it is not 0, is the node whose mask all the rest are under, and which
	// depends on the counter alone. Which turns pass it can then be remembered.
	sieveEnd int
}

type nodeKind uint8

const (
	counterNode  nodeKind = iota // the first node is the only one
	registerNode                 // the same for every turn
	binaryNode
	blendNode // y where x is not 0, and otherwise z
	lenNode
	indexNode
	containsNode
	callNode
)

// node refers to earlier ones. Where its mask is 0 its value is not needed, and it may not fail.
type node struct {
	kind      nodeKind
	op        typed.Op
	x, y, z   int
	mask      int
	operand   int32 // a register, a list or a function
	arguments []int
	varies    bool // with anything but the counter
}

type plannedYield struct {
	mask, parts, arity int
	columns            []int
}

type planner struct {
	assembler *assembler
	kernelPlan
	nodeOf     map[typed.Expr]int // for a variable or a constant
	impossible bool
}

// planKernel reports false unless a loop only computes, branches and yields.
func (a *assembler) planKernel(loop typed.For) (plan kernelPlan, possible bool) {
	p := &planner{assembler: a, nodeOf: map[typed.Expr]int{loop.Var: 0}}
	p.nodes = []node{{kind: counterNode}}
	p.expression(typed.Const(1), 0)
	p.statements(loop.Body, always)
	if p.impossible || len(p.yields) == 0 || !a.ownsItsVariables(loop) {
		return plan, false
	}
	p.findSieve(loop)
	return p.kernelPlan, true
}

// ownsItsVariables reports whether every variable that a loop sets is used nowhere else. It
// is set before it is read, so then nothing passes from one turn to the next, or out of the loop.
func (a *assembler) ownsItsVariables(loop typed.For) bool {
	uses, set := map[typed.Var]int{loop.Var: 1}, []typed.Var{loop.Var}
	typed.Walk(loop.Body, func(visited any) {
		switch n := visited.(type) {
		case typed.Var:
			uses[n]++
		case typed.Assign:
			set = append(set, n.Var)
		}
	})
	for _, v := range set {
		if uses[v] != a.uses[v] {
			return false
		}
	}
	return true
}

// findSieve looks for a filter that comes first, of a loop that always counts from one number by one step.
func (p *planner) findSieve(loop typed.For) {
	_, fixedStart := loop.From.(typed.Const)
	step, _ := loop.Step.(typed.Const)
	mask := p.yields[0].mask
	if !fixedStart || step <= 0 || len(p.yields) > 1 || mask == always {
		return
	}
	for i, n := range p.nodes {
		isLeaf := n.kind == registerNode || n.kind == counterNode
		if i <= mask && n.varies || i > mask && !isLeaf && !p.isUnder(n.mask, mask) {
			return
		}
		if i > mask && p.readsBetween(n, mask) {
			return
		}
	}
	for _, column := range p.yields[0].columns {
		if p.isComputedBy(column, mask) {
			return
		}
	}
	p.sieveEnd = mask
}

// isUnder reports whether one mask is another, or a narrowing of it.
func (p *planner) isUnder(mask, outer int) bool {
	for mask > outer {
		mask = p.nodes[mask].mask
	}
	return mask == outer
}

// readsBetween reports whether a node reads something that the filter has computed.
func (p *planner) readsBetween(n node, mask int) bool {
	for _, operand := range append([]int{n.x, n.y, n.z}, n.arguments...) {
		if operand != mask && p.isComputedBy(operand, mask) {
			return true
		}
	}
	return false
}

func (p *planner) isComputedBy(index, mask int) bool {
	return index > 0 && index <= mask && p.nodes[index].kind != registerNode
}

func (p *planner) push(n node) int {
	for _, operand := range append([]int{n.x, n.y, n.z, n.mask}, n.arguments...) {
		n.varies = n.varies || p.nodes[operand].varies
	}
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

// narrow returns the part of a mask in which a condition has the given truth.
func (p *planner) narrow(mask, condition int, truth bool) int {
	tested := p.nodes[condition]
	isTruth := tested.kind == binaryNode && tested.op >= typed.Equal && tested.op <= typed.AtMost
	if !truth || !isTruth {
		op := typed.Differ
		if !truth {
			op = typed.Equal
		}
		condition = p.push(node{kind: binaryNode, op: op, x: condition, y: p.expression(typed.Const(0), 0), mask: mask})
	}
	if mask == always && p.nodes[condition].mask == always && condition == len(p.nodes)-1 {
		return condition
	}
	return p.push(node{kind: binaryNode, op: typed.And, x: mask, y: condition, mask: mask})
}

const (
	always = 1  // the node after the counter is the mask of every turn
	ended  = -1 // the mask after a continue
)

// statements returns the mask of the turns that come out at their end.
func (p *planner) statements(block typed.Block, mask int) int {
	for _, statement := range block {
		switch s := statement.(type) {
		case typed.Assign:
			assigned := p.expression(s.X, mask)
			if earlier, wasSet := p.nodeOf[s.Var]; wasSet {
				assigned = p.push(node{kind: blendNode, x: mask, y: assigned, z: earlier, mask: mask})
			}
			p.nodeOf[s.Var] = assigned
		case typed.If:
			mask = p.branches(s, mask)
		case typed.Yield:
			p.planYield(s, mask)
		case typed.Continue:
			return ended
		default:
			p.impossible = true
		}
		if mask == ended || p.impossible {
			return ended
		}
	}
	return mask
}

func (p *planner) branches(s typed.If, mask int) int {
	condition := p.expression(s.Cond, mask)
	var before, after [2]int
	for i, block := range []typed.Block{s.Then, s.Else} {
		if len(block) > 0 {
			before[i] = p.narrow(mask, condition, i == 0)
			after[i] = p.statements(block, before[i])
		}
	}
	if before == after {
		return mask
	}
	for i := range after {
		if before[i] == 0 {
			after[i] = p.narrow(mask, condition, i == 0)
		}
	}
	if after[0] == ended || after[1] == ended {
		return max(after[0], after[1])
	}
	return p.push(node{kind: binaryNode, op: typed.Or, x: after[0], y: after[1], mask: mask})
}

func (p *planner) planYield(s typed.Yield, mask int) {
	planned := plannedYield{mask: mask, parts: len(s.Parts)}
	for _, part := range s.Parts {
		planned.arity = len(s.Parts[0].Numbers)
		p.impossible = p.impossible || part.Copies != nil || len(part.Numbers) != planned.arity
		for _, number := range part.Numbers {
			planned.columns = append(planned.columns, p.expression(number, mask))
		}
	}
	p.impossible = p.impossible || planned.arity == 0
	p.yields = append(p.yields, planned)
}

func (p *planner) expression(expression typed.Expr, mask int) int {
	n := node{mask: mask}
	switch e := expression.(type) {
	case typed.Var, typed.Const:
		if _, known := p.nodeOf[e]; !known {
			_, isVar := e.(typed.Var)
			p.nodeOf[e] = p.push(node{kind: registerNode, operand: p.assembler.operand(e), varies: isVar})
		}
		return p.nodeOf[e]
	case typed.Binary:
		n.kind, n.op, n.x = binaryNode, e.Op, p.expression(e.X, mask)
		n.y = p.expression(e.Y, mask)
	case typed.Choice:
		n.kind, n.x = blendNode, p.expression(e.If, mask)
		n.y = p.arm(e.Then, mask, n.x, true)
		n.z = p.arm(e.Else, mask, n.x, false)
	case typed.Len:
		n.kind, n.operand, n.varies = lenNode, int32(e.List), p.mayChange(e.List)
	case typed.Index:
		n.kind, n.operand, n.varies = indexNode, int32(e.List), p.mayChange(e.List)
		n.x = p.expression(e.At, mask)
	case typed.Contains:
		n.kind, n.operand, n.varies = containsNode, int32(e.List), p.mayChange(e.List)
		n.x = p.expression(e.X, mask)
	case typed.Call:
		n.kind, n.operand = callNode, p.assembler.function(e.Func)
		for _, argument := range e.Arguments {
			n.arguments = append(n.arguments, p.expression(argument, mask))
		}
	default:
		p.impossible = true
	}
	return p.push(n)
}

// arm plans one side of a Choice. A leaf cannot fail, and needs no mask.
func (p *planner) arm(e typed.Expr, mask, condition int, truth bool) int {
	switch e.(type) {
	case typed.Var, typed.Const:
		return p.expression(e, mask)
	}
	return p.expression(e, p.narrow(mask, condition, truth))
}

func (p *planner) mayChange(list typed.List) bool {
	_, isTable := p.assembler.program.Tables[list]
	return !isTable
}
