package plot

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"strings"
	"testing"

	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/testkit"
)

func chart(t *testing.T, name string, last int) *Chart {
	game, _ := builtin.Parse(name)
	c, err := Draw(testkit.Work(t), game, last, Picture, false)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestCellsShowTheGame(t *testing.T) {
	for _, c := range []struct {
		game string
		x, y int
		ink  uint8
	}{{"wythoff", 3, 5, blue}, {"wythoff", 5, 3, blue}, {"wythoff", 4, 5, blank}, {"fibonacci", 11, 2, orange}, {"fibonacci", 11, 3, pale},
		{"kayles", 5, 4, orange}, {"kayles", 72, 4, blue}, {"kayles", 72, 3, blank}} {
		if got := chart(t, c.game, 100); got.cells[(got.rows-1-c.y)*got.columns+c.x] != c.ink {
			t.Errorf("%+v is not so", c)
		}
	}
}

func TestFilesAreSmallAndWellFormed(t *testing.T) {
	c := chart(t, "kayles", 300_000)
	c.title = "<b>&"
	var parsed struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal(c.SVG(), &parsed); err != nil || parsed.Title != c.title || !strings.Contains(string(c.SVG()), "proven period 12 from heap 71") {
		t.Errorf("the SVG has title %q (error: %v)", parsed.Title, err)
	}
	if _, err := png.Decode(bytes.NewReader(c.PNG())); err != nil || len(c.PNG())+len(c.SVG()) > 100_000 {
		t.Errorf("%d and %d bytes (error: %v)", len(c.PNG()), len(c.SVG()), err)
	}
}
