package web

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"runtime/debug"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/pattern/guess"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/report"
)

const (
	workerArgument  = "__worker"
	workerMemory    = 256 << 20
	mostAnswerBytes = 16 << 20
	// rulesName is what a request calls the rules that it carries.
	rulesName = "rules.star"
)

// request is the body of any request. Each endpoint reads the fields that it needs.
type request struct {
	Position, Game, Rules, Move                       string
	From, To                                          number
	Misere, All, Explain, Value, Conjecture, Outcomes bool
}

// number may be a JSON number or a string.
type number string

func (n *number) UnmarshalJSON(text []byte) error {
	if string(text) != "null" {
		*n = number(bytes.Trim(text, `"`))
	}
	return nil
}

func decodeRequest(body []byte) (q request, err error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&q); err != nil || decoder.More() {
		err = cmp.Or(err, errors.New("more follows the object"))
		return q, fault.Invalid.Errorf("the body must be a JSON object of the documented fields: %w", err)
	}
	return q, nil
}

// job is one request in its worker.
type job struct {
	request
	parser notation.Parser
	solver solve.Solver
	out    *bufio.Writer
}

// endpoints return a result to encode, or nil if they have written their own.
var endpoints = map[string]func(*job, *budget.Work) (any, error){
	"solve": (*job).solve, "values": (*job).values, "losing": (*job).losing, "period": (*job).period, "guess": (*job).guess, "board": (*job).board,
}

// capped is an answer that may not outgrow the limit.
type capped struct{ data []byte }

func (c *capped) Write(p []byte) (int, error) {
	if len(c.data)+len(p) > mostAnswerBytes {
		return 0, fault.TooLarge.Errorf("the answer would be longer than %s", words.ByteSize(mostAnswerBytes))
	}
	c.data = append(c.data, p...)
	return len(p), nil
}

func work(name string, in io.Reader, out io.Writer) int {
	confine.LimitMemory(3 * workerMemory)
	debug.SetMemoryLimit(workerMemory)
	work := budget.Start(context.Background(), budget.Limits{Memory: workerMemory, Threads: 1})
	tell := func(err error) { _ = report.WriteJSON(out, report.NewFailure(err), true) } // the server may have left
	var answer capped
	j := job{out: bufio.NewWriter(&answer)}
	// No name opens a file: the only rules are those in the request.
	var custom game.Game
	j.parser.Open = func(path string) (_ game.Game, err error) {
		if path != rulesName || j.Rules == "" {
			return nil, fault.Invalid.Errorf("the server opens no files: send the text as \"rules\", and call the game %s", rulesName)
		}
		if custom == nil {
			custom, err = script.Host{Abort: func(err error) { tell(err); os.Exit(0) }}.Load(work, rulesName, j.Rules)
		}
		return custom, err
	}
	body, err := io.ReadAll(in)
	var result any
	if err == nil {
		j.request, err = decodeRequest(body)
	}
	if err == nil {
		result, err = endpoints[name](&j, work)
	}
	if err == nil && result != nil {
		err = report.WriteJSON(j.out, result, false)
	}
	if err = cmp.Or(j.out.Flush(), err); err != nil {
		tell(err)
	} else if _, err := out.Write(answer.data); err != nil {
		return 4
	}
	return 0
}

func (j *job) solve(work *budget.Work) (any, error) {
	position, err := j.parser.Position(j.Position)
	if err != nil {
		return nil, err
	}
	options := solve.Options{Misere: j.Misere, All: j.All, Explain: j.Explain, Value: j.Value}
	return report.Solve(work, &j.solver, position, report.Question{Options: options, Conjecture: j.Conjecture}, true)
}

func (j *job) list(write func(*report.Listing) error) (any, error) {
	game, err := j.parser.Game(j.Game)
	if err != nil {
		return nil, err
	}
	from, errFrom := nat.Parse(string(cmp.Or(j.From, "0")))
	to, errTo := nat.Parse(string(j.To))
	if err := cmp.Or(errFrom, errTo); err != nil {
		return nil, fault.BadNumberIn(`"from" and "to"`, err)
	}
	return nil, write(&report.Listing{Out: j.out, Solver: &j.solver, Game: game, Range: solve.Range{From: from, To: to}, Format: "json"})
}

func (j *job) values(work *budget.Work) (any, error) {
	return j.list(func(l *report.Listing) error { return l.Values(work) })
}

func (j *job) losing(work *budget.Work) (any, error) {
	return j.list(func(l *report.Listing) error { return l.Losing(work, j.Misere) })
}

func (j *job) period(work *budget.Work) (any, error) {
	game, err := j.parser.Game(j.Game)
	if err != nil {
		return nil, err
	}
	of := claim.SubjectOf(j.Outcomes, j.Misere)
	period, err := j.solver.Period(work, game, of)
	return report.NewPeriod(game, of, period), err
}

func (j *job) guess(work *budget.Work) (any, error) {
	game, err := j.parser.Game(j.Game)
	if err != nil {
		return nil, err
	}
	findings, err := guess.All(work, game, j.Misere)
	return report.NewGuess(game, j.Misere, findings), err
}
