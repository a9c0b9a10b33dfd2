// Package builtin holds the games that Takeaway knows by name. A game's file has its
// rules first, and then its theorem with the reason and the cost.
package builtin

import (
	"strings"
	"sync"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/game"
)

// Entry describes a game, or a family of games whose Name ends in a parameter.
type Entry struct {
	Name    string `json:"name"`
	Rules   string `json:"rules"`
	Example string `json:"example"`

	parse func(parameter string) (game.Game, error)
	// family reads a parameter in which numbers may be left to an input.
	family func(parameter string, number numberReader) game.Theorist
}

// List returns the built-in games.
func List() []Entry {
	return []Entry{
		{
			Name: "fibonacci", Example: "fibonacci 20", parse: always(Fibonacci),
			Rules: "Take from 1 chip up to twice what the other player just took. " +
				"The opening move may not take everything. N/LIMIT is a heap in mid-game.",
		},
		{
			Name: "times:K", Example: "times:3 100/6", parse: parseTimes, family: timesFamily,
			Rules: "As fibonacci, with K times the last take, rounded down. K is at least 1: 1, 3, 5/2 or 2.5.",
		},
		{
			Name: "take:SET", Example: "take:1-3 15", parse: parseTake, family: takeFamily,
			Rules: "Take an amount in the set from one heap. A set is written 1-3, or 1,3,7, or 2-5,9. " +
				"The endless sets are squares, primes, fibonacci and powers-of-2.",
		},
		entryOf(Ordered, "3 1 4"),
		entryOf(Ring, "2 1 3"),
		entryOf(Nim, "3 4 5"),
		entryOf(Wythoff, "10 15"),
		{
			Name: "moore:K", Example: "moore:2 3 5 6", parse: parseMoore, family: mooreFamily,
			Rules: mooreRules("K"),
		},
		entryOf(Staircase, "1 4 2"),
		entryOf(Euclid, "25 7"),
		entryOf(Lasker, "2 5 7"),
		entryOf(&splitting{name: "grundy", rules: "Split a heap into two unequal heaps.", code: octal.Grundy}, "100"),
		octalEntry("kayles", ".77", "10^100",
			"Take one pin, or two that stand together, from a row: the octal game .77."),
		octalEntry("dawson-chess", ".137", "50", "The octal game .137."),
		octalEntry("dawson-kayles", ".07", "50", "Take two pins that stand together from a row: the octal game .07."),
		octalEntry("officers", ".6", "50", "Take one chip, and leave one heap or two: the octal game .6."),
		{Name: ".CODE", Example: ".156 1000", Rules: octalRules},
		{
			Name: "FILE.star", Example: "examples/matches.star 15",
			Rules: "Your own rules: a Starlark file that defines moves(position).",
		},
	}
}

// entries spares each parse the making of the list.
var entries = sync.OnceValue(List)

func entryOf(g game.Game, heaps string) Entry {
	return Entry{Name: g.Name(), Rules: g.Rules(), Example: g.Name() + " " + heaps, parse: always(g)}
}

func octalEntry(name, digits, heaps, rules string) Entry {
	return Entry{Name: name, Rules: rules, Example: name + " " + heaps, parse: func(string) (game.Game, error) {
		code, err := octal.Parse(digits)
		return &splitting{name: name, rules: rules, code: code}, err
	}}
}

func always(g game.Game) func(string) (game.Game, error) {
	return func(string) (game.Game, error) { return g, nil }
}

// word returns the name without its parameter, and whether it has one.
func (e Entry) word() (word string, hasParameter bool) {
	word, _, hasParameter = strings.Cut(e.Name, ":")
	return word, hasParameter
}

func find(word string) (entry Entry, found bool) {
	for _, entry := range entries() {
		if own, _ := entry.word(); own == word && entry.parse != nil {
			return entry, true
		}
	}
	return entry, false
}

// Parse returns the built-in game with the given name, in any letter case.
func Parse(name string) (game.Game, error) {
	if octal.LooksLikeCode(name) {
		return parseOctal(name)
	}
	word, parameter, hasParameter := strings.Cut(strings.ToLower(name), ":")
	entry, found := find(word)
	_, wantsParameter := entry.word()
	switch {
	case !found:
		return nil, unknownGame(name, word)
	case wantsParameter && parameter == "":
		return nil, fault.Invalid.Errorf("write the game as %s, for example: %s", entry.Name, entry.Example)
	case hasParameter && !wantsParameter:
		return nil, fault.Invalid.Errorf("%s takes nothing after a colon; for example: %s", word, entry.Example)
	}
	return entry.parse(parameter)
}

func unknownGame(name, word string) error {
	var known []string
	for _, entry := range entries() {
		if own, _ := entry.word(); entry.parse != nil {
			known = append(known, own)
		}
	}
	if nearest, found := words.Nearest(word, known); found {
		parameter := strings.TrimPrefix(strings.ToLower(name), word)
		return fault.Misspelt("game", name, nat.Quote(nearest+parameter))
	}
	return fault.Invalid.Advisef(fault.SeeGames, "unknown game %s, and a position starts with a game", nat.Quote(name))
}
