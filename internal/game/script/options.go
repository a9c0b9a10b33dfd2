package script

import (
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// canHold reports whether so many moves may be listed as states.
func canHold(work *budget.Work, count int64) bool {
	const bytesPerOption, alwaysAllowed = 128, 1 << 12
	return count <= alwaysAllowed || count <= work.Memory/bytesPerOption
}

// optionList cuts its options from two shared slices, so that a move costs no allocation of its own.
type optionList struct {
	options [][]game.State
	states  []game.State
	numbers []nat.Nat

	firstState, firstNumber int // of those under way
}

func newOptionList(count int) *optionList {
	return &optionList{
		options: make([][]game.State, 0, count),
		states:  make([]game.State, 0, count),
		numbers: make([]nat.Nat, 0, count),
	}
}

func (l *optionList) addWords(words []int64) {
	for _, word := range words {
		l.numbers = append(l.numbers, nat.New(uint64(word)))
	}
	l.endState(1)
}

// endState adds so many copies of the numbers since the last state.
func (l *optionList) endState(count int) {
	state := slices.Clip(l.numbers[l.firstNumber:])
	l.firstNumber = len(l.numbers)
	for range count {
		l.states = append(l.states, state)
	}
}

func (l *optionList) endOption() {
	l.options = append(l.options, slices.Clip(l.states[l.firstState:]))
	l.firstState = len(l.states)
}
