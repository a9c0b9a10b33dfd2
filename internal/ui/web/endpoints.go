package web

import (
	"cmp"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/ui/report"
)

// endpoints write their answers as JSON.
var endpoints = map[string]func(*job) error{
	"solve":  (*job).solve,
	"values": (*job).values,
	"losing": (*job).losing,
	"period": (*job).period,
	"guess":  (*job).guess,
	"prove":  (*job).prove,
	"board":  (*job).board,
}

func (j *job) solve() error {
	position, err := j.parser.Position(j.Position)
	if err != nil {
		return err
	}
	options := solve.Options{
		Misere:     j.Misere,
		Conjecture: j.Conjecture,
		All:        j.All,
		Explain:    j.Explain,
		Value:      j.Value,
		Length:     j.Length,
	}
	a, err := j.solver.Solve(j.work, position, options)
	if err != nil {
		return err
	}
	return j.write(report.NewSolved(a, true))
}

func (j *job) listing() (*report.Listing, error) {
	g, err := j.parser.Game(j.Game)
	if err != nil {
		return nil, err
	}
	from, badFrom := nat.Parse(string(cmp.Or(j.From, "0")))
	to, badTo := nat.Parse(string(j.To))
	if err := cmp.Or(badFrom, badTo); err != nil {
		return nil, fault.BadNumberIn(`"from" and "to"`, err)
	}
	heaps := solve.Range{From: from, To: to}
	if j.From == "" {
		heaps = solve.HeapsUpTo(j.work, g, to)
	}
	return &report.Listing{Out: j.out, Solver: &j.solver, Game: g, Range: heaps, Format: "json", Advice: advice}, nil
}

func (j *job) values() error {
	listing, err := j.listing()
	if err != nil {
		return err
	}
	return listing.Values(j.work)
}

func (j *job) losing() error {
	listing, err := j.listing()
	if err != nil {
		return err
	}
	return listing.Losing(j.work, j.Misere)
}

func (j *job) period() error {
	g, err := j.parser.Game(j.Game)
	if err != nil {
		return err
	}
	of := claim.SubjectOf(j.Outcomes, j.Misere)
	proven, err := j.solver.Period(j.work, g, of)
	if err != nil {
		return err
	}
	return j.write(report.NewPeriod(g, of, proven))
}

func (j *job) guess() error {
	g, err := j.parser.Game(j.Game)
	if err != nil {
		return err
	}
	findings, err := j.solver.Guess(j.work, g, j.Misere)
	if err != nil {
		return err
	}
	return j.write(report.NewGuess(g, j.Misere, findings))
}

func (j *job) prove() error {
	g, err := j.parser.Game(j.Game)
	if err != nil {
		return err
	}
	rules, err := script.Host{Abort: j.abort}.ForProof(j.work, g, int(j.Heaps))
	if err != nil {
		return err
	}
	if j.Values && j.Misere {
		return solve.ErrMisereValues
	}
	proven, err := j.solver.Prove(j.work, rules, claim.SubjectOf(!j.Values, j.Misere), int(j.Heaps))
	if err != nil {
		return err
	}
	answer := report.NewProof(g.Name(), proven)
	if answer.File, err = proven.Marshal(g.Name(), proven.Whole()); err != nil {
		return err
	}
	return j.write(answer)
}
