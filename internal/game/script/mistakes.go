package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// The usual mistakes, for which Starlark's own message has the wrong place or no way out.

// habit is something of Python's that Starlark lacks, by the text at which the parser stops.
type habit struct {
	text   *regexp.Regexp
	advice string
}

var habits = []habit{
	{regexp.MustCompile(`\*\*`), "there is no ** here: write pow(a, b), or 1 << b for a power of 2"},
	{regexp.MustCompile(`^\s*(import|from)\s`), "there is no import here: leave it out, and call " +
		"isqrt, gcd, pow, sum, is_prime, factors, divisors, popcount and bit_length by those names alone"},
	{regexp.MustCompile(`^\s*yield\b`), "there is no yield here: append each move to a list, and return that"},
	{regexp.MustCompile(`^\s*@`), "there are no decorators here: leave it out, since results are remembered anyway"},
	{regexp.MustCompile(`\sis\s`), "there is no `is` here: write == or !="},
	{regexp.MustCompile(`[<>]=?[^<>=,:]*[^<>=,:\s]\s*[<>]`), "comparisons do not chain here: write a < b and b < c"},
	{regexp.MustCompile(`\w\([^()[\]]*(\([^()]*\)[^()[\]]*)*\sfor\s`), "there are no generators here: put [ ] round it"},
}

// explainSyntax improves the error of a file that cannot be parsed.
func (p *program) explainSyntax(err error) error {
	bad, isSyntax := errors.AsType[syntax.Error](err)
	lines := strings.Split(p.source, "\n")
	if !isSyntax || bad.Pos.Line < 1 || int(bad.Pos.Line) > len(lines)+1 {
		return err
	}
	// The parser reports the place after what it could not use, which for a line's end is the next line.
	if bad.Pos.Col == 1 && bad.Pos.Line > 1 && strings.HasPrefix(bad.Msg, "got newline") {
		code, _, _ := strings.Cut(lines[bad.Pos.Line-2], "#")
		bad.Pos.Line, bad.Pos.Col = bad.Pos.Line-1, int32(len([]rune(strings.TrimRight(code, " \t"))))+1
		if strings.HasSuffix(bad.Msg, "want ':'") {
			bad.Msg = "a colon is missing at the end of this line"
			return bad
		}
	}
	code, _, _ := strings.Cut(append(lines, "")[bad.Pos.Line-1], "#")
	for _, h := range habits {
		if h.text.MatchString(code) {
			bad.Msg += "; " + h.advice
			break
		}
	}
	return bad
}

// withRecursionAdvice adds the way out to the error of a function that has called itself.
func withRecursionAdvice(err error) error {
	failed, ok := errors.AsType[*starlark.EvalError](err)
	if !ok || len(failed.CallStack) < 2 {
		return err
	}
	callers, called := failed.CallStack[:len(failed.CallStack)-1], failed.CallStack[len(failed.CallStack)-1]
	isCalled := func(frame starlark.CallFrame) bool {
		return frame.Name == called.Name && frame.Pos.Filename() == called.Pos.Filename()
	}
	if !slices.ContainsFunc(callers, isCalled) || called.Name == "lambda" {
		return err
	}
	return fmt.Errorf("%w; there is no recursion here: write a while loop, or a list filled from the small end. "+
		"moves lists only the next positions, and Takeaway does the search", err)
}

// loopAround returns the innermost loop of a function in which some places all lie.
//
// Starlark gives no place to a step that cannot fail, such as a jump, but that of some step before it.
// So failing that, it is the first loop after them.
func (p *program) loopAround(function syntax.Position, places []syntax.Position) (loop syntax.Node) {
	var later syntax.Node
	syntax.Walk(p.bodyAt(function), func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.WhileStmt, *syntax.ForStmt, *syntax.Comprehension:
			start, end := node.Span()
			isOutside := func(at syntax.Position) bool { return isBefore(at, start) || isBefore(end, at) }
			isAfterStart := func(at syntax.Position) bool { return !isBefore(at, start) }
			if !slices.ContainsFunc(places, isOutside) {
				loop = node
			} else if _, isWhile := node.(*syntax.WhileStmt); isWhile && later == nil && !slices.ContainsFunc(places, isAfterStart) {
				later = node
			}
		}
		return true
	})
	_, isInWhile := loop.(*syntax.WhileStmt)
	neverMoves := !slices.ContainsFunc(places, func(at syntax.Position) bool { return at != places[0] })
	if later != nil && (loop == nil || !isInWhile && neverMoves) {
		return later
	}
	return loop
}

