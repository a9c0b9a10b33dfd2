package contest

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/engine/sieve"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/ui/report"
)

// Judge answers the cases of one problem. It is not safe for concurrent use.
type Judge struct {
	*Problem
	Solver solve.Solver
	games  map[string]game.Game
}

// Outcome is the answer to one case.
type Outcome struct {
	Text      string // with its last line end
	FirstWins bool   // if the case asks several questions, of the last
}

// IsTuned reports whether the problem has a loop of its own that keeps nothing.
func (p *Problem) IsTuned() bool { return p.tuned != nil }

// Run reads an input and writes its output. The caller flushes out.
func (p *Problem) Run(work *budget.Work, source io.Reader, out *bufio.Writer) error {
	in := text.NewReader(source)
	if p.tuned != nil {
		return p.tuned(in, out)
	}
	if p.Cases != One {
		in.BeforeWait = out.Flush
	}
	j, number := &Judge{Problem: p}, 0
	return p.Read(in, func(c Case) error {
		number++
		outcome, err := j.Answer(work, c, number)
		_, _ = out.WriteString(outcome.Text) // the next flush reports a failure
		return err
	})
}

// Answer returns the output of a case, numbered from 1.
func (j *Judge) Answer(work *budget.Work, c Case, number int) (o Outcome, err error) {
	if j.Twist.Answer != nil {
		return j.Twist.Answer(work, j, c)
	}
	game, err := j.GameOf(c)
	if err != nil {
		return o, err
	}
	var text strings.Builder
	say := func(a *solve.Answer) {
		if text.WriteString(j.render(a, number, 0)); !j.Joined {
			text.WriteByte('\n')
		}
		o.FirstWins = a.FirstWins
	}
	lists := j.heapLists(c)
	if game == builtin.Ring {
		for _, piles := range lists {
			for _, start := range builtin.SolveRing(piles, j.Misere) {
				say(&solve.Answer{FirstWins: start.FirstWins})
			}
		}
	} else if err := j.answerLists(work, game, lists, say); err != nil {
		return o, err
	}
	if j.Joined {
		text.WriteByte('\n')
	}
	o.Text = text.String()
	return o, nil
}

func (j *Judge) answerLists(work *budget.Work, rules game.Game, lists [][]nat.Nat, say func(*solve.Answer)) error {
	quick, err := j.quickValue(work, rules, lists)
	if err != nil {
		return err
	}
	var plain solve.Answer
	answer := func(heaps []nat.Nat) error {
		if quick != nil {
			var sum nat.Nat
			for _, heap := range heaps {
				value, err := quick(heap)
				if err != nil {
					return err
				}
				sum = sum.Xor(value)
			}
			plain.FirstWins = !sum.IsZero()
			say(&plain)
			return nil
		}
		p, err := position(rules, heaps)
		var a *solve.Answer
		if err == nil {
			a, err = j.Solver.Solve(work, p, j.options(j.Says("count")))
		}
		if err == nil && j.Says("count") && a.PlaysCut {
			err = fault.Undecided.Errorf("there are too many winning moves to count")
		}
		if err == nil {
			say(a)
		}
		return err
	}
	for _, heaps := range lists {
		if !j.Each {
			err = answer(heaps)
		}
		for heap := (game.State{nat.One}); j.Each && err == nil && heap[0].AtMost(heaps[0]); heap[0] = heap[0].Inc() {
			err = answer(heap)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// quickValue returns a way to value heaps with no wording and no moves, or nil if
// the question needs more. If every question is about one heap, it may give 1 for any win.
func (j *Judge) quickValue(work *budget.Work, rules game.Game, lists [][]nat.Nat) (func(nat.Nat) (nat.Nat, error), error) {
	if j.Misere || j.SaysMove() || j.Says("value") || rules.Shape() != game.Heaps {
		return nil, nil
	}
	last, alone := 0, true
	for _, heaps := range lists {
		for _, heap := range heaps {
			last = max(last, heap.Clamp())
		}
		alone = alone && len(heaps) == 1
	}
	// A set that comes with the case is used once, so a sieve beats a search for its period.
	if j.Rules == nil && last <= 1<<22 && slices.ContainsFunc(j.Parameters, func(field int) bool { return j.Fields[field].Length >= 0 }) {
		takes := builtin.TakesUpTo(rules, last)
		if alone {
			losing, err := sieve.Losing(work, takes, last)
			return func(heap nat.Nat) (nat.Nat, error) {
				if losing.Has(heap.Clamp()) {
					return nat.Zero, nil
				}
				return nat.One, nil
			}, err
		}
		values, err := sieve.Values(work, takes, last)
		return func(heap nat.Nat) (nat.Nat, error) { return nat.New(uint64(values[heap.Clamp()])), nil }, err
	}
	_, decides := rules.(game.Decider)
	if _, tabulates := rules.(game.Cacher); alone && decides && tabulates && !j.Each {
		return nil, nil // who wins one heap can cost far less than its value
	}
	valuer, state := j.Solver.Valuer(rules), make(game.State, 1)
	return func(heap nat.Nat) (nat.Nat, error) {
		state[0] = heap
		value, _, err := valuer.Value(work, state)
		return value, err
	}, nil
}

func (j *Judge) options(all bool) solve.Options {
	return solve.Options{Misere: j.Misere, Value: j.Says("value"), All: all, NoMoves: !j.SaysMove(), MaxMoves: 1 << 20}
}

// render fills in the answer for one of the winning moves.
func (j *Judge) render(a *solve.Answer, number, move int) string {
	template := j.Second
	if a.FirstWins {
		template = j.First
	}
	return fill(template, func(name string) string {
		switch {
		case name == "case":
			return strconv.Itoa(number)
		case name == "count":
			return strconv.Itoa(len(a.Plays))
		case name == "value":
			return a.Value.String()
		case len(a.Plays) == 0:
			return "0" // a misère win for want of a move
		case name == "take":
			return a.Plays[move].Take.String()
		case name == "heap":
			return strconv.Itoa(a.Plays[move].HeapInPart() + 1)
		}
		var text []byte
		part := a.Position.After(a.Plays[move])[0]
		for _, state := range part.States {
			if part.Game.Shape() == game.Limited {
				state = state[:1]
			}
			for _, n := range state {
				text = append(n.Append(text), ' ')
			}
		}
		return strings.TrimSpace(string(text))
	})
}

// Why says why the answer to a case is right.
func (j *Judge) Why(work *budget.Work, c Case) ([]string, error) {
	if j.Twist.Answer != nil {
		return []string{j.Title + " The nim values of the independent parts decide."}, nil
	}
	positions, err := j.Positions(c)
	var lines []string
	for _, p := range positions[:min(len(positions), 5)] {
		if len(p[0].States) == 0 {
			lines = append(lines, "There are no heaps, so there is no move.")
			continue
		}
		solved, err := report.Solve(work, &j.Solver, p, report.Question{Options: solve.Options{Misere: j.Misere, Explain: true}}, false)
		if err != nil {
			return nil, err
		}
		text := strings.Split(strings.TrimSpace(solved.Text()), "\n")
		lines = append(lines, text[:min(len(text), 30)]...)
	}
	return lines, err
}

// Output returns the right output for the cases of an input.
func (j *Judge) Output(work *budget.Work, cases []Case) (text []byte, err error) {
	for i, c := range cases {
		outcome, err := j.Answer(work, c, i+1)
		if err != nil {
			return nil, err
		}
		text = append(text, outcome.Text...)
	}
	return text, nil
}
