package web

import (
	"net"
	"net/http"
	"strings"

	"example.com/takeaway/internal/base/fault"
)

// contentPolicy lets the page load its own files and call its own server, and nothing else.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guarded keeps other sites from using the server through a visitor's browser.
func guarded(handler http.Handler, ownHost string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		origin := r.Header.Get("Origin")
		isOwnOrigin := origin == "" || origin == "http://"+r.Host || origin == "https://"+r.Host
		if !isOwnHost(r.Host, ownHost) || !isOwnOrigin {
			failWith(w, http.StatusForbidden, fault.Invalid.Errorf("the request's Host or Origin is not this server's"))
			return
		}
		handler.ServeHTTP(w, r)
	})
}

// isOwnHost refuses a foreign name that has been pointed at this machine. An
// address cannot be so misused, and is how a classroom reaches the server.
func isOwnHost(header, ownHost string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	if strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, ownHost) {
		return true
	}
	onlyLocal := net.ParseIP(ownHost).IsLoopback() || ownHost == "localhost"
	ip := net.ParseIP(host)
	return ip != nil && (ip.IsLoopback() || !onlyLocal)
}
