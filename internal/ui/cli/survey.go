package cli

import (
	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/survey"
)

// surveyDir is the folder that every survey command is about.
type surveyDir struct{ path string }

var errNoDir = fault.Invalid.Errorf("name the survey's folder with --dir")

func (d *surveyDir) open() (*survey.Survey, error) {
	if d.path == "" {
		return nil, errNoDir
	}
	return survey.Open(d.path)
}

func (a *app) surveyCommand() *cobra.Command {
	dir := &surveyDir{}
	cmd := &cobra.Command{
		Use:   "survey",
		Short: "Run a whole family of games, here or on a Slurm cluster",
		Example: `  takeaway survey run octal:2 --to 2^16 --dir octal
  takeaway survey status --dir octal
  takeaway survey report --dir octal --sort period --top 10`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().StringVar(&dir.path, "dir", "", "the `DIR` that holds the results (required)")
	cmd.AddCommand(a.surveyRunCommand(dir), a.surveyReportCommand(dir), a.surveyStatusCommand(dir))
	return cmd
}

func (a *app) surveyStatusCommand(dir *surveyDir) *cobra.Command {
	return &cobra.Command{
		Use:     "status --dir DIR",
		Short:   "Show how far a survey has come",
		Example: "  takeaway survey status --dir octal",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			s, err := dir.open()
			if err != nil {
				return err
			}
			return a.printStatus(s)
		},
	}
}

func (a *app) printStatus(s *survey.Survey) error {
	status, err := s.Status()
	if err != nil {
		return err
	}
	return a.print(status)
}

func (a *app) surveyReportCommand(dir *surveyDir) *cobra.Command {
	var r survey.Report
	format := choiceFlag{"markdown", survey.Formats}
	column := choiceFlag{choices: survey.Columns[:len(survey.Columns)-1]}
	cmd := &cobra.Command{
		Use:   "report --dir DIR",
		Short: "Tabulate what a survey has found",
		Example: `  takeaway survey report --dir sets --sort period --top 10
  takeaway survey report --dir octal --format csv > octal.csv`,
		Args: cobra.NoArgs,
	}
	format.addTo(cmd, "format", "the kind of table")
	column.addTo(cmd, "sort", "sort by this column, with the largest number first")
	cmd.Flags().BoolVar(&r.Reverse, "reverse", false, "with --sort, the other way round")
	cmd.Flags().Var((*countFlag)(&r.Top), "top", "list only so many games")
	return a.longWork(cmd, func(work *budget.Work, _ []string) error {
		s, err := dir.open()
		if err != nil {
			return err
		}
		if r.Reverse && column.value == "" {
			return fault.Invalid.Errorf("--reverse goes with --sort")
		}
		r.Format, r.Sort = format.value, column.value
		if a.json {
			r.Format = "json"
		}
		return s.Write(work, a.Out, r)
	})
}
