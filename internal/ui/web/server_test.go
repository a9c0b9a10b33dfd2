package web

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/ui/cli"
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

func post(ctx context.Context, url, body string, change func(*http.Request)) (int, string) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if change != nil {
		change(request)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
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
		if _, got := post(t.Context(), url+"/api/"+args[0], body, nil); got != want.String() {
			t.Errorf("%s: got %s", command, got)
		}
	}
}

func TestGuards(t *testing.T) {
	url := serve(t) + "/api/solve"
	const fine = `{"position": "nim 1"}`
	for name, c := range map[string]struct {
		body   string
		change func(*http.Request)
		want   int
	}{
		"foreign host":   {fine, func(r *http.Request) { r.Host = "other.example" }, 403},
		"foreign origin": {fine, func(r *http.Request) { r.Header.Set("Origin", "http://other.example") }, 403},
		"file":           {`{"position": ` + strconv.Quote(testkit.Path("examples/matches.star")+" 3") + `, "rules": "x"}`, nil, 400},
		"long request":   {strings.Repeat(" ", 1<<17), nil, 413},
		"large table":    {`{"position": "fibonacci 10^8", "value": true}`, nil, 422},
		"giant list":     {`{"position": "rules.star 3", "rules": "def moves(n):\n  return list(range(1000000000000))"}`, nil, 422},
		"afterwards":     {fine, nil, 200},
	} {
		if testing.Short() && name == "giant list" {
			continue // the race detector words a failed allocation in its own way
		}
		if status, text := post(t.Context(), url, c.body, c.change); status != c.want {
			t.Errorf("%s: %d %s", name, status, text)
		}
	}
}

func TestSmallRequestsAreAnsweredAmongHeavyOnes(t *testing.T) {
	if testing.Short() {
		t.Skip("this takes seconds")
	}
	url := serve(t)
	heavyCtx, leave := context.WithTimeout(t.Context(), 25*time.Second)
	defer leave()
	statuses := make(chan int, 100)
	var small sync.WaitGroup
	for range cap(statuses) {
		go func() {
			status, _ := post(heavyCtx, url+"/api/solve", `{"position": "rules.star 3", "rules": "def moves(n):\n  return [max(range(1000000000000))]"}`, nil)
			statuses <- status
		}()
		small.Go(func() {
			if status, text := post(t.Context(), url+"/api/solve", `{"position": "fibonacci 20"}`, nil); status != 200 {
				t.Errorf("a small request got %d %s", status, text)
			}
		})
	}
	small.Wait()
	if status := <-statuses; status != http.StatusTooManyRequests {
		t.Errorf("the first heavy request to end got %d", status)
	}
	// Once their clients leave, the heavy requests make room for another.
	leave()
	if status, text := post(t.Context(), url+"/api/values", `{"game": "grundy", "to": 1000000}`, nil); status != 200 {
		t.Errorf("got %d %.200s", status, text)
	}
}
