package plot

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/solve"
)

// largestHeap is the last that a chart may show.
const largestHeap = 1_000_000_000

// Draw makes the chart that suits a game, for heaps up to last. With values, a game
// that limits each take is drawn by the nim values of its openings.
func Draw(work *budget.Work, g game.Game, last int, size Size, values bool) (*Chart, error) {
	var solver solve.Solver
	_, limited := g.(game.Limiter)
	switch {
	case last > largestHeap:
		return nil, fault.TooLarge.Errorf("plot draws heaps up to 10^9")
	case g.Form().Heaps == 2 && values:
		return nil, fault.Invalid.Errorf(
			"a game of two heaps is drawn by its losing positions; `takeaway values` has its table")
	case g.Form().Heaps == 2:
		return drawPairs(work, &solver, g, last, size)
	case limited && !values:
		return drawLimits(work, &solver, g, last, size)
	}
	return drawValues(work, &solver, g, last, size)
}

// drawValues shows each heap's nim value. It holds them all, since the largest sets the scale.
func drawValues(work *budget.Work, solver *solve.Solver, g game.Game, last int, size Size) (*Chart, error) {
	const bytesPerValue = 4
	if err := work.Afford(bytesPerValue*float64(last), "the values to plot"); err != nil {
		return nil, err
	}
	values := make([]uint32, 0, last+1)
	basis, err := solver.Values(work, g, solve.Range{To: nat.FromInt(last)}, func(v solve.HeapValue) bool {
		values = append(values, uint32(v.Value.Clamp()))
		return true
	})
	if err != nil {
		return nil, err
	}
	c := newChart(axisTo(last, "heap"), axisTo(int(slices.Max(values)), "nim value"), size)
	c.title = fmt.Sprintf("%s: nim values (%s)", g.Name(), basis)
	c.legend[blue] = "nim value"

	preperiod := 0
	if _, periodic := g.(game.Periodic); periodic && basis == claim.Proven {
		period, err := solver.Period(work, g, claim.Values)
		if err == nil { // without a period there is still a chart
			c.markPeriod(period)
			preperiod = period.Preperiod.Clamp()
		}
	}
	for heap, value := range values {
		ink := uint8(blue)
		if heap < preperiod {
			ink = orange
		}
		c.set(heap, int(value), ink)
	}
	return c, nil
}

// markPeriod notes a period, and marks the ends of its first turn where they are on the chart.
func (c *Chart) markPeriod(p game.Period) {
	c.note = fmt.Sprintf("proven period %s from heap %s", p.Period.Brief(), p.Preperiod)
	if !p.Saltus.IsZero() {
		c.note += ", each adding " + p.Saltus.Brief()
	}
	for _, heap := range []nat.Nat{p.Preperiod, p.Preperiod.Add(p.Period)} {
		if heap.Clamp() < c.x.count {
			c.marks = append(c.marks, heap.Clamp())
		}
	}
	if !p.Preperiod.IsZero() {
		c.legend[orange] = "before the period"
		c.legend[blue] = "periodic"
	}
}

// drawPairs shows the losing positions of a game of two heaps.
func drawPairs(work *budget.Work, solver *solve.Solver, g game.Game, last int, size Size) (*Chart, error) {
	c := newChart(axisTo(last, "first heap"), axisTo(last, "second heap"), size)
	heaps := solve.Range{To: nat.FromInt(last), BothOrders: true}
	basis, err := solver.Losing(work, g, heaps, false, func(pair game.State) bool {
		c.set(pair[0].Clamp(), pair[1].Clamp(), blue)
		return true
	})
	if err != nil {
		return nil, err
	}
	c.title = fmt.Sprintf("%s: losing positions (%s)", g.Name(), basis)
	c.legend[blue] = "the player to move loses"
	return c, nil
}

// drawLimits shows, for each heap, the limits that are too low to win.
// Where heaps share a column, the highest of them shows.
func drawLimits(work *budget.Work, solver *solve.Solver, g game.Game, last int, size Size) (*Chart, error) {
	const heapsPerCheck = 4096
	terms, err := solver.Terms(work, g, nat.FromInt(last), false)
	if err != nil {
		return nil, err
	}
	c := newChart(axisTo(last, "heap"), axisTo(last, "limit"), size)
	c.title = fmt.Sprintf("%s: heap against limit (%s)", g.Name(), terms.Basis)
	c.legend[orange] = "the player to move loses"
	c.legend[pale] = "wins"

	leastWinning := slices.Repeat([]int{1}, c.columns) // a limit of 0 allows no move
	for heap := 1; heap <= last; heap++ {
		if heap%heapsPerCheck == 0 && work.Cancelled() {
			return nil, work.Stopped("at heap %d", heap)
		}
		column := c.columnOf(heap)
		take := terms.LeastWinningTake(nat.FromInt(heap)).Clamp()
		leastWinning[column] = max(leastWinning[column], take)
	}
	for column, least := range leastWinning {
		for row := range c.rows {
			limit := row * c.y.count / c.rows
			ink := uint8(pale)
			if limit < least {
				ink = orange
			}
			*c.cell(column, row) = ink
		}
	}
	return c, nil
}
