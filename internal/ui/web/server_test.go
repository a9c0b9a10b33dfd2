package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/ui/cli"
	"example.com/takeaway/internal/ui/report"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == workerArgument {
		os.Exit(Main(os.Args[1:]))
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

func serve(t *testing.T) string {
	server := httptest.NewServer(newHandler("127.0.0.1"))
	t.Cleanup(server.Close)
	return server.URL
}

type reply struct {
	status int // 0 if the request failed
	body   string
}

func post(ctx context.Context, url, body string, changes ...func(*http.Request)) reply {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	for _, change := range changes {
		change(request)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	return reply{response.StatusCode, string(text)}
}

// withRules returns a request that has some fields, and rules whose function has one line.
func withRules(fields, line string) string {
	return fmt.Sprintf(`{%s, "rules": %q}`, fields, "def moves(p):\n  "+line)
}

func TestTheAPIPrintsWhatTheCommandDoes(t *testing.T) {
	url := serve(t)
	for command, body := range map[string]string{
		"solve nim 3 4 --all --explain": `{"position": "nim 3 4", "all": true, "explain": true}`,
		"values kayles --to 9":          `{"game": "kayles", "to": 9}`,
		"losing wythoff --to 9":         `{"game": "wythoff", "to": "9"}`,
		"period take:1,4 --misere":      `{"game": "take:1,4", "misere": true}`,
		"solve nim x":                   `{"position": "nim x"}`,
	} {
		var want strings.Builder
		args := strings.Fields(command + " --json")
		cli.Main(args, nil, &want, io.Discard)
		got := post(t.Context(), url+"/api/"+args[0], body)
		if got.body != want.String() {
			t.Errorf("%s: got %s", command, got.body)
		}
	}
}

// flagOfTheCommand is no help to a visitor.
var flagOfTheCommand = regexp.MustCompile(`(^|\W)--[a-z]`)

func TestPastedRulesAreReadAsAFileIs(t *testing.T) {
	body := `{"position": "rules.star 1", "rules": "\ufeffdef moves(n):\r\n\u00a0\u00a0return [0] if n else []"}`
	got := post(t.Context(), serve(t)+"/api/solve", body)
	if got.status != http.StatusOK || !strings.Contains(got.body, `"winner": "first"`) {
		t.Errorf("got %d, %s", got.status, got.body)
	}
}

func TestTheAPIHasDrawsParametersAndLengths(t *testing.T) {
	url := serve(t)
	const rules = `"rules": "loopy = True\nK = param('K', 1)\ndef moves(n):\n  return [n % 9 + 1, n - K][:n]"`
	for request, want := range map[[2]string]string{
		{"solve", `"position": "rules.star:K=2 2", "length": true`}: `"length": 1`,
		{"solve", `"position": "rules.star:K=0 5"`}:                 `"winner": "draw"`,
		{"board", `"position": "rules.star:K=0 5"`}:                 `"choice"`,
	} {
		got := post(t.Context(), url+"/api/"+request[0], "{"+request[1]+", "+rules+"}")
		if !strings.Contains(got.body, want) {
			t.Errorf("%v: got %s", request, got.body)
		}
	}
}

func TestTheAPIProves(t *testing.T) {
	got := post(t.Context(), serve(t)+"/api/prove", `{"game": "nim", "heaps": 3, "misere": true}`)
	var answer struct{ Rule string }
	testkit.Check(t, json.Unmarshal([]byte(got.body), &answer))
	if !strings.Contains(answer.Rule, "XOR") || !strings.Contains(got.body, `"takeaway proof 1"`) {
		t.Errorf("got %v", got)
	}
}

func TestEveryRemedyIsWorded(t *testing.T) {
	for _, remedy := range fault.Remedies() {
		if advice[remedy] == "" || flagOfTheCommand.MatchString(advice[remedy]) {
			t.Errorf("%s is worded %q", remedy, advice[remedy])
		}
	}
}

// The page branches on these fields, and never on a message.
func TestErrorsAreData(t *testing.T) {
	const pairs, position, heaps = "a, b = p; return []", `"position": "rules.star 15"`, `"game": "rules.star", "to": 9`
	url := serve(t)
	for _, c := range []struct {
		endpoint, body      string
		status, heaps, line int
		remedy              fault.Remedy
	}{
		{endpoint: "board", body: withRules(position, pairs), status: 400, heaps: 2},
		{endpoint: "solve", body: `{"position": "nim 1 + euclid 1 2 3"}`, status: 400, heaps: 2},
		{endpoint: "values", body: withRules(heaps, "a, b, c = p"), status: 400, heaps: 3, remedy: fault.ListLosing},
		{endpoint: "solve", body: withRules(position, "return [q]"), status: 400, line: 2},
		{endpoint: "values", body: withRules(heaps, "return [] if p < 5 else 1 // 0"), status: 400, line: 2},
		{endpoint: "solve", body: `{"position": "chess 1"}`, status: 400, remedy: fault.SeeGames},
		{endpoint: "solve", body: `{"position": "nim"}`, status: 400, remedy: fault.GiveHeaps},
		{endpoint: "period", body: `{"game": "ring"}`, status: 400, remedy: fault.SolveStarts},
		{endpoint: "values", body: `{"game": "nim", "to": "1e11"}`, status: 413, remedy: fault.NarrowRange},
		{endpoint: "solve", body: `{"position": "take:primes 1e9"}`, status: 422, remedy: fault.RaiseReach},
		{endpoint: "values", body: `{"game": "fibonacci", "to": "1e8"}`, status: 422, remedy: fault.RaiseMemory},
		{endpoint: "period", body: withRules(`"game": "rules.star"`, "return [] * isqrt(p)"),
			status: 422, remedy: fault.TryGuess},
		{endpoint: "prove", body: withRules(`"game": "rules.star"`, "return [0] * isqrt(p)"), status: 422, line: 2},
		{endpoint: "prove", body: `{"game": "staircase"}`, status: 422, remedy: fault.CountHeaps},
	} {
		got := post(t.Context(), url+"/api/"+c.endpoint, c.body)
		var failure report.Failure
		testkit.Check(t, json.Unmarshal([]byte(got.body), &failure))
		e := failure.Error
		if got.status != c.status || e.Heaps != c.heaps || e.Line != c.line || e.Remedy != c.remedy {
			t.Errorf("%s: got %v", c.body, got)
		}
		if flagOfTheCommand.MatchString(e.Message) || !strings.HasSuffix(e.Message, advice[c.remedy]) {
			t.Errorf("%s: the message is %q", c.body, e.Message)
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	url := serve(t) + "/api/solve"
	for name, change := range map[string]func(*http.Request){
		"host":   func(r *http.Request) { r.Host = "other.example" },
		"origin": func(r *http.Request) { r.Header.Set("Origin", "http://other.example") },
	} {
		got := post(t.Context(), url, `{"position": "nim 1"}`, change)
		if got.status != http.StatusForbidden {
			t.Errorf("a foreign %s: got %v", name, got)
		}
	}
}

func TestTheServerOutlivesWhatItRefuses(t *testing.T) {
	url := serve(t) + "/api/solve"
	for _, c := range []struct {
		name, body string
		want       int
	}{
		{"file", fmt.Sprintf(`{"position": %q, "rules": "x"}`, testkit.Path("examples/matches.star")+" 3"), 400},
		{"long request", strings.Repeat(" ", 1<<17), 413},
		{"large table", `{"position": "fibonacci 10^8", "value": true}`, 422},
		{"giant list", withRules(`"position": "rules.star 3"`, "return list(range(1000000000000))"), 422},
		{"afterwards", `{"position": "nim 1"}`, 200},
	} {
		if testing.Short() && c.name == "giant list" {
			continue // the race detector words a failed allocation in its own way
		}
		got := post(t.Context(), url, c.body)
		if got.status != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestSmallRequestsAreAnsweredAmongHeavyOnes(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes seconds")
	}
	url := serve(t)
	heavy := withRules(`"position": "rules.star 3"`, "return [max(range(1000000000000))]")
	heavyCtx, leave := context.WithTimeout(t.Context(), 25*time.Second)
	defer leave()
	heavyReplies := make(chan reply, 100)
	var small sync.WaitGroup
	for range cap(heavyReplies) {
		go func() { heavyReplies <- post(heavyCtx, url+"/api/solve", heavy) }()
		small.Go(func() {
			got := post(t.Context(), url+"/api/solve", `{"position": "fibonacci 20"}`)
			if got.status != http.StatusOK {
				t.Errorf("a small request got %v", got)
			}
		})
	}
	small.Wait()
	first := <-heavyReplies
	if first.status != http.StatusTooManyRequests {
		t.Errorf("the first heavy request to end got %v", first)
	}
	// Once their clients leave, the heavy requests make room for another.
	leave()
	later := post(t.Context(), url+"/api/values", `{"game": "grundy", "to": 1000000}`)
	if later.status != http.StatusOK {
		t.Errorf("got %d %.200s", later.status, later.body)
	}
}