func isBefore(a, b syntax.Position) bool { return a.Line < b.Line || a.Line == b.Line && a.Col < b.Col }

// bodyAt returns the definition that starts at a place, or else the whole file.
func (p *program) bodyAt(start syntax.Position) (body syntax.Node) {
	body = p.file
	syntax.Walk(p.file, func(node syntax.Node) bool {
		if def, isDef := node.(*syntax.DefStmt); isDef && def.Def.Line == start.Line && def.Def.Col == start.Col {
			body = def
		}
		return true
	})
	return body
}

// tooMany returns the error for a position with so many moves, or with more.
func (p *program) tooMany(s game.State, count int64, atLeast bool) error {
	amount := fmt.Sprint(count)
	if atLeast {
		amount = "over " + amount
	}
	cause := fault.Undecided.Advisef(fault.RaiseMemory,
		"position %s has %s moves, which are too many to list", brief(p.toValue(s)), amount)
	return fault.At(p.placeOfMoves(), cause)
}

// placeOfMoves returns the line of moves that returns something other than an empty list.
// If several do, nothing says which is meant, and it is the function's own line.
func (p *program) placeOfMoves() fault.Place {
	var candidates []syntax.Position
	syntax.Walk(p.bodyAt(p.moves.Position()), func(node syntax.Node) bool {
		if returned, returns := node.(*syntax.ReturnStmt); returns && returned.Result != nil {
			if list, isList := returned.Result.(*syntax.ListExpr); !isList || len(list.List) > 0 {
				candidates = append(candidates, returned.Return)
			}
		}
		return true
	})
	if len(candidates) != 1 {
		return p.placeOf(p.moves.Position())
	}
	return p.placeOf(candidates[0])
}

// Endless says so if a path has risen well past every number of the rules, and they still lead upwards
// from every larger size that is tried. That is no proof, so the error is one of a search that did not end.
func (p *program) Endless(work *budget.Work, from, to game.State) error {
	const doublings, largestSquared = 64, 1 << 23
	horizon := nat.New(largestConstant(p.typed))
	for _, n := range p.numbersInText() {
		horizon = nat.Max(horizon, n)
	}
	top := to.Largest()
	// A target may be a power, or be reached by way of a root or a quotient.
	if top.BitLen() > 64 && top.BitLen()/8 <= horizon.Clamp() {
		return nil
	}
	horizon = nat.Max(horizon, nat.Min(horizon.Mul(horizon), nat.New(largestSquared)))
	if top.AtMost(nat.Max(horizon, from.Largest()).Lsh(1)) {
		return nil
	}
	for doubling := range doublings {
		allOnes := nat.One.Lsh(top.BitLen() + doubling).Dec()
		if p.rising(work, to.With(slices.IndexFunc(to, top.Equal), allOnes)) == nil {
			return nil
		}
	}
	next := p.rising(work, to)
	if next == nil {
		return nil
	}
	cause := fault.Undecided.Errorf("a move leads to ever larger positions, so the game need not end: from %s the search "+
		"has come to %s, which leads on to %s. A game that counts up must return [] from its target on; "+
		"if it may go on for ever, put loopy = True in the file",
		brief(p.toValue(from)), brief(p.toValue(to)), brief(p.toValue(next)))
	return fault.At(p.placeOfMoves(), cause)
}

// rising returns a state with a larger number that a move leaves, or nil.
func (p *program) rising(work *budget.Work, s game.State) game.State {
	options, _ := p.options(work, s) // rules that fail there show nothing
	for _, next := range slices.Concat(options...) {
		if s.Largest().Less(next.Largest()) {
			return next
		}
	}
	return nil
}

func (p *program) numbersInText() (numbers []nat.Nat) {
	syntax.Walk(p.file, func(node syntax.Node) bool {
		if literal, isLiteral := node.(*syntax.Literal); isLiteral && literal.Token == syntax.INT {
			if n, err := nat.Parse(fmt.Sprint(literal.Value)); err == nil {
				numbers = append(numbers, n)
			}
		}
		return true
	})
	return numbers
}

// CycleAdvice names the flag.
func (*program) CycleAdvice() string {
	return "if that is meant, put loopy = True in the file, and endless play is a draw"
}
