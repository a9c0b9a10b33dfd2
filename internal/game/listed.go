package game

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// OptionsFunc returns, for each move from a state, the independent states that it leaves.
type OptionsFunc func(work *budget.Work, s State) ([][]State, error)

// FromOptions returns a game of which nothing is known but its options, as when a user
// gives the rules. They may fail, and may allow a cycle of moves. Its states are rows of
// so many heaps, or of any number for 0, or with Limited a heap and any more numbers.
func FromOptions(name string, shape Shape, heaps int, options OptionsFunc) *Listed {
	form := Form{Shape: shape, Heaps: heaps, MayVanish: true}
	if shape == Limited {
		form.Extras = math.MaxInt
	}
	return &Listed{name, form, options}
}

// Listed is a game from FromOptions.
type Listed struct {
	name    string
	form    Form
	options OptionsFunc
}

var _ interface {
	Identified
	OptionLister
	Describer
	Matcher
} = (*Listed)(nil)

// AsLoopy returns the same rules as a game in which endless play is a draw.
func (g *Listed) AsLoopy() *Listed {
	loopy := *g
	loopy.form.Loopy = true
	return &loopy
}

func (g *Listed) Name() string  { return g.name }
func (g *Listed) Form() Form    { return g.form }
func (g *Listed) Identity() any { return g }

func (g *Listed) Rules() string {
	if g.form.Loopy {
		return "The moves are those of your rules. Play that never ends is a draw."
	}
	return "The moves are those of your rules."
}

func (g *Listed) Options(work *budget.Work, s State) ([][]State, error) { return g.options(work, s) }

// Moves sorts the options, and counts those that leave the same as one move.
func (g *Listed) Moves(work *budget.Work, s State) MoveSeq {
	return func(yield func(Move, error) bool) {
		options, err := g.options(work, s)
		whole, isAbridged := abridged(err)
		if err != nil && !isAbridged {
			yield(Move{}, err)
			return
		}
		g.ordered(s, options, whole)(yield)
	}
}

// Ordered is Moves for some of the options.
func (g *Listed) Ordered(s State, options [][]State) MoveSeq { return g.ordered(s, options, nil) }

func (g *Listed) ordered(s State, options [][]State, whole map[int]string) MoveSeq {
	return func(yield func(Move, error) bool) {
		moves := make([]Move, len(options))
		for i, left := range options {
			moves[i] = g.moveLeaving(s, left)
			moves[i].Whole = whole[i]
		}
		slices.SortFunc(moves, CompareResults)
		for _, move := range slices.CompactFunc(moves, SameResult) {
			if !yield(move, nil) {
				return
			}
		}
	}
}

// CompareResults is the order of the moves of a Listed game: that of CompareMoves, and then by what they leave.
func CompareResults(a, b Move) int {
	return cmp.Or(CompareMoves(a, b), slices.CompareFunc(a.Left, b.Left, State.Compare))
}

// moveLeaving reads a move as a take from the first heap that it lowers.
func (g *Listed) moveLeaving(s State, left []State) Move {
	m := Move{Left: slices.SortedFunc(slices.Values(left), State.Compare)}
	if g.form.Shape == Row && len(left) == 1 {
		last := min(len(s), len(left[0])) - 1
		for m.Heap < last && s[m.Heap].AtMost(left[0][m.Heap]) {
			m.Heap++
		}
	}
	if m.Heap < len(s) {
		m.Take = s[m.Heap]
	}
	for _, part := range left {
		if m.Heap < len(part) {
			m.Take = m.Take.Monus(part[m.Heap])
		}
	}
	return m
}

func (g *Listed) Legal(work *budget.Work, s State, m Move) (bool, error) {
	for move, err := range g.Moves(work, s) {
		if err != nil || SameResult(move, m) {
			return err == nil, err
		}
	}
	return false, nil
}

// Match finds the move that leaves what a typed move does, or else the only one with its take.
func (g *Listed) Match(work *budget.Work, s State, typed Move) (match Move, found bool, err error) {
	isPlainTake := typed.Takes == nil && len(typed.Left) == 1
	alike := 0
	for move, err := range g.Moves(work, s) {
		if err != nil || SameResult(move, typed) {
			return move, err == nil, err
		}
		if isPlainTake && move.Heap == typed.Heap && move.Take.Equal(typed.Take) {
			match = move
			alike++
		}
	}
	return match, alike == 1, nil
}

// Describe names a move by what it leaves.
func (g *Listed) Describe(m Move, number func(nat.Nat) string) string {
	if m.Whole != "" {
		return "move to " + m.Whole + " (pairs of copies cancel, and are left out)"
	}
	gap := "/"
	if g.form.Shape == Row {
		gap = " "
	}
	var states []string
	for _, s := range m.Left {
		var numbers []string
		for _, n := range s {
			numbers = append(numbers, number(n))
		}
		states = append(states, cmp.Or(strings.Join(numbers, gap), NoHeaps))
	}
	return "move to " + cmp.Or(strings.Join(states, " + "), NoHeaps)
}
