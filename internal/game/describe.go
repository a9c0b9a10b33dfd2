package game

import (
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
)

// Describe says a play in words, writing each number with the given function.
func (p Position) Describe(play Play, number func(nat.Nat) string) string {
	part := p[play.Part]
	several := len(part.States) > 1 || part.heapsIn(part.States[0]) > 1
	from := func(heap int) string {
		if several {
			return " from the " + words.Ordinal(heap) + " heap"
		}
		return ""
	}
	text := "take " + number(play.Take) + from(play.HeapInPart())
	describer, ownWords := part.Game.(Describer)
	switch {
	case ownWords:
		if text = describer.Describe(play.Move, number); len(part.States) > 1 {
			text = "in the " + words.Ordinal(play.State) + " heap, " + text
		}
	case play.Takes != nil:
		var takes []string
		for i, take := range play.Takes {
			if !take.IsZero() {
				takes = append(takes, number(take)+from(i))
			}
		}
		text = "take " + strings.Join(takes, " and ")
	case len(play.Left) == 2:
		into := " into " + number(play.Left[0][0]) + " and " + number(play.Left[1][0])
		if text += " and split the rest" + into; play.Take.IsZero() {
			text = "split" + strings.TrimPrefix(from(play.HeapInPart()), " from") + into
		}
	}
	if len(p) > 1 {
		text = "in the " + words.Ordinal(play.Part) + " part, " + text
	}
	return text
}

// Describer is a game whose moves are not well described as takes.
type Describer interface {
	Describe(m Move, number func(nat.Nat) string) string
}
