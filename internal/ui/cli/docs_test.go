package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/takeaway/internal/testkit"
)

// Each command in a console block of the manual must print what follows it.
func TestTheManualsExamples(t *testing.T) {
	t.Chdir(testkit.Path("."))
	pages, _ := filepath.Glob("docs/*.md")
	examples := 0
	for _, page := range append(pages, "README.md") {
		for _, block := range strings.Split(strings.Join(testkit.Lines(t, page), "\n"), "```console")[1:] {
			block, _, _ = strings.Cut(block, "\n```")
			for _, example := range strings.Split(block, "\n$ ")[1:] {
				command, want, _ := strings.Cut(example, "\n")
				stdin := ""
				if echo, rest, piped := strings.Cut(command, " | "); piped {
					stdin, command = strings.TrimPrefix(echo, "echo ")+"\n", rest
				}
				var got, complaints strings.Builder
				Main(strings.Fields(command)[1:], strings.NewReader(stdin), &got, &complaints)
				got.WriteString(complaints.String())
				if examples++; strings.TrimSpace(got.String()) != strings.TrimSpace(want) {
					t.Errorf("%s: %s prints\n%s", page, command, got.String())
				}
			}
		}
	}
	if examples == 0 {
		t.Error("no examples were found")
	}
}
