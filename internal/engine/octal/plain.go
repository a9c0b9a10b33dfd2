package octal

// Plain extends the values of heaps 0, 1, 2, … to the given count, straight from
// the definition. It costs n/2 steps a heap for each take that may split.
func Plain(c Code, values []uint32, count int) []uint32 {
	seenAt := make([]int, 2)
	for _, value := range values {
		for int(value) >= len(seenAt)/2 {
			seenAt = make([]int, 2*len(seenAt))
		}
	}
	for n := len(values); n < count; n++ {
		for take := 0; take <= min(c.Largest(), n); take++ {
			rest := n - take
			if rest == 0 && c.Allows(take, Nothing) || rest > 0 && c.Allows(take, OneHeap) {
				seenAt[values[rest]] = n + 1
			}
			if c.Allows(take, TwoHeaps) {
				for a := c.LastSplit(rest); a >= 1; a-- {
					seenAt[values[a]^values[rest-a]] = n + 1
				}
			}
		}
		mex := 0
		for seenAt[mex] == n+1 {
			mex++
		}
		if values = append(values, uint32(mex)); mex >= len(seenAt)/2 {
			seenAt = make([]int, 2*len(seenAt))
		}
	}
	return values
}
