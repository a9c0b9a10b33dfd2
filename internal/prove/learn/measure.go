package learn

import (
	"cmp"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
	"example.com/takeaway/internal/prove/proof"
)

// sample is a move, as words.
type sample struct{ from, to []int64 }

// Measure finds one that every move lowers. It fits one to the moves that it has seen,
// asks for a move that does not lower that, and fits again.
func Measure(meter *automaton.Meter, rules *linear.Rules) (measure proof.Measure, err error) {
	const mostSamples, largest = 200, 1 << 53
	solver, candidates := logic.NewSolver(numeral.Binary, meter), levels(rules)
	measure = proof.Measure{candidates[0]}
	err = meter.Run(func() {
		var samples []sample
		for {
			step, found := measure.Exception(solver, rules)
			if !found {
				return
			}
			measure = nil
			if len(samples) < mostSamples && slices.Concat(step.From, step.To).Largest().Clamp() < largest {
				from, _ := game.AppendWords(nil, step.From)
				to, _ := game.AppendWords(nil, step.To)
				samples = append(samples, sample{from, to})
				meter.Spend(100 * len(samples) * len(candidates))
				measure = fit(candidates, samples)
			}
			if measure == nil {
				meter.Check(fault.Undecided.Errorf(
					"the game may go on for ever: no measure was found that is lowered by %s, and by all the others", step))
			}
		}
	})
	return measure, err
}

// fit takes, again and again, the first level that lowers some of the moves that are left and raises none.
// No choice can spoil a later one, so it returns nil only if these levels make no measure.
func fit(candidates []proof.Level, samples []sample) (measure proof.Measure) {
	samples = slices.Clone(samples)
	for len(samples) > 0 {
		best, mostLowered := proof.Level{}, 0
		for _, level := range candidates {
			if level.Sorted && !best.Sorted && mostLowered > 0 {
				break // a sorted level is far dearer to check
			}
			if count := lowered(level, samples); count > mostLowered {
				best, mostLowered = level, count
			}
		}
		if mostLowered == 0 || len(measure) == proof.MostLevels {
			return nil
		}
		measure = append(measure, best)
		samples = slices.DeleteFunc(samples, func(s sample) bool { return at(best, s.to) < at(best, s.from) })
	}
	return measure
}

// lowered counts the moves that lower a level, or returns 0 if one raises it.
func lowered(level proof.Level, samples []sample) (count int) {
	for _, s := range slices.Backward(samples) {
		switch cmp.Compare(at(level, s.to), at(level, s.from)) {
		case 1:
			return 0
		case -1:
			count++
		}
	}
	return count
}

func at(level proof.Level, position []int64) int64 {
	if level.Sorted {
		position = slices.Sorted(slices.Values(position))
	}
	sum := level.Constant
	for i, n := range position {
		sum += level.Weights[i] * n
	}
	return max(sum, 0)
}

// levels returns the candidates, the simplest first: the sum of the numbers comes before all. A level
// with a negative weight counts up to something, so it also comes with a constant above those of the rules.
func levels(rules *linear.Rules) (all []proof.Level) {
	bounds := [][2]int64{1: {-1, 1}, 2: {-4, 12}, 3: {-2, 5}, 4: {-1, 4}, 5: {-1, 3}}[rules.Tracks]
	vectors := [][]int64{nil}
	for range rules.Tracks {
		var longer [][]int64
		for _, vector := range vectors {
			for weight := bounds[0]; weight <= bounds[1]; weight++ {
				longer = append(longer, append(slices.Clip(vector), weight))
			}
		}
		vectors = longer
	}
	slices.SortStableFunc(vectors, func(a, b []int64) int { return oddness(a) - oddness(b) })
	for _, sorted := range []bool{false, true} {
		for _, weights := range vectors {
			all = append(all, proof.Level{Weights: weights, Sorted: sorted})
			if least := slices.Min(weights); least < 0 {
				constant := min(-least*int64(rules.Tracks)*(2*rules.Largest+2), logic.MostConstant/4)
				all = append(all, proof.Level{Weights: weights, Constant: constant, Sorted: sorted})
			}
		}
	}
	return all
}

func oddness(weights []int64) (sum int) {
	for _, weight := range weights {
		sum += int(max(weight-1, 1-weight, -10*weight))
	}
	return sum
}
