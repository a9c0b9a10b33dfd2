package judge

import (
	"io"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"example.com/takeaway/internal/ui/cli"
	"example.com/takeaway/internal/ui/console"
)

// program is the Main of takeaway or of takeaway-judge.
type program func(args []string, stdin io.Reader, stdout, stderr io.Writer) int

type ending struct {
	code           int
	stdout, stderr string
}

func endingOf(main program, stdin io.Reader, args ...string) ending {
	var stdout, stderr strings.Builder
	code := main(args, stdin, &stdout, &stderr)
	return ending{code, stdout.String(), stderr.String()}
}

// inputs holds some for each problem, by the exit code that they get.
var inputs = map[string]map[int][]string{
	"fibonacci-nim": {
		0: {
			"", "0\n", "2\n3\n4\n5\n1000\n0\n", "8 9", "\ufeff13\r\n14\r\n0\r\n", "4 0 nonsense",
			"1e3 10^30 354224848179261915075 0", strings.Repeat("89 90\n", 30_000),
		},
		2: {"4 x 0", "4\n-3\n", "1.5", "10^99999999", strings.Repeat("4\n", 50_000) + "four"},
	},
	"ring-of-piles": {
		0: {"3\n2 1 3\n", "1 1", "4\r\n1 1 1 1\r\n", "2 10^30 1", "30000 " + strings.Repeat("1 2 1 ", 10_000)},
		2: {"", "0", "x", "3\n5 5\n", "3\n5 0 5\n", "2\n5 x\n", "2\n5 5 5\n"},
	},
}

func TestItAnswersAsTakeawayJudgeDoes(t *testing.T) {
	for name, problem := range map[string]string{
		"fibonacci-nim": "fibonacci-nim",
		"joj-1063":      "fibonacci-nim",
		"ring-of-piles": "ring-of-piles",
		"Ring-Of-Piles": "ring-of-piles",
	} {
		for code, some := range inputs[problem] {
			for _, input := range some {
				got := endingOf(Main, strings.NewReader(input), name)
				want := endingOf(cli.Main, strings.NewReader(input), "judge", name)
				if got != want || got.code != code {
					t.Errorf("%s on %.40q: exit %d, %.40q, %q\nwant exit %d, as takeaway's %d, %.40q, %q",
						name, input, got.code, got.stdout, got.stderr, code, want.code, want.stdout, want.stderr)
				}
			}
		}
	}
}

func TestAFailedReadEndsBothAlike(t *testing.T) {
	failing := func() io.Reader { return io.MultiReader(strings.NewReader("3 5 "), iotest.ErrReader(syscall.EIO)) }
	for problem := range inputs {
		got, want := endingOf(Main, failing(), problem), endingOf(cli.Main, failing(), "judge", problem)
		if got != want || got.code != 4 {
			t.Errorf("%s: got %#v, want %#v", problem, got, want)
		}
	}
}

func TestUsage(t *testing.T) {
	const nameOne = "takeaway: name one problem, fibonacci-nim or ring-of-piles, and give its input on standard input\n"
	const another = `takeaway: takeaway-judge answers fibonacci-nim or ring-of-piles, not "hdu-2516": ` +
		"`takeaway judge` has the other problems\n"
	for line, want := range map[string]ending{
		"--help":                  {stdout: usage},
		"fibonacci-nim -h":        {stdout: usage},
		"--version":               {stdout: "takeaway-judge version " + console.Version() + "\n"},
		"":                        {code: 2, stderr: nameOne},
		"fibonacci-nim input.txt": {code: 2, stderr: nameOne},
		"hdu-2516":                {code: 2, stderr: another},
	} {
		got := endingOf(Main, strings.NewReader("4 0"), strings.Fields(line)...)
		if got != want {
			t.Errorf("%q: got %#v, want %#v", line, got, want)
		}
	}
}
