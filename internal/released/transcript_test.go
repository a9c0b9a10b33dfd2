package released

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/takeaway/internal/testkit"
	"example.com/takeaway/internal/ui/cli"
)

func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second as each command exits.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	takeaway := func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
	testscript.Main(m, map[string]func(){"takeaway": takeaway})
}

// run runs a line such as "judge a.toml < a.in" in a folder. It returns the output, and then any exit code.
func run(t *testing.T, program, folder, line string) string {
	t.Helper()
	args, input, hasInput := strings.Cut(line, " < ")
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), program, strings.Fields(args)...)
	cmd.Dir, cmd.Stderr = folder, &complaints
	if hasInput {
		cmd.Stdin = strings.NewReader(read(t, folder, input))
	}
	output, err := cmd.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	if failed {
		return fmt.Sprintf("%s%s%d\n", output, exitMark, exit.ExitCode())
	}
	if err != nil || complaints.Len() > 0 { // such as a warning that a file is damaged
		t.Fatalf("%s: %v\n%s", line, err, &complaints)
	}
	return string(output)
}

const exitMark = "# exit "

// unpromised are the fields of JSON that are wording for people, or a time.
var unpromised = []string{"reason", "text", "explanation", "proof", "rule", "range", "message", "microseconds"}

// microseconds is the last column but one of a survey's CSV.
var microseconds = regexp.MustCompile(`(?m),\d+,(proven|computed)$`)

// promised returns a command's output without what may change. JSON is put on one line.
func promised(output string) string {
	tree, exit, isJSON := decode(output)
	if !isJSON {
		return microseconds.ReplaceAllString(output, ",,$1")
	}
	dropUnpromised(tree)
	line, _ := json.Marshal(tree) // it has just been decoded
	return string(line) + "\n" + exit
}

func decode(output string) (tree any, exit string, isJSON bool) {
	printed, _, _ := strings.Cut(output, exitMark)
	err := json.Unmarshal([]byte(printed), &tree)
	return tree, output[len(printed):], err == nil
}

func dropUnpromised(tree any) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			dropUnpromised(item)
		}
	case map[string]any:
		for _, name := range unpromised {
			delete(tree, name)
		}
		for _, field := range tree {
			dropUnpromised(field)
		}
	}
}

// extends reports whether one tree of JSON is another, but for added fields,
// and for an answer that has since been proven.
func extends(got, want any) bool {
	switch want := want.(type) {
	case []any:
		items, holds := got.([]any)
		holds = holds && len(items) == len(want)
		for i := range want {
			holds = holds && extends(items[i], want[i])
		}
		return holds
	case map[string]any:
		fields, holds := got.(map[string]any)
		for name := range want {
			field, found := fields[name]
			holds = holds && found && (extends(field, want[name]) || name == "basis" && field == "proven")
		}
		return holds
	}
	return reflect.DeepEqual(got, want)
}

func agrees(got, want string) bool {
	gotTree, gotExit, _ := decode(got)
	wantTree, wantExit, isJSON := decode(want)
	isNowProven := wantExit == exitMark+"3\n" && gotExit == "" && extends(gotTree, map[string]any{"basis": "proven"})
	return got == want || isNowProven || isJSON && gotExit == wantExit && extends(gotTree, wantTree)
}

// exchange is a command of a transcript, and what the release printed for it.
type exchange struct{ line, output string }

func transcriptPath(folder string) string { return filepath.Join("testdata", folder, "transcript") }

func exchangesOf(t *testing.T, folder string) (exchanges []exchange) {
	for line := range strings.Lines(read(t, transcriptPath(folder))) {
		command, isCommand := strings.CutPrefix(line, "$ ")
		if isCommand {
			exchanges = append(exchanges, exchange{line: strings.TrimSpace(command)})
		} else {
			exchanges[len(exchanges)-1].output += line
		}
	}
	return exchanges
}

func record(t *testing.T, folder string) {
	var transcript strings.Builder
	copied := copyOf(t, folder)
	for _, e := range exchangesOf(t, folder) {
		fmt.Fprintf(&transcript, "$ %s\n%s", e.line, promised(run(t, *releasedCommand, copied, e.line)))
	}
	write(t, transcriptPath(folder), transcript.String())
}

// replay holds the command to a folder's transcript, and returns the copy in which it ran.
func replay(t *testing.T, folder string) (copied string) {
	t.Parallel()
	if *releasedCommand != "" {
		record(t, folder)
	}
	copied = copyOf(t, folder)
	for _, e := range exchangesOf(t, folder) {
		got := promised(run(t, testkit.Need(t, "takeaway"), copied, e.line))
		if !agrees(got, e.output) {
			t.Errorf("%s: %s\n got %swant %s", transcriptPath(folder), e.line, got, e.output)
		}
	}
	return copied
}
