package game

import (
	"math"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
)

// Describe says a play in words, writing each number with the given function.
func (p Position) Describe(play Play, number func(nat.Nat) string) string {
	description := p[play.Part].describe(play, number)
	if len(p) > 1 {
		return "in the " + words.Ordinal(play.Part) + " part, " + description
	}
	return description
}

func (p Part) describe(play Play, number func(nat.Nat) string) string {
	if describer, ok := p.Game.(Describer); ok {
		description := describer.Describe(play.Move, number)
		if len(p.States) > 1 {
			return "in the " + words.Ordinal(play.State) + " heap, " + description
		}
		return description
	}
	hasSeveralHeaps := len(p.States) > 1 || p.Game.Form().heapsIn(p.States[0]) > 1
	naming := func(preposition string, heap int) string {
		if !hasSeveralHeaps {
			return ""
		}
		return preposition + " the " + words.Ordinal(heap) + " heap"
	}
	if play.Takes != nil {
		var takes []string
		for heap, take := range play.Takes {
			if !take.IsZero() {
				takes = append(takes, number(take)+naming(" from", heap))
			}
		}
		return "take " + strings.Join(takes, " and ")
	}
	taking := "take " + number(play.Take) + naming(" from", play.HeapInPart())
	if len(play.Left) != 2 {
		return taking
	}
	pieces := " into " + number(play.Left[0][0]) + " and " + number(play.Left[1][0])
	if play.Take.IsZero() {
		return "split" + naming("", play.HeapInPart()) + pieces
	}
	return taking + " and split the rest" + pieces
}

// NoHeaps is written for what is left when a move leaves nothing.
const NoHeaps = "none"

// String returns the position as it is read.
func (p Position) String() string { return p.format(nat.Nat.String, math.MaxInt) }

// Brief returns the position for use in a sentence, with long numbers and lists cut.
func (p Position) Brief() string { return p.format(nat.Nat.Brief, words.MostListed) }

// Heaps returns the Brief form of a position of one part, without the game's name.
func (p Position) Heaps() string { return strings.TrimPrefix(p.Brief(), p[0].Game.Name()+" ") }

func (p Position) format(number func(nat.Nat) string, heapsLeft int) string {
	var out strings.Builder
	for i, part := range p {
		name, shape := part.Game.Name(), part.Game.Form().Shape
		if i > 0 {
			out.WriteString(" + ")
		}
		out.WriteString(name)
		if len(part.States) == 0 {
			out.WriteString(" " + NoHeaps)
		}
		for j, s := range part.States {
			if j > 0 && shape == Row {
				out.WriteString(" + " + name)
			}
			if len(s) == 0 {
				out.WriteString(" " + NoHeaps)
			}
			for k, n := range s {
				switch {
				case k > 0 && shape == Limited:
					out.WriteByte('/')
				case heapsLeft == 0:
					return out.String() + " …"
				default:
					out.WriteByte(' ')
					heapsLeft--
				}
				out.WriteString(number(n))
			}
		}
	}
	return out.String()
}
