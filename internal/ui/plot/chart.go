// Package plot draws games. A chart is a grid no finer than its picture, so its
// size does not depend on how many heaps it shows.
package plot

import (
	"fmt"
	"image/color"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/solve"
)

// Size is the most cells that a chart has across and up.
type Size struct{ columns, rows int }

// The sizes of the plotting area: in pixels, and in the dots of Braille characters.
var Picture, Terminal = Size{800, 400}, Size{128, 56}

// The inks. Their colours are Okabe and Ito's, which colour-blind readers can tell apart.
const (
	blank = iota
	blue
	orange
	pale
)

var palette = color.Palette{color.RGBA{}, color.RGBA{0, 114, 178, 255}, color.RGBA{230, 159, 0, 255}, color.RGBA{214, 234, 248, 255}}

// Chart is a picture of whole numbers from 0 on both axes.
type Chart struct {
	title, xName, yName string
	xCount, yCount      int
	Size
	cells  []uint8 // by row from the top
	legend map[uint8]string
	marks  []int // heaps before which a line stands
	note   string
}

func newChart(title, xName, yName string, lastX, lastY int, size Size) *Chart {
	size = Size{min(size.columns, lastX+1), min(size.rows, lastY+1)}
	return &Chart{title: title, xName: xName, yName: yName, xCount: lastX + 1, yCount: lastY + 1, Size: size, cells: make([]uint8, size.columns*size.rows), legend: map[uint8]string{}}
}

func (c *Chart) set(x, y int, ink uint8) {
	c.cells[(c.rows-1-y*c.rows/c.yCount)*c.columns+x*c.columns/c.xCount] = ink
}

// Draw makes the chart that suits a game.
func Draw(work *budget.Work, g game.Game, last int, size Size, values bool) (*Chart, error) {
	var s solve.Solver
	_, limited := g.(game.Simplifier)
	switch {
	case last > 1e9:
		return nil, fault.TooLarge.Errorf("plot draws heaps up to 10^9")
	case game.SizeOf(g) == 2 && values:
		return nil, fault.Invalid.Errorf("a game of two heaps is drawn by its losing positions; `takeaway values` has its table")
	case game.SizeOf(g) == 2:
		return drawPairs(work, &s, g, last, size)
	case limited && !values:
		return drawLimits(work, g, last, size)
	}
	return drawValues(work, &s, g, last, size)
}

func drawValues(work *budget.Work, s *solve.Solver, g game.Game, last int, size Size) (*Chart, error) {
	if err := work.Afford(4*float64(last), "the values to plot"); err != nil {
		return nil, err
	}
	values := make([]uint32, 0, last+1)
	basis, err := s.Values(work, g, solve.Range{To: nat.FromInt(last)}, func(_, value nat.Nat) bool {
		values = append(values, uint32(value.Clamp()))
		return true
	})
	if err != nil {
		return nil, err
	}
	c := newChart(fmt.Sprintf("%s: nim values (%s)", g.Name(), basis), "heap", "nim value", last, int(slices.Max(values)), size)
	c.legend[blue] = "nim value"
	start := 0
	if _, periodic := g.(game.Periodic); periodic && basis == claim.Proven {
		if p, err := s.Period(work, g, claim.Values); err == nil {
			start, c.note = p.Preperiod.Clamp(), fmt.Sprintf("proven period %s from heap %s", p.Period.Brief(), p.Preperiod)
			if !p.Saltus.IsZero() {
				c.note += ", each adding " + p.Saltus.Brief()
			}
			c.marks = slices.DeleteFunc([]int{start, p.Preperiod.Add(p.Period).Clamp()}, func(heap int) bool { return heap > last })
		}
	}
	for heap, value := range values {
		if heap < start {
			c.set(heap, int(value), orange)
		} else {
			c.set(heap, int(value), blue)
		}
	}
	if start > 0 {
		c.legend[orange], c.legend[blue] = "before the period", "periodic"
	}
	return c, nil
}

func drawPairs(work *budget.Work, s *solve.Solver, g game.Game, last int, size Size) (*Chart, error) {
	c := newChart("", "first heap", "second heap", last, last, size)
	var pairs [][2]int
	basis, err := s.Losing(work, g, solve.Range{To: nat.FromInt(last)}, false, func(pair game.State) bool {
		pairs = append(pairs, [2]int{pair[0].Clamp(), pair[1].Clamp()})
		return true
	})
	// Losing leaves out mirror images; a user's game may also just have none.
	mirrored := !slices.ContainsFunc(pairs, func(p [2]int) bool { return p[0] > p[1] })
	for _, p := range pairs {
		if c.set(p[0], p[1], blue); mirrored && game.IsCustom(g) && err == nil {
			var wins bool
			wins, _, err = s.FirstWins(work, g, game.State{nat.FromInt(p[1]), nat.FromInt(p[0])}, false)
			mirrored = !wins
		}
	}
	for i := 0; mirrored && i < len(pairs); i++ {
		c.set(pairs[i][1], pairs[i][0], blue)
	}
	c.title, c.legend[blue] = fmt.Sprintf("%s: losing positions (%s)", g.Name(), basis), "the player to move loses"
	return c, err
}

// drawLimits shows, for each heap, the limits that are too low to win.
func drawLimits(work *budget.Work, g game.Game, last int, size Size) (*Chart, error) {
	c := newChart(g.Name()+": heap against limit (proven)", "heap", "limit", last, last, size)
	c.legend[orange], c.legend[pale] = "the player to move loses", "wins"
	ladder := builtin.LadderOf(g)
	if err := ladder.Reach(work, nat.FromInt(last)); err != nil {
		return nil, err
	}
	highest := make([]int, c.columns) // the least winning limit, at its highest in each column
	for heap := 1; heap <= last; heap++ {
		if heap%4096 == 0 && work.Cancelled() {
			return nil, work.Stopped("at heap %d", heap)
		}
		column := heap * c.columns / c.xCount
		highest[column] = max(highest[column], ladder.Smallest(nat.FromInt(heap)).Clamp())
	}
	for column, least := range highest {
		for row := range c.rows {
			if ink := &c.cells[(c.rows-1-row)*c.columns+column]; row*c.yCount/c.rows < max(least, 1) {
				*ink = orange
			} else {
				*ink = pale
			}
		}
	}
	return c, nil
}

// ticks returns round numbers below count.
func ticks(count int) (places []int) {
	step := 1
	for i := 0; count/step > 8; i++ {
		step = step * []int{4, 5, 4}[i%3] / 2
	}
	for n := 0; n < count; n += step {
		places = append(places, n)
	}
	return places
}
