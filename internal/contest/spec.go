// Package contest answers contest problems in their exact formats. A problem is
// a declaration, Spec, over the library: docs/problems.md describes its fields.
package contest

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/contest/founding"
)

// Spec declares a problem. A setter's file holds the same fields.
type Spec struct {
	Title  string `toml:"title"`
	Game   string `toml:"game"` // {name} stands for a number or list of the input
	Misere bool   `toml:"misere"`
	Heaps  string `toml:"heaps"` // the names that hold them
	Each   bool   `toml:"each"`  // answer every heap from 1 up to the one given

	Cases  string            `toml:"cases"` // one, counted, until-eof or until-zero
	Input  []string          `toml:"input"` // the lines of a case
	Limits map[string]string `toml:"limits"`

	First   string `toml:"first"`
	Second  string `toml:"second"`
	Joined  bool   `toml:"joined"`   // a case's answers share one line
	AnyMove bool   `toml:"any_move"` // any winning move is accepted

	// The rest is for the catalogue.
	ID      string   `toml:"-"`
	Aliases []string `toml:"-"`
	// GenCases bounds the cases of a generated test where each is much work.
	GenCases int `toml:"-"`
	// Twist is for a problem that is not just a position written out.
	Twist *Twist `toml:"-"`

	// tuned replaces the general loop of Judge.
	tuned *founding.Problem
}

// Twist holds whatever a problem does in its own way. Any field may be nil.
type Twist struct {
	// Heaps returns the heaps of a case that does not list them.
	Heaps func(Case) []nat.Nat
	// Answer answers a case in place of the Judge.
	Answer func(work *budget.Work, j *Judge, c Case) (Outcome, error)
	// Check holds a case to limits that a Spec cannot state.
	Check func(Case) error
	// Repair changes a random case so that it is likely to pass Check. random returns a number below n.
	Repair func(c Case, random func(n int) int)
	// Accepts says whether the lines of an answer name a winning move.
	Accepts func(c Case, lines []string) bool
	// Program says to an emitted solution what Heaps or Answer says to the Judge.
	Program Program
}

// Program is source in the language of package code. Any field may be empty.
type Program struct {
	// Heaps defines heapsOf, which turns the list that Spec.Heaps names into the heaps.
	Heaps string
	// Run defines run, the whole solution.
	Run string
	// ValuesTo gives Run the function heapValue: the game's nim values, for heaps up to this.
	ValuesTo int
}

// The ways in which cases follow each other.
const (
	One       = "one"
	Counted   = "counted"
	UntilEOF  = "until-eof"
	UntilZero = "until-zero"
)
