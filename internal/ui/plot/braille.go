package plot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Braille character is the blank one plus a bit for each of its dots.
const (
	blankBraille         = '\u2800'
	dotsAcross, dotsDown = 2, 4
)

// dotBits gives the bit of each dot, by its row and then its column.
var dotBits = [dotsDown][dotsAcross]rune{
	{0x01, 0x08},
	{0x02, 0x10},
	{0x04, 0x20},
	{0x40, 0x80},
}

// Text returns the chart in Braille characters, eight points to each.
func (c *Chart) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n", c.title, c.y.name)

	lines := c.brailleLines()
	topLabel := strconv.Itoa(c.y.count - 1)
	margin := len(topLabel)
	for i, line := range lines {
		label := ""
		switch i {
		case len(lines) - 1:
			label = "0"
		case 0:
			label = topLabel
		}
		fmt.Fprintf(&out, "%*s │%s\n", margin, label, string(line))
	}

	indent := strings.Repeat(" ", margin)
	width := Terminal.columns / dotsAcross
	rightLabel := fmt.Sprintf("%s %d", c.x.name, c.x.count-1)
	fmt.Fprintf(&out, "%s └%s\n", indent, strings.Repeat("─", width))
	fmt.Fprintf(&out, "%s  0%*s\n", indent, width-1, rightLabel)
	if c.hasRegions() {
		fmt.Fprintf(&out, "Dots: %s\n", c.legend[orange])
	}
	if c.note != "" {
		fmt.Fprintln(&out, c.note)
	}
	return out.String()
}

// brailleLines puts a dot at the bottom left of each blue or orange cell. Each row of
// cells gets a line of its own, if there are few enough.
func (c *Chart) brailleLines() [][]rune {
	dotRows := min(dotsDown*c.rows, Terminal.rows)
	lines := make([][]rune, (dotRows+dotsDown-1)/dotsDown)
	for i := range lines {
		lines[i] = slices.Repeat([]rune{blankBraille}, Terminal.columns/dotsAcross)
	}
	for i, ink := range c.cells {
		if ink != blue && ink != orange {
			continue
		}
		column, row := i%c.columns, i/c.columns
		x := column * Terminal.columns / c.columns
		y := (row+1)*dotRows/c.rows - 1
		lines[y/dotsDown][x/dotsAcross] |= dotBits[y%dotsDown][x%dotsAcross]
	}
	return lines
}
