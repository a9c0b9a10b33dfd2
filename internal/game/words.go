package game

import (
	"math"

	"example.com/takeaway/internal/base/nat"
)

// AppendWords adds the numbers of a state, and reports false if one does not fit a signed word.
func AppendWords(words []int64, s State) (_ []int64, fits bool) {
	for _, n := range s {
		word, isWord := n.Uint64()
		if !isWord || word > math.MaxInt64 {
			return words, false
		}
		words = append(words, int64(word))
	}
	return words, true
}

// StateOf returns the state of some words, none negative.
func StateOf(words []int64) State {
	s := make(State, len(words))
	for i, word := range words {
		s[i] = nat.New(uint64(word))
	}
	return s
}

// StatesOf is StateOf for each part of a move.
func StatesOf(parts [][]int64) []State {
	states := make([]State, len(parts))
	for i, part := range parts {
		states[i] = StateOf(part)
	}
	return states
}
