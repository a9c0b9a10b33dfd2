package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/takeaway/internal/testkit"
)

// example is a command of the manual, with what it should print.
type example struct{ command, stdin, want string }

// examplesIn returns the commands in the console blocks of a page. One may get its input from echo.
func examplesIn(t *testing.T, page string) (examples []example) {
	t.Helper()
	text := strings.Join(testkit.Lines(t, page), "\n")
	for _, block := range strings.Split(text, "```console")[1:] {
		block, _, _ = strings.Cut(block, "\n```")
		for _, shown := range strings.Split(block, "\n$ ")[1:] {
			var e example
			e.command, e.want, _ = strings.Cut(shown, "\n")
			echo, command, piped := strings.Cut(e.command, " | ")
			if piped {
				e.command, e.stdin = command, strings.TrimPrefix(echo, "echo ")+"\n"
			}
			examples = append(examples, e)
		}
	}
	return examples
}

func TestTheManualsExamples(t *testing.T) {
	t.Chdir(testkit.Path("."))
	pages, _ := filepath.Glob("docs/*.md") // the pattern is valid
	tried := 0
	for _, page := range append(pages, "README.md") {
		for _, e := range examplesIn(t, page) {
			var stdout, stderr strings.Builder
			Main(strings.Fields(e.command)[1:], strings.NewReader(e.stdin), &stdout, &stderr)
			got := stdout.String() + stderr.String()
			if strings.TrimSpace(got) != strings.TrimSpace(e.want) {
				t.Errorf("%s: %s prints\n%s", page, e.command, got)
			}
			tried++
		}
	}
	if tried == 0 {
		t.Error("no examples were found")
	}
}
