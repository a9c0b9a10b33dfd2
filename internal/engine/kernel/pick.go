package kernel

import (
	"slices"
	"time"
)

// The size of the race. Its source fits the first-level cache, as a plane does.
const (
	raceBytes   = 16 << 10
	raceGroups  = 64
	raceOffsets = 16 // in each group
	raceLaps    = 8
	runsPerLap  = 8
)

// pick takes the last kernel. Wider vectors are not faster on every processor,
// so AVX-512 must first win a short race against AVX2, with the same result.
func pick(kernels []*Kernel) *Kernel {
	const withAVX512 = 3 // portable, AVX2 and AVX-512
	last := kernels[len(kernels)-1]
	if len(kernels) < withAVX512 {
		return last
	}
	wide, rival := newRunner(last), newRunner(kernels[len(kernels)-2])
	src, program := raceCourse()
	// They take turns and keep their best lap, so that an interruption favours neither.
	for range raceLaps {
		rival.lap(src, program)
		wide.lap(src, program)
	}
	clearlyFaster := wide.best < rival.best*9/10
	if clearlyFaster && slices.Equal(wide.result, rival.result) {
		return last
	}
	return rival.kernel
}

// raceCourse returns a program of scattered windows, and a source that gives each group a bit to find.
func raceCourse() (src []byte, program Program) {
	const scatter = 2473 // a prime, so the offsets fall at every alignment
	src = make([]byte, raceBytes)
	for group := range raceGroups {
		var offsets []int32
		for i := range raceOffsets {
			window := group*raceOffsets + i
			offsets = append(offsets, int32(window*scatter%(raceBytes-Block)))
		}
		src[offsets[0]] = 1 << (group % 8)
		program = program.Add(group*Block, XorMap(group%8), offsets, false)
	}
	return src, program
}

// runner is a kernel in the race.
type runner struct {
	kernel *Kernel
	result []byte
	best   time.Duration
}

func newRunner(k *Kernel) *runner {
	const blocks = raceGroups + 1 // Shifted writes a Block beyond the last group
	return &runner{kernel: k, result: make([]byte, blocks*Block), best: time.Hour}
}

func (r *runner) lap(src []byte, program Program) {
	began := time.Now()
	for range runsPerLap {
		r.kernel.Wide(r.result, src, 0, program)
		r.kernel.Shifted(r.result, src, 0, program)
	}
	r.best = min(r.best, time.Since(began))
}
