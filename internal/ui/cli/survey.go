package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/survey"
	"example.com/takeaway/internal/sys/confine"
)

func (a *app) surveyCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "survey",
		Short: "Run a whole family of games, here or on a Slurm cluster",
		Example: `  takeaway survey run octal:2 --to 2^16 --dir octal
  takeaway survey status --dir octal
  takeaway survey report --dir octal --sort period --top 10`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	open := func() (*survey.Survey, error) {
		if dir == "" {
			return nil, errNoDir
		}
		return survey.Open(dir)
	}
	cmd.PersistentFlags().StringVar(&dir, "dir", "", "the `DIR` that holds the results (required)")
	cmd.AddCommand(a.surveyRunCommand(&dir), a.surveyReportCommand(open), &cobra.Command{
		Use: "status --dir DIR", Short: "Show how far a survey has come", Example: "  takeaway survey status --dir octal", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			s, err := open()
			if err != nil {
				return err
			}
			return a.printStatus(s)
		},
	})
	return cmd
}

var (
	errNoDir = fault.Invalid.Errorf("name the survey's folder with --dir")
	// errSurveyHasRules has Main start again confined, since the command line does not show a list's files of rules.
	errSurveyHasRules = errors.New("the survey has a file of rules")
)

// rulesOpener opens files of rules for any goroutine, in a confined process.
func (a *app) rulesOpener(work *budget.Work) func(path string) (game.Game, error) {
	var opening sync.Mutex
	parser := a.parser(work)
	return func(path string) (game.Game, error) {
		if !confine.Inside() {
			return nil, errSurveyHasRules
		}
		opening.Lock()
		defer opening.Unlock()
		return parser.Open(path)
	}
}

func (a *app) printStatus(s *survey.Survey) error {
	status, err := s.Status()
	if err != nil {
		return err
	}
	return a.print(status)
}

// sbatchFlags are passed on to sbatch under the same names.
var sbatchFlags = []string{"partition", "account", "time", "mem", "cpus-per-task"}

func (a *app) surveyRunCommand(dir *string) *cobra.Command {
	var last countFlag
	var shard string
	var slurm bool
	tasks := countFlag(100)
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
	cmd.Flags().Var(&last, "to", "the last heap of a game that shows no period (required)")
	cmd.Flags().StringVar(&shard, "shard", "1/1", "do only share `I/N` of the games, counting from 1")
	cmd.Flags().BoolVar(&slurm, "slurm", false, "submit the work to Slurm")
	cmd.Flags().Var(&tasks, "tasks", "with --slurm, the number of shards")
	for _, name := range sbatchFlags {
		cmd.Flags().String(name, "", "with --slurm, passed on to sbatch")
	}
	return a.longWork(cmd, func(work *budget.Work, args []string) (err error) {
		run, job := survey.Run{Last: int(last)}, survey.Submission{Last: int(last), Tasks: int(tasks)}
		for _, name := range sbatchFlags {
			if cmd.Flags().Changed(name) {
				job.Sbatch = append(job.Sbatch, "--"+name+"="+cmd.Flag(name).Value.String())
			}
		}
		_, badShard := fmt.Sscanf(shard+"\n", "%d/%d\n", &run.Shard.Index, &run.Shard.Count)
		switch {
		case *dir == "":
			return errNoDir
		case last == 0 || last > 1e10:
			return fault.Invalid.Errorf("say how far to go with --to, such as --to 2^20; the most is 10^10")
		case badShard != nil || run.Shard.Index < 1 || run.Shard.Index > run.Shard.Count || run.Shard.Count > 1e9 || slurm && run.Shard.Count > 1:
			return fault.Invalid.Errorf("--shard is I/N with I from 1 to N, and does not go with --slurm")
		case !slurm && (job.Sbatch != nil || cmd.Flags().Changed("tasks")):
			return fault.Invalid.Errorf("--tasks and the options of sbatch go with --slurm")
		case len(args) == 0:
			run.Survey, err = survey.Open(*dir)
		default:
			run.Survey, err = survey.Create(*dir, args[0], a.rulesOpener(work))
			if info, _ := os.Stat(args[0]); errors.Is(err, errSurveyHasRules) && info != nil && !info.Mode().IsRegular() {
				return fault.Invalid.Errorf("%s: a list that names files of rules is read twice, so it cannot be a pipe: save it first", args[0])
			}
		}
		if err == nil {
			err = run.SetBudget(run.Last)
		}
		if err != nil {
			return err
		}
		if slurm {
			return a.submit(work, run.Survey, job)
		}
		return a.runSurvey(work, run)
	})
}

func (a *app) runSurvey(work *budget.Work, run survey.Run) error {
	ctx, stop := signal.NotifyContext(work.Context(), stopSignals...)
	work = budget.Start(ctx, work.Limits)
	defer stop()
	run.Open = a.rulesOpener(work)
	if err := run.Do(work); err != nil {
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
	text := "Submitted job arrays: " + strings.Join(ids, " ") + "\n"
	if len(ids) == 0 {
		text = "Nothing is unfinished.\n"
	}
	return a.say(map[string]any{"jobs": append([]string{}, ids...)}, text)
}

func (a *app) surveyReportCommand(open func() (*survey.Survey, error)) *cobra.Command {
	var r survey.Report
	format, sort := choiceFlag{"markdown", survey.Formats}, choiceFlag{choices: survey.Columns[:len(survey.Columns)-1]}
	cmd := &cobra.Command{
		Use: "report --dir DIR", Short: "Tabulate what a survey has found", Args: cobra.NoArgs,
		Example: "  takeaway survey report --dir sets --sort period --top 10\n  takeaway survey report --dir octal --format csv > octal.csv",
	}
	format.addTo(cmd, "format", "the kind of table")
	sort.addTo(cmd, "sort", "sort by this column, with the largest number first")
	cmd.Flags().BoolVar(&r.Reverse, "reverse", false, "with --sort, the other way round")
	cmd.Flags().Var((*countFlag)(&r.Top), "top", "list only so many games")
	return a.longWork(cmd, func(work *budget.Work, _ []string) error {
		s, err := open()
		if err != nil {
			return err
		}
		if r.Reverse && sort.value == "" {
			return fault.Invalid.Errorf("--reverse goes with --sort")
		}
		if r.Format, r.Sort = format.value, sort.value; a.json {
			r.Format = "json"
		}
		return s.Write(work, a.out, r)
	})
}
