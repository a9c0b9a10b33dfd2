// Package web serves the page and its JSON API.
package web

import (
	"embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/ui/report"
)

//go:embed page
var page embed.FS

const mostRequestBytes = 64 << 10

// Main runs the server, or one of its workers, and returns an exit code.
func Main(args []string) int {
	if len(args) == 2 && args[0] == workerArgument {
		return work(args[1], os.Stdin, os.Stdout)
	}
	flags := flag.NewFlagSet("takeaway-web", flag.ExitOnError)
	address := flags.String("addr", "127.0.0.1:8080", "where to listen, as `HOST:PORT`")
	_ = flags.Parse(args) // it exits on an error
	host, _, err := net.SplitHostPort(*address)
	if err != nil || flags.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "takeaway-web: give only --addr HOST:PORT, such as 127.0.0.1:8080")
		return 2
	}
	listener, err := net.Listen("tcp", *address)
	if err == nil {
		fmt.Printf("Serving on http://%s/\n", listener.Addr())
		server := &http.Server{Handler: newHandler(host), ReadTimeout: 10 * time.Second, WriteTimeout: 2 * time.Minute, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10}
		err = server.Serve(listener)
	}
	fmt.Fprintf(os.Stderr, "takeaway-web: %v (--addr chooses another address)\n", err)
	return 4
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
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		if origin := r.Header.Get("Origin"); !isOwnHost(r.Host, ownHost) || origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host {
			fail(w, http.StatusForbidden, fault.Invalid.Errorf("the request's Host or Origin is not this server's"))
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// isOwnHost refuses a foreign name that has been pointed at this machine. An
// address cannot be so misused, and is how a classroom reaches the server.
func isOwnHost(header, ownHost string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	ip, own := net.ParseIP(host), net.ParseIP(ownHost)
	onlyLocal := own.IsLoopback() || ownHost == "localhost"
	return ip != nil && (ip.IsLoopback() || !onlyLocal) || strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, ownHost)
}

func fail(w http.ResponseWriter, status int, err error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = report.WriteJSON(w, report.NewFailure(err), true) // the client may have left
}

func answer(w http.ResponseWriter, r *http.Request, name string, lanes *lanes) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostRequestBytes))
	if err != nil {
		fail(w, http.StatusRequestEntityTooLarge, fault.TooLarge.Errorf("a request may have up to %s", words.ByteSize(mostRequestBytes)))
		return
	}
	q, err := decodeRequest(body)
	var output []byte
	if err == nil {
		output, err = lanes.run(r.Context(), name, q, body)
	}
	var failed report.Failure
	if err == nil && json.Unmarshal(output, &failed) == nil && failed.Error.Kind != "" {
		err = failed.Error.Kind.Errorf("%s", failed.Error.Message)
	}
	switch {
	case errors.Is(err, errBusy):
		w.Header().Set("Retry-After", "5")
		fail(w, http.StatusTooManyRequests, err)
	case err != nil:
		fail(w, map[fault.Kind]int{fault.Invalid: 400, fault.TooLarge: 413, fault.Undecided: 422, fault.System: 500}[fault.KindOf(err)], err)
	default:
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(output) // the client may have left
	}
}
