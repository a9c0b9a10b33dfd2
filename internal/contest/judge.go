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
	"example.com/takeaway/internal/contest/founding"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// Judge answers the cases of one problem. It is not safe for concurrent use.
type Judge struct {
	*Problem
	Solver solve.Solver
	games  map[string]game.Game // those of earlier cases, by name
}

// Outcome is the answer to one case.
type Outcome struct {
	Text      string // with its last line end
	FirstWins bool   // if the case asks several questions, of the last
}

// GCPercent returns the setting for the collector that suits Run.
func (p *Problem) GCPercent() int {
	if p.tuned != nil {
		return founding.GCPercent
	}
	return 400 // each case is garbage once answered
}

// Run reads an input and writes its output. The caller flushes out.
func (p *Problem) Run(work *budget.Work, source io.Reader, out *bufio.Writer) error {
	if p.tuned != nil {
		return p.tuned.Run(source, out)
	}
	in := text.NewReader(source)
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

// Output returns the right output for the cases of an input.
func (j *Judge) Output(work *budget.Work, cases []Case) (output []byte, err error) {
	for i, c := range cases {
		outcome, err := j.Answer(work, c, i+1)
		if err != nil {
			return nil, err
		}
		output = append(output, outcome.Text...)
	}
	return output, nil
}

// Answer returns the output of a case, numbered from 1.
func (j *Judge) Answer(work *budget.Work, c Case, number int) (Outcome, error) {
	if j.Twist.Answer != nil {
		return j.Twist.Answer(work, j, c)
	}
	g, err := j.gameOf(c)
	if err != nil {
		return Outcome{}, err
	}
	lists := j.heapLists(c)
	a := caseAnswer{judge: j, work: work, game: g, number: number}
	if !j.Misere && !j.saysMove() && !j.Says("value") {
		a.referee, err = j.Solver.Referee(work, g, j.workload(lists))
	}
	for i := 0; err == nil && i < len(lists); i++ {
		err = a.addList(lists[i])
	}
	if err != nil {
		return Outcome{}, err
	}
	if j.Joined {
		a.output.WriteByte('\n')
	}
	return Outcome{Text: a.output.String(), FirstWins: a.last.FirstWins}, nil
}

// workload describes the questions of a case to the solver.
func (j *Judge) workload(lists [][]nat.Nat) solve.Workload {
	isList := func(field int) bool { return j.Fields[field].IsList() }
	// A set that comes as a list is unlikely to come again.
	load := solve.Workload{Dense: j.Each, OneOff: slices.ContainsFunc(j.Parameters, isList)}
	for _, heaps := range lists {
		load.Largest = max(load.Largest, nat.Tuple(heaps).Largest().Clamp())
		load.Sums = load.Sums || len(heaps) != 1
	}
	return load
}

// caseAnswer gathers the answers to the questions of one case.
type caseAnswer struct {
	judge   *Judge
	work    *budget.Work
	game    game.Game
	number  int
	referee solve.Referee // nil unless who wins is all that is asked

	output strings.Builder
	last   solve.Answer
}

func (a *caseAnswer) addList(heaps []nat.Nat) error {
	if !a.judge.Each {
		return a.addQuestion(heaps)
	}
	for heap := []nat.Nat{nat.One}; heap[0].AtMost(heaps[0]); heap[0] = heap[0].Inc() {
		if err := a.addQuestion(heap); err != nil {
			return err
		}
	}
	return nil
}

func (a *caseAnswer) addQuestion(heaps []nat.Nat) error {
	if a.referee != nil {
		firstWins, err := a.referee(heaps)
		a.addWinner(firstWins)
		return err
	}
	p, err := position(a.game, heaps)
	if err != nil {
		return err
	}
	counts := a.judge.Says("count")
	solved, err := a.judge.Solver.Solve(a.work, p, a.judge.options(counts))
	switch {
	case err != nil:
		return err
	case solved.Draw:
		return fault.Invalid.Errorf("%s is a draw, for which the problem has no answer", p.Brief())
	case counts && solved.PlaysCut:
		return fault.Undecided.Errorf("there are too many winning moves to count")
	case solved.Starts == nil:
		a.last = *solved
		a.writeLast()
	}
	for _, start := range solved.Starts {
		a.addWinner(start.FirstWins)
	}
	return nil
}

func (a *caseAnswer) addWinner(firstWins bool) {
	a.last.FirstWins = firstWins
	a.writeLast()
}

func (a *caseAnswer) writeLast() {
	a.output.WriteString(a.judge.render(&a.last, a.number, 0))
	if !a.judge.Joined {
		a.output.WriteByte('\n')
	}
}

func (j *Judge) options(allMoves bool) solve.Options {
	const mostMoves = 1 << 20
	return solve.Options{
		Misere:   j.Misere,
		Value:    j.Says("value"),
		All:      allMoves,
		NoMoves:  !j.saysMove(),
		MaxMoves: mostMoves,
	}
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
		var heaps []byte
		for _, heap := range a.Position.After(a.Plays[move])[0].Heaps() {
			heaps = append(heap.Append(heaps), ' ')
		}
		return strings.TrimSpace(string(heaps))
	})
}

// Explain solves the first so many questions of a case, with the reasoning.
func (j *Judge) Explain(work *budget.Work, c Case, most int) (answers []*solve.Answer, err error) {
	positions, err := j.Positions(c)
	if err != nil {
		return nil, err
	}
	for _, p := range positions[:min(len(positions), most)] {
		a, err := j.Solver.Solve(work, p, solve.Options{Misere: j.Misere, Explain: true})
		if err != nil {
			return nil, err
		}
		answers = append(answers, a)
	}
	return answers, nil
}
