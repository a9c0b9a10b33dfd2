package web

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"runtime/debug"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/console"
	"example.com/takeaway/internal/ui/report"
)

const (
	workerArgument  = "__worker"
	workerMemory    = 256 << 20
	mostAnswerBytes = 16 << 20
	// rulesName is what a request calls the rules that it carries.
	rulesName = "rules.star"
)

// job is one request in its worker.
type job struct {
	request
	work   *budget.Work
	parser notation.Parser
	solver solve.Solver
	out    *bufio.Writer

	abort  func(error)
	opened map[string]game.Game // the request's rules, by name and parameters
}

// cappedAnswer is an answer that may not outgrow the limit.
type cappedAnswer struct{ data []byte }

func (c *cappedAnswer) Write(p []byte) (int, error) {
	if len(c.data)+len(p) > mostAnswerBytes {
		return 0, fault.TooLarge.Errorf("the answer would be longer than %s", words.ByteSize(mostAnswerBytes))
	}
	c.data = append(c.data, p...)
	return len(p), nil
}

// runWorker reads one request, and writes either its whole answer or its failure.
func runWorker(endpoint string, in io.Reader, out io.Writer) int {
	confine.LimitMemory(3 * workerMemory)
	debug.SetMemoryLimit(workerMemory)
	var answer cappedAnswer
	j := &job{
		work:   budget.Start(context.Background(), budget.Limits{Memory: workerMemory, Threads: 1}),
		opened: map[string]game.Game{},
		out:    bufio.NewWriter(&answer),
		abort: func(err error) {
			writeFailure(out, err)
			confine.Exit(0)
		},
	}
	j.parser.Open = j.openRules
	err := j.run(endpoint, in)
	if err := cmp.Or(j.out.Flush(), err); err != nil {
		writeFailure(out, err)
		return 0
	}
	if _, err := out.Write(answer.data); err != nil {
		return console.ExitCode(fault.System)
	}
	return 0
}

func (j *job) run(endpoint string, in io.Reader) error {
	body, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	j.request, err = decodeRequest(body)
	if err != nil {
		return err
	}
	return endpoints[endpoint](j)
}

// openRules opens no file: the only rules are those in the request.
func (j *job) openRules(name string) (game.Game, error) {
	if path, _ := notation.SplitRulesName(name); path != rulesName || j.Rules == "" {
		return nil, fault.Invalid.Errorf(
			`the server opens no files: send the text as "rules", and call the game %s`, rulesName)
	}
	if g, isOpen := j.opened[name]; isOpen {
		return g, nil
	}
	g, err := script.Host{Abort: j.abort}.Load(j.work, name, j.Rules)
	if err == nil {
		j.opened[name] = g
	}
	return g, err
}

func (j *job) write(result any) error { return report.WriteJSON(j.out, result, false) }
