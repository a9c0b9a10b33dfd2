// Package web serves the page and its JSON API.
package web

import (
	"embed"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"time"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/console"
	"example.com/takeaway/internal/ui/report"
)

//go:embed page
var page embed.FS

const mostRequestBytes = 64 << 10

// Main runs the server, or one of its workers, and returns an exit code.
func Main(args []string) int {
	if len(args) == 2 && args[0] == workerArgument {
		return confine.Host(os.Stderr, func(io.Writer) int { return runWorker(args[1], os.Stdin, os.Stdout) })
	}
	flags := flag.NewFlagSet("takeaway-web", flag.ExitOnError)
	address := flags.String("addr", "127.0.0.1:8080", "where to listen, as `HOST:PORT`")
	_ = flags.Parse(args) // it exits on an error
	host, _, err := net.SplitHostPort(*address)
	if err != nil || flags.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "takeaway-web: give only --addr HOST:PORT, such as 127.0.0.1:8080")
		return console.ExitCode(fault.Invalid)
	}
	err = listenAndServe(*address, host)
	fmt.Fprintf(os.Stderr, "takeaway-web: %v (--addr chooses another address)\n", err)
	return console.ExitCode(fault.System)
}

func listenAndServe(address, host string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	fmt.Printf("Serving on http://%s/\n", listener.Addr())
	server := &http.Server{
		Handler:        newHandler(host),
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   2 * time.Minute,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
	}
	return server.Serve(listener)
}

func newHandler(ownHost string) http.Handler {
	files, _ := fs.Sub(page, "page") // the folder is embedded
	lanes := newLanes()
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /api/games", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = report.WriteJSON(w, builtin.List(), false) // the client may have left
	})
	for name := range endpoints {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { answer(w, r, name, lanes) })
	}
	return guarded(mux, ownHost)
}

func answer(w http.ResponseWriter, r *http.Request, name string, lanes *lanes) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostRequestBytes))
	if err != nil {
		fail(w, fault.TooLarge.Errorf("a request may have up to %s", words.ByteSize(mostRequestBytes)))
		return
	}
	q, err := decodeRequest(body)
	if err != nil {
		fail(w, err)
		return
	}
	output, err := lanes.run(r.Context(), name, q, body)
	if err != nil {
		fail(w, err)
		return
	}
	status := http.StatusOK
	var failed report.Failure
	if json.Unmarshal(output, &failed) == nil && failed.Error.Kind != "" {
		status = statusOf(failed.Error.Kind)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(output) // the client may have left
}
