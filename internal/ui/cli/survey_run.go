package cli

import (
	"fmt"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game/notation"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/survey"
	"example.com/takeaway/internal/sys/confine"
)

// sbatchFlags are passed on to sbatch under the same names.
var sbatchFlags = []string{"partition", "account", "time", "mem", "cpus-per-task"}

// runFlags say how far a survey goes, and where.
type runFlags struct {
	last, tasks countFlag
	shard       string
	slurm       bool
}

func (a *app) surveyRunCommand(dir *surveyDir) *cobra.Command {
	f := runFlags{tasks: 100}
	cmd := &cobra.Command{
		Use:   "run FAMILY --to N --dir DIR",
		Short: "Start a survey, or go on with one",
		Long: `Start a survey, or go on with one; FAMILY may then be left out.

  octal:3       every code .abc and 4.ab
  subsets:20    every subtraction set within 1..20
  subsets:40:3  those of three takes within 1..40
  times:2-10    times:K for each whole K
  FILE          a game on each line`,
		Example: `  takeaway survey run subsets:16 --to 1e6 --dir sets
  takeaway survey run octal:3 --to 2^24 --dir octal --slurm --time 4:00:00`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().Var(&f.last, "to", "the last heap of a game that shows no period (required)")
	cmd.Flags().StringVar(&f.shard, "shard", "1/1", "do only share `I/N` of the games, counting from 1")
	cmd.Flags().BoolVar(&f.slurm, "slurm", false, "submit the work to Slurm")
	cmd.Flags().Var(&f.tasks, "tasks", "with --slurm, the number of shards")
	for _, name := range sbatchFlags {
		cmd.Flags().String(name, "", "with --slurm, passed on to sbatch")
	}
	return a.longWork(cmd, func(work *budget.Work, args []string) error {
		if dir.path == "" {
			return errNoDir
		}
		run, job, err := f.parse(cmd)
		if err != nil {
			return err
		}
		run.Open = a.opener(work)
		run.Survey, err = openOrCreate(dir.path, args, run.Open)
		if err != nil {
			return err
		}
		if err := run.SetBudget(run.Last); err != nil {
			return err
		}
		if f.slurm {
			return a.submit(work, run.Survey, job)
		}
		return a.runSurvey(work, run)
	})
}

// parse returns the work to do here, and the same as a job for Slurm.
func (f runFlags) parse(cmd *cobra.Command) (run survey.Run, job survey.Submission, err error) {
	const mostShards = 1e9
	run = survey.Run{Last: int(f.last)}
	job = survey.Submission{Last: int(f.last), Tasks: int(f.tasks)}
	for _, name := range sbatchFlags {
		if cmd.Flags().Changed(name) {
			job.Sbatch = append(job.Sbatch, "--"+name+"="+cmd.Flag(name).Value.String())
		}
	}
	shard := &run.Shard
	_, unreadable := fmt.Sscanf(f.shard+"\n", "%d/%d\n", &shard.Index, &shard.Count)
	isShard := unreadable == nil && shard.Index >= 1 && shard.Index <= shard.Count && shard.Count <= mostShards
	switch {
	case f.last == 0 || f.last > solve.MaxValues:
		err = fault.Invalid.Errorf("say how far to go with --to, such as --to 2^20; the most is 10^10")
	case !isShard || f.slurm && shard.Count > 1:
		err = fault.Invalid.Errorf("--shard is I/N with I from 1 to N, and does not go with --slurm")
	case !f.slurm && (job.Sbatch != nil || cmd.Flags().Changed("tasks")):
		err = fault.Invalid.Errorf("--tasks and the options of sbatch go with --slurm")
	}
	return run, job, err
}

func openOrCreate(dir string, family []string, open notation.Opener) (*survey.Survey, error) {
	if len(family) == 0 {
		return survey.Open(dir)
	}
	if err := confineIfPipe(family[0]); err != nil {
		return nil, err
	}
	return survey.Create(dir, family[0], open)
}

func (a *app) runSurvey(work *budget.Work, run survey.Run) error {
	ctx, stop := signal.NotifyContext(work.Context(), stopSignals...)
	defer stop()
	if err := run.Do(budget.Start(ctx, work.Limits)); err != nil {
		return err
	}
	return a.printStatus(run.Survey)
}

func (a *app) submit(work *budget.Work, s *survey.Survey, job survey.Submission) error {
	if a.limits.memory > 0 {
		job.Flags = []string{"--memory", a.limits.memory.String()}
	}
	confine.Release() // sbatch passes the environment and the limits on to the tasks
	ids, err := s.Submit(work, job)
	if err != nil {
		return err
	}
	if len(ids) == 0 {
		return a.printEither(fields{"jobs": []string{}}, "Nothing is unfinished.\n")
	}
	return a.printEither(fields{"jobs": ids}, "Submitted job arrays: "+strings.Join(ids, " ")+"\n")
}
