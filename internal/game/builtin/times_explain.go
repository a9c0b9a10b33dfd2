package builtin

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/fib"
	"example.com/takeaway/internal/game"
)

// timesStory is a decided heap of times:K, to be put into words. In misère
// play, heap is one less than the real heap.
type timesStory struct {
	*times
	heap     nat.Nat
	most     nat.Nat // that may be taken
	smallest nat.Nat // of the heap's terms
	opening  bool
	misere   bool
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

// terms writes the terms of the greedy sum, smallest first.
func (s timesStory) terms(yield func(string) bool) {
	const lastWrittenOut = 280 // F(280) has 59 digits
	if !s.ladder.K.IsTwo() {
		s.ladder.Terms(s.heap)(func(term nat.Nat) bool { return yield(term.Brief()) })
		return
	}
	fib.Zeckendorf(s.heap)(func(k int) bool {
		if k > lastWrittenOut {
			return yield(fmt.Sprintf("F(%d)", k))
		}
		return yield(fib.Number(k).String())
	})
}

// sum writes the greedy sum with up to most of its smallest terms.
func (s timesStory) sum(most int) (equation string, cut bool) {
	var terms []string
	for term := range s.terms {
		cut = len(terms) == most
		if cut {
			terms = append(terms, "…")
			break
		}
		terms = append(terms, term)
	}
	slices.Reverse(terms)
	return s.heap.Brief() + " = " + strings.Join(terms, " + "), cut
}

func (s timesStory) reason() (reason string) {
	switch {
	case s.heap.IsZero():
		return "the only move takes the last chip"
	case s.smallest.Equal(s.heap):
		reason = s.heap.Brief() + " is " + s.rungName()
	case s.heap.BitLen() > 64:
		reason = s.heap.Brief() + " = … + " + s.smallest.Brief() + " is not " + s.rungName()
	default:
		equation, _ := s.sum(words.MostListed)
		reason = equation + " is not " + s.rungName()
	}
	if !s.opening || s.misere {
		side := "above"
		if s.won() {
			side = "within"
		}
		reason += fmt.Sprintf("; its smallest term, %s, is %s the limit of %s",
			s.smallest.Brief(), side, s.most.Brief())
	}
	if s.misere {
		return "with the last chip set aside, " + reason
	}
	return reason
}

func addStep(e *game.Explanation, format string, args ...any) {
	e.Steps = append(e.Steps, fmt.Sprintf(format, args...))
}

func (s timesStory) explain() (e game.Explanation) {
	if s.misere {
		addStep(&e, "Whoever takes the last chip loses, so set it aside and play to take the last of the other %s.",
			s.heap.Brief())
	}
	if s.heap.IsZero() {
		return e
	}
	s.explainSum(&e)
	rest := s.heap.Sub(s.smallest)
	switch {
	case !s.won():
		addStep(&e, "The smallest term, %s, is out of reach: at most %s may be taken.",
			s.smallest.Brief(), s.most.Brief())
		addStep(&e, "Any smaller take leaves a heap whose smallest term the opponent may take, and that wins:")
		s.addReplies(&e)
	case rest.IsZero():
		addStep(&e, "The whole of %s is within the limit, so take it.", s.heap.Brief())
	default:
		addStep(&e, "Take the smallest term, %s. "+
			"The opponent may then take at most %s, and cannot reach the next term, %s.",
			s.smallest.Brief(), s.ladder.K.Times(s.smallest).Brief(), s.ladder.Smallest(rest).Brief())
		addStep(&e, "Whatever the opponent takes, the smallest term of what is left is within your limit. "+
			"Keep taking it, and you finish the heap.")
	}
	return e
}

func (s timesStory) explainSum(e *game.Explanation) {
	const termsShown, rungsShown = 100, 10
	equation, cut := s.sum(termsShown)
	e.Cut = cut
	if s.ladder.K.IsTwo() {
		addStep(e, "The Zeckendorf sum takes the largest Fibonacci number that fits, again and again: %s.", equation)
		addStep(e, "Each term is more than twice the next smaller one.")
		return
	}
	var rungs []nat.Nat
	for rung := range s.ladder.K.Rungs {
		if len(rungs) == rungsShown {
			break
		}
		rungs = append(rungs, rung)
	}
	addStep(e, "The losing openings are %s, … Take the largest that fits, again and again: %s.",
		nat.Join(rungs, ", "), equation)
	addStep(e, "Each term is more than %s times the next smaller one.", strings.TrimPrefix(s.name, "times:"))
}

// addReplies answers each try from a lost heap. A fatal try lets the opponent take
// all the rest: K·take ≥ heap − take. The smaller tries are quiet.
func (s timesStory) addReplies(e *game.Explanation) {
	k := s.ladder.K
	firstFatal := fib.Ratio{Num: k.Num.Add(k.Den), Den: k.Den}.Reaching(s.heap)
	lastQuiet := nat.Min(s.most, firstFatal.Dec())
	lastShown := nat.Min(lastQuiet, s.triesShown())
	s.addQuietReplies(e, lastShown)
	if lastShown.Less(lastQuiet) {
		e.Cut = true
		addStep(e, "  against take %s: take the smallest term of what is left", words.Range(lastShown.Inc(), lastQuiet))
	}
	if firstFatal.AtMost(s.most) {
		reply := "take all the rest"
		if s.misere {
			reply += " but the last chip"
		}
		addStep(e, "  against take %s: %s", words.Range(firstFatal, nat.Min(s.most, s.heap.Dec())), reply)
	}
	e.HasReplies = true
}

// triesShown is few where each reply costs a long computation.
func (s timesStory) triesShown() nat.Nat {
	if s.smallest.BitLen() > 10_000 {
		return nat.New(3)
	}
	return nat.New(60)
}

// addQuietReplies groups the tries by their answer. A try breaks only the smallest
// term, so the answer is the smallest term of what is left of that.
func (s timesStory) addQuietReplies(e *game.Explanation, lastTry nat.Nat) {
	var replies []nat.Nat
	var tries [][]nat.Nat // for each reply
	for take := range between(nat.One, lastTry) {
		reply := s.ladder.Smallest(s.smallest.Sub(take))
		i := slices.IndexFunc(replies, reply.Equal)
		if i < 0 {
			i = len(replies)
			replies, tries = append(replies, reply), append(tries, nil)
		}
		tries[i] = append(tries[i], take)
	}
	for i, reply := range replies {
		for takes := range slices.Chunk(tries[i], words.MostListed) {
			addStep(e, "  against take %s: take %s", words.Alternatives(takes), reply.Brief())
		}
	}
}
