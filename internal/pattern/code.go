package pattern

import (
	"fmt"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/pattern/code"
)

// Domain is the states for which code must be right.
type Domain struct {
	Largest nat.Nat // no heap is above this, which is at most code.Largest
	// CaseBound, if not empty, is an expression that Setup may use: no heap of the case is above it.
	CaseBound string
}

// Code is a rule within a program. Each function makes an expression, given that of
// a heap or, if ReadsList, of a list of heaps.
type Code struct {
	ReadsList bool
	Setup     string                       // statements for each case, once its numbers are read
	Entry     func(argument string) string // nil if the rule gives only Wins
	Wins      func(argument string) string

	// The rest are optional.

	// Starts lists, for a ring, 1 for each start that the player to move wins and 0 for the others.
	Starts func(list string) string
	// Take is the least winning take from a single heap.
	Take func(heap string) string
	// TakeTo is statements that set take to the least take that brings heap to the
	// nim value wanted. If there is none, they leave take at 0.
	TakeTo string
	// OneTake says that no heap has two takes to one value.
	OneTake bool
	// Modulus, if not 0, says that a heap from Modulus on plays as any other with its remainder.
	Modulus nat.Nat
}

// ErrNoCode is the error for a rule that no program of machine words can follow within a domain.
var ErrNoCode = fault.Undecided.Errorf("the pattern cannot be written as a program for these limits")

// Code is Rule.Code, with the way to find a move if that is known.
func (p Pattern) Code(program *code.Program, domain Domain) (Code, error) {
	c, err := p.Rule.Code(program, domain)
	if err == nil && p.Takes != nil && p.Of == claim.Values {
		p.Takes.addTo(&c, program)
	}
	return c, err
}

// byEntry returns the code of a rule whose entry is an expression.
func byEntry(entry func(argument string) string) Code {
	return Code{Entry: entry, Wins: func(argument string) string { return entry(argument) + " != 0" }}
}

// calling makes calls of a function on the argument, followed by others.
func calling(function string, others ...any) func(argument string) string {
	return func(argument string) string {
		call := function + "(" + argument
		for _, other := range others {
			call += fmt.Sprint(", ", other)
		}
		return call + ")"
	}
}

// onLists returns the same code for a rule that reads a list.
func (c Code) onLists() Code {
	c.ReadsList = true
	return c
}

// tableComment heads a table of the entries of heaps from 0.
func tableComment(entries int, more string) string {
	return fmt.Sprintf("For heaps 0 to %d, 0 if the player to move loses, and else the nim value or 1. %s",
		entries-1, more)
}
