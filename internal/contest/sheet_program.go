package contest

// sheetProgram is answerSheet for an emitted solution.
const sheetProgram = `
// Walks along a line with the given cuts, past a wanted uncut length. It gives
// where it stopped, or with wanted = -1 the whole uncut length.
func walkLine(starts []int, ends []int, length int, wanted int) int {
	order(starts)
	order(ends)
	passed := 0
	at := 0
	for i := 0; i < len(starts)+1; i++ {
		stop := length
		if i < len(starts) {
			stop = starts[i]
		}
		if stop > at {
			if wanted >= 0 && passed+stop-at >= wanted {
				return at + wanted - passed
			}
			passed += stop - at
		}
		if i < len(starts) {
			at = ends[i]
		}
	}
	return passed
}

// A key is a line times 2^18, plus the index of a cut.
// Each inner grid line is a heap of nim, as large as its uncut length. Whole lines
// cancel in pairs. Lines x = 1, 2, ... are numbered 2x, and lines y = 1, 2, ... 2y + 1.
func run() {
	sides := readList(2)
	count := readNumber()
	var starts []int
	var ends []int
	var keys []int
	for i := 0; i < count; i++ {
		cut := readList(4)
		axis := 0
		if cut[0] != cut[2] {
			axis = 1
		}
		push(starts, cut[1-axis])
		push(ends, cut[3-axis])
		if starts[i] > ends[i] {
			starts[i] = cut[3-axis]
			ends[i] = cut[1-axis]
		}
		push(keys, (2*cut[axis]+axis)*262144+i)
	}
	order(keys)
	for axis := 0; axis < 2; axis++ {
		whole := sides[axis] - 1
		unused := 1
		for i := 0; i < count; i++ {
			line := keys[i] / 262144
			if line%2 == axis && (i == 0 || keys[i-1]/262144 != line) {
				whole--
				if line/2 == unused {
					unused++
				}
			}
		}
		if whole%2 == 1 {
			push(keys, (2*unused+axis)*262144+count)
		}
	}
	push(starts, 0)
	push(ends, 0)
	// The first round finds the nim sum, and the second a line that can cancel it.
	total := 0
	for round := 0; round < 2; round++ {
		i := 0
		for i < len(keys) {
			line := keys[i] / 262144
			var lows []int
			var highs []int
			for i < len(keys) && keys[i]/262144 == line {
				push(lows, starts[keys[i]%262144])
				push(highs, ends[keys[i]%262144])
				i++
			}
			heap := walkLine(lows, highs, sides[1-line%2], -1)
			if round == 0 {
				total ^= heap
			}
			if round == 1 && (heap^total) < heap {
				cut := zeros(4)
				cut[line%2] = line / 2
				cut[2+line%2] = line / 2
				cut[3-line%2] = walkLine(lows, highs, sides[1-line%2], heap-(heap^total))
				say("FIRST\n")
				sayList(cut)
				say("\n")
				return
			}
		}
	}
	say("SECOND\n")
}`
