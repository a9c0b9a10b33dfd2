package builtin

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
)

// timesStory is a decided heap of times:K, to be put into words. In misère
// play, heap is one less than the real heap.
type timesStory struct {
	*times
	heap, most, smallest nat.Nat
	opening, misere      bool
}

func (s timesStory) won() bool { return !s.heap.IsZero() && s.smallest.AtMost(s.most) }

// rungName is what one term of the sum is called.
func (s timesStory) rungName() string {
	switch {
	case s.ladder.K.IsTwo():
		return "a Fibonacci number"
	case s.ladder.K.BelowTwo():
		return "a power of two"
	}
	return "a term of Schwenk's sequence"
}

// sum writes the greedy sum with up to most of its smallest terms.
func (s timesStory) sum(most int) (text string, cut bool) {
	var terms []string
	add := func(term string) bool {
		cut = len(terms) == most
		terms = append(terms, choose(cut, "…", term))
		return !cut
	}
	if s.ladder.K.IsTwo() {
		fib.Zeckendorf(s.heap)(func(k int) bool {
			if k > 280 {
				return add(fmt.Sprintf("F(%d)", k))
			}
			return add(fib.Number(k).String())
		})
	} else {
		s.ladder.Terms(s.heap)(func(term nat.Nat) bool { return add(term.Brief()) })
	}
	slices.Reverse(terms)
	return s.heap.Brief() + " = " + strings.Join(terms, " + "), cut
}

func (s timesStory) reason() string {
	if s.heap.IsZero() {
		return "the only move takes the last chip"
	}
	var text string
	switch {
	case s.smallest.Equal(s.heap):
		text = s.heap.Brief() + " is " + s.rungName()
	case s.heap.BitLen() > 64:
		text = s.heap.Brief() + " = … + " + s.smallest.Brief() + " is not " + s.rungName()
	default:
		text, _ = s.sum(mostListed)
		text += " is not " + s.rungName()
	}
	if !s.opening || s.misere {
		text += fmt.Sprintf("; its smallest term, %s, is %s the limit of %s", s.smallest.Brief(), choose(s.won(), "within", "above"), s.most.Brief())
	}
	return choose(s.misere, "with the last chip set aside, ", "") + text
}

func (s timesStory) explain() (game.Explanation, error) {
	var e game.Explanation
	say := func(format string, args ...any) { e.Steps = append(e.Steps, fmt.Sprintf(format, args...)) }
	if s.misere {
		say("Whoever takes the last chip loses, so set it aside and play to take the last of the other %s.", s.heap.Brief())
	}
	if s.heap.IsZero() {
		return e, nil
	}
	var sum string
	sum, e.Truncated = s.sum(100)
	if s.ladder.K.IsTwo() {
		say("The Zeckendorf sum takes the largest Fibonacci number that fits, again and again: %s.", sum)
		say("Each term is more than twice the next smaller one.")
	} else {
		say("The losing openings are %s, … Take the largest that fits, again and again: %s.", s.firstRungs(), sum)
		say("Each term is more than %s times the next smaller one.", strings.TrimPrefix(s.name, "times:"))
	}
	rest := s.heap.Sub(s.smallest)
	switch {
	case !s.won():
		say("The smallest term, %s, is out of reach: at most %s may be taken.", s.smallest.Brief(), s.most.Brief())
		say("Any smaller take leaves a heap whose smallest term the opponent may take, and that wins:")
		s.addReplies(&e)
	case rest.IsZero():
		say("The whole of %s is within the limit, so take it.", s.heap.Brief())
	default:
		say("Take the smallest term, %s. The opponent may then take at most %s, and cannot reach the next term, %s.",
			s.smallest.Brief(), s.ladder.K.Times(s.smallest).Brief(), s.ladder.Smallest(rest).Brief())
		say("Whatever the opponent takes, the smallest term of what is left is within your limit. Keep taking it, and you finish the heap.")
	}
	return e, nil
}

func (s timesStory) firstRungs() string {
	var rungs []nat.Nat
	for rung := range s.ladder.K.Rungs {
		if rungs = append(rungs, rung); len(rungs) == 10 {
			break
		}
	}
	return nat.Join(rungs, ", ")
}

// addReplies answers each try from a lost heap, grouped by the answer. A try
// breaks only the smallest term, so the answer is the smallest term of its rest.
func (s timesStory) addReplies(e *game.Explanation) {
	// From this take on, K·take ≥ heap − take.
	k := s.ladder.K
	fatal := fib.Ratio{Num: k.Num.Add(k.Den), Den: k.Den}.Reaching(s.heap)
	lastQuiet := nat.Min(s.most, fatal.Dec())
	lastTried := nat.Min(lastQuiet, nat.FromInt(choose(s.smallest.BitLen() > 10_000, 3, 60)))
	var replies []nat.Nat
	tries := map[string][]nat.Nat{}
	for take := range between(nat.One, lastTried) {
		reply := s.ladder.Smallest(s.smallest.Sub(take))
		if tries[reply.String()] == nil {
			replies = append(replies, reply)
		}
		tries[reply.String()] = append(tries[reply.String()], take)
	}
	for _, reply := range replies {
		takes := tries[reply.String()]
		for chunk := range slices.Chunk(takes, mostListed) {
			e.Steps = append(e.Steps, fmt.Sprintf("  against take %s: take %s", orList(chunk), reply.Brief()))
		}
	}
	if lastTried.Less(lastQuiet) {
		e.Truncated = true
		e.Steps = append(e.Steps, fmt.Sprintf("  against take %s: take the smallest term of what is left", rangeText(lastTried.Inc(), lastQuiet)))
	}
	if fatal.AtMost(s.most) {
		e.Steps = append(e.Steps, fmt.Sprintf("  against take %s: take all the rest%s", rangeText(fatal, nat.Min(s.most, s.heap.Dec())), choose(s.misere, " but the last chip", "")))
	}
	e.HasReplies = true
}
