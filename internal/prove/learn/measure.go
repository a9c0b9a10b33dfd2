package learn

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/linear"
	"example.com/takeaway/internal/prove/proof"
)

// sample is a move, as words.
type sample struct{ from, to point }

type point struct{ numbers, sorted []int64 }

func newSample(from, to []int64) sample {
	return sample{point{from, slices.Sorted(slices.Values(from))}, point{to, slices.Sorted(slices.Values(to))}}
}

func (s sample) isLoop() bool { return slices.Equal(s.from.numbers, s.to.numbers) }

// Measure finds one that every move lowers. It fits one to the moves that it has seen,
// asks for a move that does not lower that, and fits again.
func Measure(meter *automaton.Meter, g game.Provable, rules *linear.Rules) (measure proof.Measure, err error) {
	const mostTries, largest = 100, 1 << 53
	solver := logic.NewSolver(numeral.Binary, meter)
	measure = proof.Sum(rules.Tracks)
	err = meter.Run(func() {
		var samples []sample
		var candidates []proof.Level
		for try := 0; ; try++ {
			step, found := measure.Exception(solver, rules)
			if !found {
				return
			}
			if try == 0 {
				samples, candidates = smallMoves(meter, g, rules), levels(rules)
			}
			if i := slices.IndexFunc(samples, sample.isLoop); i >= 0 {
				meter.Check(fault.Undecided.Errorf(
					"the game can go on for ever: a move leads from the position %s back to it "+
						"(if play never comes there, give it no moves)",
					proof.Format(game.StateOf(samples[i].from.numbers))))
			}
			measure = nil
			if try < mostTries && slices.Concat(step.From, step.To).Largest().Clamp() < largest {
				from, _ := game.AppendWords(nil, step.From)
				to, _ := game.AppendWords(nil, step.To)
				samples = append(samples, newSample(from, to))
				measure = fitEitherWay(meter, candidates, samples)
			}
			if measure == nil {
				meter.Check(fault.Undecided.Errorf("the game may go on for ever: "+
					"no measure was found that every move lowers, and the last one failed at %s", step))
			}
		}
	})
	return measure, err
}

// smallMoves returns some of the moves from some small positions.
func smallMoves(meter *automaton.Meter, g game.Provable, rules *linear.Rules) (samples []sample) {
	const positions, side, movesEach = 300, 12, 6
	random, quick := rand.New(rand.NewPCG(1, 2)), quickRules(meter, g, rules)
	for range positions {
		from := make([]int64, rules.Tracks)
		for i := range from {
			from[i] = random.Int64N(1 + random.Int64N(side))
		}
		var moves packed.Moves
		if quick.Moves(meter.Work, from, &moves) != nil {
			continue // the checks will still find every move that matters
		}
		meter.Spend(int(moves.Steps))
		taken := len(samples)
		for parts := range moves.All {
			for _, part := range parts {
				samples = append(samples, newSample(from, slices.Clone(part)))
			}
			if len(samples) > taken+positions {
				break
			}
		}
		own := samples[taken:]
		random.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
		samples = samples[:taken+min(len(own), movesEach)]
	}
	return samples
}

// fitEitherWay first does without sorted levels, which are far dearer to check. But a long measure fits by chance.
func fitEitherWay(meter *automaton.Meter, candidates []proof.Level, samples []sample) proof.Measure {
	const short = 4
	if measure := fit(meter, candidates[:len(candidates)/2], samples, short); measure != nil {
		return measure
	}
	return fit(meter, candidates, samples, proof.MostLevels)
}

// fit takes, again and again, the level that lowers the most of the moves that are left, and raises none.
// No choice can spoil a later one.
func fit(meter *automaton.Meter, candidates []proof.Level, samples []sample, mostLevels int) (measure proof.Measure) {
	samples = slices.Clone(samples)
	for len(samples) > 0 {
		meter.Spend(len(candidates) * (200 + len(samples)))
		best, mostLowered := proof.Level{}, 0
		for _, level := range candidates {
			if count := lowered(level, samples); count > mostLowered {
				best, mostLowered = level, count
			}
		}
		if mostLowered == 0 || len(measure) == mostLevels {
			return nil
		}
		measure = append(measure, best)
		samples = slices.DeleteFunc(samples, func(s sample) bool { return s.to.at(best) < s.from.at(best) })
	}
	return measure
}

// lowered counts the moves that lower a level, or returns 0 if one raises it.
func lowered(level proof.Level, samples []sample) (count int) {
	for _, s := range slices.Backward(samples) {
		switch cmp.Compare(s.to.at(level), s.from.at(level)) {
		case 1:
			return 0
		case -1:
			count++
		}
	}
	return count
}

func (p point) at(level proof.Level) int64 {
	position := p.numbers
	if level.Sorted {
		position = p.sorted
	}
	sum := level.Constant
	for i, n := range position {
		sum += level.Weights[i] * n
	}
	return max(sum, 0)
}

// levels returns the candidates, the simplest first, and then all of them again, sorted. A level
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
				constant := min(-least*int64(rules.Tracks)*(2*slices.Max(rules.Constants)+2), logic.MostConstant/4)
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
