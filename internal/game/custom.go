package game

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
)

// Custom is a game whose rules come from the user. They may fail, and they may
// allow a cycle of moves.
type Custom interface {
	Game
	// Options returns, for each move, the independent states that it leaves.
	Options(work *budget.Work, s State) ([][]State, error)
}

// IsCustom reports whether the rules of g come from the user.
func IsCustom(g Game) bool {
	_, custom := g.(Custom)
	return custom
}

// Identity returns a comparable value that is equal for two copies of one game.
func Identity(g Game) any {
	if IsCustom(g) {
		return g
	}
	return g.Name()
}

// CustomBase supplies the methods that are the same for every Custom game.
type CustomBase struct {
	Title string
	Form  Shape
	Heaps int // of a Row; 0 for any number
}

// Name returns the Title.
func (c CustomBase) Name() string { return c.Title }

// Shape returns the Form.
func (c CustomBase) Shape() Shape { return c.Form }

// Size returns the number of Heaps.
func (c CustomBase) Size() int { return c.Heaps }

// Moves panics: it could not report a failure, and silence would pass for "no move".
func (CustomBase) Moves(State) iter.Seq[Move] { panic("rules: a Custom game needs MovesOf") }

// Legal panics, as Moves does.
func (CustomBase) Legal(State, Move) bool { panic("rules: a Custom game needs MovesOf") }

// Describe names a move by what it leaves.
func (c CustomBase) Describe(m Move, number func(nat.Nat) string) string {
	gap, texts := "/", []string{}
	if c.Form == Row {
		gap = " "
	}
	for _, s := range m.Left {
		var numbers []string
		for _, n := range s {
			numbers = append(numbers, number(n))
		}
		texts = append(texts, cmp.Or(strings.Join(numbers, gap), NoHeaps))
	}
	return "move to " + cmp.Or(strings.Join(texts, " + "), NoHeaps)
}

// MovesOf yields the legal moves of any game, by heap and then by smallest take.
func MovesOf(work *budget.Work, g Game, s State) MoveSeq {
	return func(yield func(Move, error) bool) {
		custom, ok := g.(Custom)
		if !ok {
			g.Moves(s)(func(m Move) bool { return yield(m, nil) })
			return
		}
		options, err := custom.Options(work, s)
		if err != nil {
			yield(Move{}, err)
			return
		}
		moves := make([]Move, len(options))
		for i, left := range options {
			moves[i] = moveLeaving(s, left, g.Shape())
		}
		slices.SortFunc(moves, func(a, b Move) int {
			return cmp.Or(CompareMoves(a, b), slices.CompareFunc(a.Left, b.Left, State.Compare))
		})
		for _, m := range slices.CompactFunc(moves, SameResult) {
			if !yield(m, nil) {
				return
			}
		}
	}
}

// moveLeaving reads a move as a take from the first heap that it lowers.
func moveLeaving(s State, left []State, shape Shape) Move {
	m := Move{Left: slices.SortedFunc(slices.Values(left), State.Compare)}
	if shape == Row && len(left) == 1 {
		for m.Heap+1 < min(len(s), len(left[0])) && s[m.Heap].AtMost(left[0][m.Heap]) {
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

// CanMove reports whether s has any move.
func CanMove(work *budget.Work, g Game, s State) (bool, error) {
	if custom, ok := g.(Custom); ok {
		options, err := custom.Options(work, s)
		return len(options) > 0, err
	}
	for range g.Moves(s) {
		return true, nil
	}
	return false, nil
}
