package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game/script"
	"example.com/takeaway/internal/prove/proof"
	"example.com/takeaway/internal/solve"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/console"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "verify FILE",
		Short:   "Check a proof file from nothing but its contents",
		Example: "  takeaway verify wythoff.json",
		Args:    cobra.ExactArgs(1),
	}
	return a.longWork(cmd, func(work *budget.Work, args []string) error { return a.verify(work, args[0]) })
}

func (a *app) verify(work *budget.Work, path string) error {
	if err := confine.Require(); err != nil { // a proof holds rules
		return err
	}
	holdToMemory(work.Memory)
	confine.Suspect(path)
	contents, err := text.ReadFile(path, proof.MostFileBytes)
	if err != nil {
		return err
	}
	checked, file, err := proof.Verify(work, contents, script.Host{Abort: a.abort}.Load)
	if errors.Is(err, fault.Rejected) {
		return a.reject(cmp.Or(file.Game, path), fault.Rejected.Errorf("%s: the proof is wrong: %w", path, err))
	}
	if err != nil {
		return fault.At(fault.Place{File: path}, err)
	}
	proven, err := solve.State(work, checked, checked.Of) // the file's own words are not trusted
	if err != nil {
		return err
	}
	answer := report.NewProof(cmp.Or(file.Game, path), proven)
	answer.Valid = true
	return a.print(answer)
}

func (a *app) reject(name string, cause error) error {
	if !a.json {
		return cause
	}
	verdict := struct {
		Valid bool   `json:"valid"`
		Game  string `json:"game"`
		report.Failure
	}{false, name, report.NewFailure(cause, console.Advice)}
	return cmp.Or(report.WriteJSON(a.Out, verdict, false), error(report.Reported{Err: cause}))
}
