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
	case g.Form().Loopy && !values:
		return drawOutcomes(work, &solver, g, last, size)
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
	heaps := solve.HeapsUpTo(work, g, nat.FromInt(last))
	values, first := make([]uint32, 0, last+1), heaps.From.Clamp()
	basis, err := solver.Values(work, g, heaps, func(v solve.HeapValue) bool {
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
		c.set(first+heap, int(value), ink)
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
	heaps := solve.HeapsUpTo(work, g, nat.FromInt(last))
	heaps.BothOrders = true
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

// drawOutcomes shows the losses and the draws of a loopy game: as points for two heaps, and on three levels for one.
func drawOutcomes(work *budget.Work, solver *solve.Solver, g game.Game, last int, size Size) (*Chart, error) {
	if heaps := g.Form().Heaps; heaps > 2 {
		return nil, fault.Invalid.Errorf("a loopy game is drawn for one heap or two, and %s has %d", g.Name(), heaps)
	}
	state := make(game.State, max(g.Form().Heaps, 1))
	c := newChart(axisTo(last, "first heap"), axisTo(last, "second heap"), size)
	if len(state) == 1 {
		c = newChart(axisTo(last, "heap"), axisTo(int(solve.Won), "0 loses, 1 draws, 2 wins"), size)
	}
	c.title = fmt.Sprintf("%s: losses and draws (%s)", g.Name(), claim.Computed)
	c.legend[blue], c.legend[orange] = "won or lost", "a draw"
	if len(state) == 2 {
		c.legend[blue] = "the player to move loses"
	}
	for more := true; more; more = state.Advance(nat.Zero, nat.FromInt(last)) {
		outcome, err := solver.Outcome(work, g, state, false)
		if err != nil {
			return nil, err
		}
		ink := uint8(blue)
		if outcome == solve.Drawn {
			ink = orange
		}
		if len(state) == 1 {
			c.set(state[0].Clamp(), int(outcome), ink)
		} else if outcome != solve.Won {
			c.set(state[0].Clamp(), state[1].Clamp(), ink)
		}
	}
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
