// Package builtin holds the built-in games: for each, its moves, its theorem and
// its explanation.
package builtin

import (
	"cmp"
	"slices"
	"strings"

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
}

// List returns the built-in games.
func List() []Entry {
	return []Entry{
		{"fibonacci", "Take from 1 chip up to twice what the other player just took. The opening move may not take everything. N/LIMIT is a heap in mid-game.", "fibonacci 20", only(Fibonacci)},
		{"times:K", "As fibonacci, with K times the last take, rounded down. K is at least 1: 1, 3, 5/2 or 2.5.", "times:3 100/6", parseTimes},
		{"take:SET", "Take an amount in the set from one heap. A set is written 1-3, or 1,3,7, or 2-5,9. The endless sets are squares, primes, fibonacci and powers-of-2.", "take:1-3 15", parseTake},
		{"ordered", "Take any amount from the first pile that is not empty.", "ordered 3 1 4", only(Ordered)},
		{"ring", "Piles stand in a ring. From a starting pile, going clockwise, take any amount from the first pile that is not empty. Each start has its own answer.", "ring 2 1 3", only(Ring)},
		{"nim", "Take any amount from one heap.", "nim 3 4 5", only(Nim)},
		{"wythoff", "Two heaps. Take any amount from one, or the same amount from both.", "wythoff 10 15", only(Wythoff)},
		{"moore:K", "Take any amounts from up to K heaps.", "moore:2 3 5 6", parseMoore},
		{"staircase", "Move any coins one step down; from the lowest step they leave. The lowest step comes first.", "staircase 1 4 2", only(Staircase)},
		{"euclid", "Two numbers. Take a multiple of the smaller from the larger; the game ends at a zero.", "euclid 25 7", only(Euclid)},
		{"lasker", "Take any amount from a heap, or split it in two.", "lasker 2 5 7", only(Lasker)},
		{"grundy", "Split a heap into two unequal heaps.", "grundy 100", named("grundy", octal.Grundy)},
		{"kayles", "Take one pin, or two that stand together, from a row: the octal game .77.", "kayles 10^100", namedOctal("kayles", ".77")},
		{"dawson-chess", "The octal game .137.", "dawson-chess 50", namedOctal("dawson-chess", ".137")},
		{"dawson-kayles", "Take two pins that stand together from a row: the octal game .07.", "dawson-kayles 50", namedOctal("dawson-kayles", ".07")},
		{"officers", "Take one chip, and leave one heap or two: the octal game .6.", "officers 50", namedOctal("officers", ".6")},
		{".CODE", "An octal game. Digit i says what may be left after taking i: add 1 for nothing, 2 for one heap, 4 for two heaps. A leading 4. allows a split with no take.", ".156 1000", nil},
		{"FILE.star", "Your own rules: a Starlark file that defines moves(position).", "examples/matches.star 15", nil},
	}
}

func only(g game.Game) func(string) (game.Game, error) {
	return func(string) (game.Game, error) { return g, nil }
}

// Parse returns the built-in game with the given name, in any letter case.
func Parse(name string) (game.Game, error) {
	word, parameter, hasParameter := strings.Cut(strings.ToLower(name), ":")
	if octal.LooksLikeCode(name) {
		return parseOctal(name)
	}
	var names []string
	for _, entry := range List() {
		entryWord, _, wantsParameter := strings.Cut(entry.Name, ":")
		switch {
		case entry.parse == nil:
		case word != entryWord:
			names = append(names, entryWord)
		case wantsParameter && parameter == "":
			return nil, fault.Invalid.Errorf("write the game as %s, for example: %s", entry.Name, entry.Example)
		case hasParameter && !wantsParameter:
			return nil, fault.Invalid.Errorf("%s takes nothing after a colon; for example: %s", word, entry.Example)
		default:
			return entry.parse(parameter)
		}
	}
	if nearest, found := words.Nearest(word, names); found {
		if hasParameter {
			nearest += ":" + parameter
		}
		return nil, fault.Invalid.Errorf("unknown game %s: did you mean %s?", nat.Quote(name), nat.Quote(nearest))
	}
	return nil, fault.Invalid.Errorf("unknown game %s: a position starts with a game, and `takeaway games` lists them", nat.Quote(name))
}

// RulesOf says a game's rules to a player.
func RulesOf(g game.Game) string {
	word, parameter, _ := strings.Cut(g.Name(), ":")
	switch {
	case game.IsCustom(g):
		return "The moves are those of your rules."
	case word == "take":
		return "Take an amount in the set " + parameter + " from one heap."
	case word == "moore":
		return "Take any amounts from up to " + parameter + " heaps."
	case word == "times" || word == "fibonacci":
		return "Take from 1 chip up to " + cmp.Or(parameter, "2") + " times what the other player just took. The opening move may not take everything."
	case octal.LooksLikeCode(word):
		word = ".CODE"
	}
	entries := List()
	return entries[slices.IndexFunc(entries, func(e Entry) bool { return e.Name == word })].Rules
}
