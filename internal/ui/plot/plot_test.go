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

func chartOf(t *testing.T, name string, last int) *Chart {
	t.Helper()
	g, err := builtin.Parse(name)
	testkit.Check(t, err)
	c, err := Draw(testkit.Work(t), g, last, Picture, false)
	testkit.Check(t, err)
	return c
}

func TestCellsShowTheGame(t *testing.T) {
	for _, want := range []struct {
		game string
		x, y int
		ink  uint8
	}{
		{"wythoff", 3, 5, blue},
		{"wythoff", 5, 3, blue},
		{"wythoff", 4, 5, blank},
		{"fibonacci", 11, 2, orange},
		{"fibonacci", 11, 3, pale},
		{"kayles", 5, 4, orange},
		{"kayles", 72, 4, blue},
		{"kayles", 72, 3, blank},
	} {
		c := chartOf(t, want.game, 100)
		fromTop := c.rows - 1 - want.y
		if c.cells[fromTop*c.columns+want.x] != want.ink {
			t.Errorf("%+v is not so", want)
		}
	}
}

func TestFilesAreSmallAndWellFormed(t *testing.T) {
	c := chartOf(t, "kayles", 300_000)
	c.title = "<b>&"
	svgFile, pngFile := c.SVG(), c.PNG()

	var parsed struct {
		Title string `xml:"title"`
	}
	err := xml.Unmarshal(svgFile, &parsed)
	if err != nil || parsed.Title != c.title {
		t.Errorf("the SVG has title %q (error: %v)", parsed.Title, err)
	}
	if !strings.Contains(string(svgFile), "proven period 12 from heap 71") {
		t.Error("the SVG does not give the period")
	}
	_, err = png.Decode(bytes.NewReader(pngFile))
	testkit.Check(t, err)
	if len(pngFile)+len(svgFile) > 100_000 {
		t.Errorf("the PNG has %d bytes, and the SVG %d", len(pngFile), len(svgFile))
	}
}
