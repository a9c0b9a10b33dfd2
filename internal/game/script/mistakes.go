package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The usual mistakes, for which Starlark's own message has the wrong place or no way out.

// habit is something of Python's that Starlark lacks, by the text at which the parser stops.
type habit struct {
	pattern string // compiled only when it is needed, to keep every start quick
	advice  string
}

var habits = []habit{
	{`\*\*`, "there is no ** here: write pow(a, b), or 1 << b for a power of 2"},
	{`^\s*(import|from)\s`, "there is no import here: leave it out, and call " +
		"isqrt, gcd, pow, sum, is_prime, factors, divisors, popcount and bit_length by those names alone"},
	{`^\s*yield\b`, "there is no yield here: append each move to a list, and return that"},
	{`^\s*@`, "there are no decorators here: leave it out, since results are remembered anyway"},
	{`\sis\s`, "there is no `is` here: write == or !="},
	{`[<>]=?[^<>=,:]*[^<>=,:\s]\s*[<>]`, "comparisons do not chain here: write a < b and b < c"},
	{`\w\([^()[\]]*(\([^()]*\)[^()[\]]*)*\sfor\s`,
		"there are no generators here: put [ ] round it"},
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
		if regexp.MustCompile(h.pattern).MatchString(code) {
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

// moduleAdvice returns the way out if a name that is not defined is Python's math, and otherwise nothing.
func moduleAdvice(at syntax.Position, source string) string {
	line := []rune(strings.Split(source, "\n")[at.Line-1])
	if !strings.HasPrefix(string(line[min(int(at.Col)-1, len(line)):]), "math.") {
		return ""
	}
	return "; there are no modules here: call isqrt, gcd and pow by those names alone"
}
