// Package code writes a program once, in a small part of Go, and translates it
// into each language that contest judges accept.
//
// The part has functions, the types int (64 bits), bool and []int, if and else, and
// three loops: "for i := a; i < b; i++", "for _, x := range list" and "for condition".
// A variable is an int or a list. No division has a negative operand, and operators
// that the languages rank differently, such as ^ and &, stand in brackets.
//
// These functions are built in: len, push(list, n), zeros(count), order(list), say(text),
// sayNumber, sayList, more(), readNumber(), readList(count) and readCells(), which
// gives the character codes of a word. A program starts at its function run.
package code

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
)

// Largest is the largest number that a program may be given. The sum of four still fits 64 bits.
const Largest = 2_000_000_000_000_000_000

// LongestWord is the most characters that readCells reads.
const LongestWord = 100_000

// Program is a program under construction. The zero value is empty.
type Program struct {
	tables, functions []string
}

// Define adds the source of some functions, unless it has been added before. A
// function must be defined after those that it calls.
func (p *Program) Define(source string) {
	if !slices.Contains(p.functions, source) {
		p.functions = append(p.functions, source)
	}
}

// Unique returns a name for a table or a function that is new to the program, provided
// that the one asked for before it has been defined.
func (p *Program) Unique(name string) string {
	if count := len(p.tables) + len(p.functions); count > 0 {
		return fmt.Sprint(name, count)
	}
	return name
}

// Table adds a constant list to a program, and returns its name.
func Table[Entry any](p *Program, name, comment string, entries []Entry) string {
	const perLine = 20
	name = p.Unique(name)
	var source strings.Builder
	fmt.Fprintf(&source, "// %s\nvar %s = []int{\n", comment, name)
	for line := range slices.Chunk(entries, perLine) {
		source.WriteString("   ")
		for _, entry := range line {
			fmt.Fprintf(&source, " %v,", entry)
		}
		source.WriteString("\n")
	}
	p.tables = append(p.tables, source.String()+"}")
	return name
}

// Source returns the program in one of the Languages, under some lines of comment.
// Functions and tables that it never uses are left out.
func (p *Program) Source(language string, heading ...string) (string, error) {
	d, known := dialectOf(language)
	if !known {
		return "", fault.Invalid.Errorf("the language must be one of %s", strings.Join(Languages, ", "))
	}
	portable := strings.Join(slices.Concat(p.tables, []string{prelude}, p.functions), "\n\n")
	body, used, err := translate(portable, d)
	if err != nil {
		return "", err
	}
	var source strings.Builder
	// Python takes a first comment such as "Decoding: a game" to name the file's encoding.
	disarm := strings.NewReplacer("coding:", "coding :", "coding=", "coding =")
	for _, line := range heading {
		fmt.Fprintln(&source, d.comment, disarm.Replace(line))
	}
	source.WriteString(d.head(used))
	for _, name := range slices.Sorted(maps.Keys(d.helpers)) {
		if used[name] {
			source.WriteString("\n" + d.helpers[name] + "\n")
		}
	}
	source.WriteString(body + d.foot)
	return d.finish(source.String())
}

// Input returns the variable for a name of the user's, apart from every language's
// own names and from the counters i and j.
func Input(name string) string {
	if len(name) == 1 && !strings.Contains("ij_", name) {
		return name
	}
	return "in_" + name
}

// Literal writes text as a string that all the languages read alike. In C++, ?? could start a trigraph.
func Literal(text string) string {
	escapes := strings.NewReplacer("??", `\077\077`, `\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	return `"` + escapes.Replace(text) + `"`
}

// prelude is the built-in functions that every language writes alike.
const prelude = `
func readList(count int) []int {
	items := zeros(count)
	for i := 0; i < count; i++ {
		items[i] = readNumber()
	}
	return items
}

func sayList(items []int) {
	for i := 0; i < len(items); i++ {
		if i > 0 {
			say(" ")
		}
		sayNumber(items[i])
	}
}`
