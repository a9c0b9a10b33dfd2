package builtin

import (
	"iter"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// Span is the takes Lo to Hi, both included, where 1 ≤ Lo ≤ Hi.
type Span struct{ Lo, Hi nat.Nat }

// takeSet is the rules of take:SET. Its spans rise and do not touch.
type takeSet struct {
	name  string
	spans []Span
}

// Take returns the game in which a move takes an amount in any of the spans.
func Take(spans ...Span) game.Game {
	set := newTakeSet(spans)
	theory := theoryOf(set)
	if _, searched := theory.(*subtraction); searched && narrowTakes < set.largest().Clamp() {
		return &wide{takeSet: set}
	}
	return theory
}

// theoryOf returns the set's formula if it has one, and otherwise a search.
func theoryOf(set takeSet) heapTheory {
	if len(set.spans) == 1 {
		return span{set, set.spans[0]}
	}
	// A small set is searched all the same, for that states its rule best.
	if f, found := formulaOf(set); found && narrowTakes < set.largest().Clamp() {
		return f
	}
	return &subtraction{takeSet: set}
}

func (g takeSet) largest() nat.Nat { return g.spans[len(g.spans)-1].Hi }

func newTakeSet(spans []Span) takeSet {
	var set takeSet
	for _, s := range slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return a.Lo.Cmp(b.Lo) }) {
		if last := len(set.spans) - 1; last >= 0 && s.Lo.AtMost(set.spans[last].Hi.Inc()) {
			set.spans[last].Hi = nat.Max(set.spans[last].Hi, s.Hi)
		} else {
			set.spans = append(set.spans, s)
		}
	}
	name := []byte("take:")
	for _, s := range set.spans {
		if name = s.Lo.Append(name); s.Lo.Less(s.Hi) {
			name = s.Hi.Append(append(name, choose[byte](s.Lo.Inc().Equal(s.Hi), ',', '-')))
		}
		name = append(name, ',')
	}
	set.name = string(name[:len(name)-1])
	return set
}

var errThousands = fault.Invalid.Errorf("the set of take:SET: a comma separates takes, so write a thousand as 1000 or 1_000")

func parseTake(text string) (game.Game, error) {
	if text[0] >= 'a' && text[0] <= 'z' {
		return parseEndless(text)
	}
	text = strings.NewReplacer("..", "-", "–", "-").Replace(strings.Trim(text, "{}"))
	var spans []Span
	bits := 0
	items := strings.Split(text, ",")
	for i, item := range items {
		s, err := parseSpan(item)
		if err == nil && strings.Contains(item, "-") && s.Lo.Equal(s.Hi) && i+1 < len(items) && len(items[i+1]) == 3 && strings.Trim(items[i+1], "0123456789") == "" {
			err = errThousands // 1-1,500
		}
		if err != nil {
			return nil, err
		}
		if bits += s.Hi.BitLen(); bits > 4*nat.MaxDigits {
			return nil, fault.TooLarge.Errorf("the takes of a set may have about ten million digits in all")
		}
		spans = append(spans, s)
	}
	return Take(spans...), nil
}

func parseSpan(item string) (s Span, err error) {
	const place = "the set of take:SET"
	if len(item) == 3 && item[0] == '0' {
		return s, errThousands
	}
	lo, hi, isRange := strings.Cut(item, "-")
	if !isRange || lo == "" {
		lo, hi = item, item
	}
	if s.Lo, err = nat.Parse(lo); err == nil {
		s.Hi, err = nat.Parse(hi)
	}
	switch {
	case err != nil:
		return s, fault.BadNumberIn(place, err)
	case s.Lo.IsZero():
		return s, fault.Invalid.Errorf("%s: a take must be at least 1, or the game would never end", place)
	case s.Hi.Less(s.Lo):
		return s, fault.Invalid.Errorf("%s: the range %s runs backwards", place, nat.Quote(item))
	}
	return s, nil
}

func (g takeSet) Name() string    { return g.name }
func (takeSet) Shape() game.Shape { return game.Heaps }

func (g takeSet) Moves(s game.State) iter.Seq[game.Move] {
	return func(yield func(game.Move) bool) {
		for _, span := range g.spans {
			for move := range takings(s, 0, span.Lo, span.Hi) {
				if !yield(move) {
					return
				}
			}
		}
	}
}

func (g takeSet) Legal(s game.State, m game.Move) bool {
	return isTaking(s, m) && slices.ContainsFunc(g.spans, func(span Span) bool {
		return span.Lo.AtMost(m.Take) && m.Take.AtMost(span.Hi)
	})
}

// allOdd reports whether every take is odd. Each move then changes the heap's parity.
func (g takeSet) allOdd() bool {
	return !slices.ContainsFunc(g.spans, func(s Span) bool { return s.Lo.Less(s.Hi) || !s.Lo.Bit(0) })
}

// explainRule states a rule of the form "leave …" and why it is enough.
func (g takeSet) explainRule(rule string, misere bool) []string {
	steps := []string{
		"The rule: " + rule + ".",
		"No move leads from one such heap to another, and from every other heap that has a move, some move leads to one.",
	}
	if g.allOdd() && g.spans[0].Lo.Is(1) {
		steps = append(steps, "Every take is odd, so "+choose(misere, "even", "odd")+" heaps win whatever is played.")
	}
	return steps
}
