package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/takeaway/internal/base/fault"
)

// failure returns the error for a call that failed or was stopped, with its place in the
// file and the position that was being tried, if any.
func (p *program) failure(failed, stoppedBy error, position starlark.Value) error {
	place, cause := p.locate(failed)
	if stoppedBy != nil {
		cause = stoppedBy
		if long, isLong := errors.AsType[longLoopError](stoppedBy); isLong && long.loop != nil {
			place = p.placeOf(syntax.Start(long.loop))
		} else if loop := p.whileAt(failed); loop != nil {
			place = p.placeOf(syntax.Start(loop))
		}
	}
	if !errors.Is(cause, fault.Undecided) {
		cause = fault.Invalid.Errorf("%w", cause)
	}
	if position != nil {
		cause = fmt.Errorf("%w, trying position %s", cause, brief(position))
	}
	return fault.At(place, cause)
}

// locate separates an error from its place. One that has none is put at moves.
func (p *program) locate(err error) (place fault.Place, cause error) {
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		return p.placeOf(bad.Pos), errors.New(bad.Msg)
	}
	if unresolved, ok := errors.AsType[resolve.ErrorList](err); ok {
		return p.placeOf(unresolved[0].Pos), errors.New(unresolved[0].Msg + moduleAdvice(unresolved[0].Pos, p.source))
	}
	if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range slices.Backward(failed.CallStack) {
			if frame.Pos.Filename() == p.path {
				return p.placeOf(frame.Pos), withRecursionAdvice(err)
			}
		}
	}
	if p.moves != nil {
		return p.placeOf(p.moves.Position()), err
	}
	return fault.Place{File: p.path}, err
}

// inWholeFile places a mistake that belongs to no one line.
func (p *program) inWholeFile(err error) error { return fault.At(fault.Place{File: p.path}, err) }

func (p *program) placeOf(at syntax.Position) fault.Place {
	return fault.Place{File: p.path, Line: int(at.Line), Column: int(at.Col)}
}

// brief writes a value for an error, cut if it is long.
func brief(v starlark.Value) string {
	const most = 80
	written := v.String()
	if len(written) > most {
		return strings.ToValidUTF8(written[:most], "") + "…"
	}
	return written
}

// checkWhole refuses a NUL with text after it. Starlark takes one for the end of the file,
// and would run what comes before it as if that were all the rules.
func checkWhole(name, source string) error {
	before, after, _ := strings.Cut(source, "\x00")
	if strings.Trim(after, "\x00 \t\n") == "" {
		return nil
	}
	place := fault.Place{File: name, Line: 1 + strings.Count(before, "\n")}
	return fault.At(place, fault.Invalid.Errorf("there is a NUL character in the text, so the file may be damaged"))
}
