package notation

import (
	"errors"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game"
)

var accepted = map[string]string{
	"FIBONACCI 1_000":      "fibonacci 1000",
	"times:2.50 11/4":      "times:5/2 11/4",
	"take:7,3,1,3 1e2":     "take:1,3,7 100",
	"take:1, 3, 7 10":      "take:1,3,7 10",
	"take:1,3 ,7 10":       "take:1,3,7 10",
	"take:{1..3,4} 10^2+7": "take:1-4 107",
	"nim 3,4, 5 , 6":       "nim 3 4 5 6",
	"nim 1,100,20":         "nim 1 100 20",
	"nim\u00a0１２\u30003":   "nim 12 3",
	"nim 1 + ordered 2 0":  "nim 1 + ordered 2 0",
}

var refused = map[string]string{
	"":                "give a position",
	"nim":             "no heaps",
	"nim 1,000":       "one heap or several",
	"nim 12,345":      "one heap or several",
	"nim 1,,2":        "2nd heap",
	"nim 3 x":         "2nd heap",
	"nim -3":          "negative",
	"nim 3/2":         "has a limit",
	"nim 1 +":         "2nd part is empty",
	"nim 1 nim 2":     "join games with a +",
	"nim none":        "1st heap",
	"fibonacci 5/1/1": "limit of the 1st heap",
	"wythoff 1 2 3":   "exactly 2 heaps",
	"own.star 3":      "no files are opened",
	"nim -":           "standard input",
	"nmi 3":           `did you mean "nim"`,
	"taek:1-3 3":      `did you mean "take:1-3"`,
	"take 3":          "take:SET",
	"take:0,1 3":      "at least 1",
	"take:3-1 3":      "backwards",
	"take:1,000 3":    "thousand",
	"take:1-1,500 3":  "thousand",
	"times:1/2 3":     "at least 1",
	"times:1/0 3":     "at least 1",
	"fibonacci 5/":    "limit of the 1st heap",
	"nim 10^10000000": "ten million digits",
}

func TestPositionsAreRead(t *testing.T) {
	for typed, want := range accepted {
		p, err := Parse(typed)
		if err != nil || p.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", typed, p, err, want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for typed, want := range refused {
		_, err := Parse(typed)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) fails with %v, want %q", typed, err, want)
		}
	}
}

func TestHeapsComeFromStandardInputOnce(t *testing.T) {
	withInput := func(input string) *Parser { return &Parser{Stdin: text.NewReader(strings.NewReader(input))} }
	p, err := withInput("2 3\n1e2 5/1\n").Position("fibonacci 1 - 9")
	if err != nil || p.String() != "fibonacci 1 2 3 100 5/1 9" {
		t.Errorf("got %v, %v", p, err)
	}
	_, err = withInput("2 3\n4 x\n").Position("nim -")
	if fault.PlaceOf(err).Line != 2 {
		t.Errorf("a bad heap on line 2: got %v", err)
	}
	_, err = withInput("2").Position("nim - + nim -")
	if !errors.Is(err, fault.Invalid) {
		t.Errorf("two hyphens: got %v", err)
	}
}

func TestRulesAreOpenedBeforeInputIsRead(t *testing.T) {
	input := strings.NewReader("1 2")
	errOpen := errors.New("not yet")
	parser := Parser{Stdin: text.NewReader(input), Open: func(string) (game.Game, error) { return nil, errOpen }}
	_, err := parser.Position("nim - + own.star 3")
	if !errors.Is(err, errOpen) || input.Len() < 3 {
		t.Errorf("got %v, with %d bytes unread", err, input.Len())
	}
}

func TestWhatOnlyAUsersGameAllows(t *testing.T) {
	parser := Parser{Open: func(path string) (game.Game, error) {
		return game.FromOptions(path, game.Limited, 0, nil), nil
	}}
	for _, args := range [][]string{{"my rules.STAR", "3"}, {"own.star", "none"}, {"own.star 1/2/3 4"}} {
		p, err := parser.Position(args...)
		if err != nil || p.String() != strings.Join(args, " ") {
			t.Errorf("%q: got %v, %v", args, p, err)
		}
	}
}

func FuzzPosition(f *testing.F) {
	for _, seeds := range []map[string]string{accepted, refused} {
		for typed := range seeds {
			f.Add(typed)
		}
	}
	f.Fuzz(func(t *testing.T, typed string) {
		p, err := Parse(typed)
		if err != nil {
			if !errors.Is(err, fault.Invalid) && !errors.Is(err, fault.TooLarge) {
				t.Fatalf("unclassified error %v", err)
			}
			return
		}
		_, characters := p.Size()
		if characters > 10_000 {
			return
		}
		again, err := Parse(p.String())
		if err != nil || again.String() != p.String() {
			t.Fatalf("%q was written as %q, which reads as %v, %v", typed, p, again, err)
		}
	})
}
