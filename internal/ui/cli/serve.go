package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) serveCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the web page and its JSON API",
		Example: "  takeaway serve\n  takeaway serve --addr 0.0.0.0:8080",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			// The server is a second program, so that net/http does not weigh on judge.
			self, _ := os.Executable()
			program, err := exec.LookPath(filepath.Join(filepath.Dir(self), "takeaway-web"))
			if err != nil {
				if program, err = exec.LookPath("takeaway-web"); err != nil {
					return fault.System.Errorf("takeaway-web is neither beside takeaway nor on the PATH: `go install ./cmd/...` installs both")
				}
			}
			server := exec.Command(program, "--addr", address)
			server.Stdout, server.Stderr = a.stdout.to, a.stderr
			confine.DieWithParent(server)
			err = server.Run()
			if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() == 2 {
				return report.Reported{Err: fault.Invalid}
			} else if failed {
				return report.Reported{Err: fault.System}
			}
			return err
		},
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "where to listen, as `HOST:PORT`")
	return cmd
}
