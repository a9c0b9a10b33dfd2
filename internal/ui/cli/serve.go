package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/console"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) serveCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the web page and its JSON API",
		Example: "  takeaway serve\n  takeaway serve --addr 0.0.0.0:8080",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.serve(address) },
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "where to listen, as `HOST:PORT`")
	return cmd
}

// serve runs the server, which is a program of its own so that net/http slows no other command's start.
func (a *app) serve(address string) error {
	program, err := findServer()
	if err != nil {
		return err
	}
	server := exec.Command(program, "--addr", address)
	server.Stdout, server.Stderr = a.Stdout(), a.Stderr
	confine.DieWithParent(server)
	err = server.Run()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case !failed:
		return err
	case exit.ExitCode() == console.ExitCode(fault.Invalid):
		return report.Reported{Err: fault.Invalid}
	}
	return report.Reported{Err: fault.System}
}

func findServer() (string, error) {
	const name = "takeaway-web"
	self, _ := os.Executable() // without it, the PATH may still have the server
	for _, path := range []string{filepath.Join(filepath.Dir(self), name), name} {
		if program, err := exec.LookPath(path); err == nil {
			return program, nil
		}
	}
	return "", fault.System.Errorf(
		"%s is neither beside takeaway nor on the PATH: `go install ./cmd/...` installs both", name)
}
