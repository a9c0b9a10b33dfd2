package shell

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/takeaway/internal/testkit"
)

func TestOnlyWordsThatNeedItAreQuoted(t *testing.T) {
	got := Join("./run", "take:1,3-5", "", "a b", "it's", "2^20", "x=1")
	want := `./run take:1,3-5 '' 'a b' 'it'\''s' '2^20' 'x=1'`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAShellReadsTheWordsBack(t *testing.T) {
	sh := testkit.Need(t, "sh")
	characters := []rune("a1-+,: \t\n'\"\\$`*?[]{}()~#&|;<>=!é")
	random := rand.New(rand.NewPCG(8, 8))
	words := make([]string, 300)
	for i := range words {
		for range random.IntN(6) {
			words[i] += string(characters[random.IntN(len(characters))])
		}
	}
	command := exec.Command(sh, "-c", `printf '%s\0' `+Join(words...))
	command.Dir = t.TempDir()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00")
	if !slices.Equal(got, words) {
		t.Errorf("got %q, want %q", got, words)
	}
}
