// Package plot draws games. A chart is a grid no finer than its picture, so its
// size does not depend on how many heaps it shows.
package plot

import "image/color"

// Size is the most cells that a chart has across and up.
type Size struct{ columns, rows int }

// The sizes of the plotting area.
var (
	Picture  = Size{columns: 800, rows: 400} // in pixels
	Terminal = Size{columns: 128, rows: 56}  // in the dots of Braille characters
)

// The inks, which are indexes of the palette.
const (
	blank = iota
	blue
	orange
	pale
)

// palette has Okabe and Ito's blue and orange, which colour-blind readers can tell apart.
var palette = color.Palette{
	blank:  color.RGBA{},
	blue:   opaque(0, 114, 178),
	orange: opaque(230, 159, 0),
	pale:   opaque(214, 234, 248),
}

func opaque(r, g, b uint8) color.RGBA { return color.RGBA{R: r, G: g, B: b, A: 255} }

// Chart is a picture of whole numbers from 0 on both axes.
type Chart struct {
	title string
	x, y  axis
	Size
	cells  []uint8          // the inks, by row from the top
	legend map[uint8]string // what each ink means
	marks  []int            // heaps before which a line stands
	note   string           // what those lines mean
}

// axis is the numbers from 0 to count−1.
type axis struct {
	name  string
	count int
}

func axisTo(last int, name string) axis { return axis{name: name, count: last + 1} }

// ticks returns the numbers to label: the multiples of the least step of 1, 2, 5, 10,
// 20 and so on that fits the axis at most eight times.
func (a axis) ticks() (places []int) {
	step := a.tickStep()
	for n := 0; n < a.count; n += step {
		places = append(places, n)
	}
	return places
}

func (a axis) tickStep() int {
	const mostSteps = 8
	for power := 1; ; power *= 10 {
		for _, digit := range []int{1, 2, 5} {
			step := digit * power
			if a.count/step <= mostSteps {
				return step
			}
		}
	}
}

// newChart returns a blank chart, with a cell for each point if the size allows.
func newChart(x, y axis, most Size) *Chart {
	size := Size{columns: min(most.columns, x.count), rows: min(most.rows, y.count)}
	return &Chart{
		x:      x,
		y:      y,
		Size:   size,
		cells:  make([]uint8, size.columns*size.rows),
		legend: map[uint8]string{},
	}
}

// cell returns the ink in a column, and a row counted from the bottom.
func (c *Chart) cell(column, row int) *uint8 {
	fromTop := c.rows - 1 - row
	return &c.cells[fromTop*c.columns+column]
}

func (c *Chart) columnOf(x int) int { return x * c.columns / c.x.count }
func (c *Chart) rowOf(y int) int    { return y * c.rows / c.y.count }

// set inks the cell of a point. Of the points that share a cell, the last one shows.
func (c *Chart) set(x, y int, ink uint8) { *c.cell(c.columnOf(x), c.rowOf(y)) = ink }

// hasRegions reports whether the cells make up areas, and are not separate points.
func (c *Chart) hasRegions() bool { return c.legend[pale] != "" }
