package octal

// Plain extends the values of heaps 0, 1, 2, … to the given count, straight from
// the definition. It costs n/2 steps a heap for each take that may split.
func Plain(c Code, values []uint32, count int) []uint32 {
	// seenAt[v] is n+1 if v is an option of heap n, so it never needs clearing.
	seenAt := make([]int, 2)
	for _, value := range values {
		seenAt = roomFor(seenAt, value)
	}
	for n := len(values); n < count; n++ {
		for take := 0; take <= min(c.Largest(), n); take++ {
			rest := n - take
			if c.allowsWhole(take, rest) {
				seenAt[values[rest]] = n + 1
			}
			if c.Allows(take, TwoHeaps) {
				for a := c.LastSplit(rest); a >= 1; a-- {
					seenAt[values[a]^values[rest-a]] = n + 1
				}
			}
		}
		mex := uint32(0)
		for seenAt[mex] == n+1 {
			mex++
		}
		values = append(values, mex)
		seenAt = roomFor(seenAt, mex)
	}
	return values
}

// roomFor doubles a table, forgetting what it held, until its lower half reaches past a
// value. That half then holds every XOR of the values so far, and the upper one any mex.
func roomFor(table []int, value uint32) []int {
	for int(value) >= len(table)/2 {
		table = make([]int, 2*len(table))
	}
	return table
}
