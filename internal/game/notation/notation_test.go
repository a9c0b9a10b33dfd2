package notation

import (
	"errors"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/fault"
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

func TestPositions(t *testing.T) {
	for text, want := range accepted {
		if p, err := Parse(text); err != nil || p.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, p, err, want)
		}
	}
	for text, want := range refused {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) fails with %v, want %q", text, err, want)
		}
	}
}

func FuzzPosition(f *testing.F) {
	for _, seeds := range []map[string]string{accepted, refused} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			if !errors.Is(err, fault.Invalid) && !errors.Is(err, fault.TooLarge) {
				t.Fatalf("unclassified error %v", err)
			}
			return
		}
		if _, characters := p.Size(); characters > 10_000 {
			return
		}
		if again, err := Parse(p.String()); err != nil || again.String() != p.String() {
			t.Fatalf("%q was written as %q, which reads as %v, %v", text, p, again, err)
		}
	})
}
