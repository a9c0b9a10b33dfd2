// Package survey runs whole families of games, and keeps what it finds in a
// folder that several machines can share. docs/surveys.md has the format.
package survey

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/notation"
)

// setsPerChunk keeps the overhead of a file small beside the work for tiny games.
const setsPerChunk = 1 << 13

// family is a list of games, cut into chunks. The cut is part of the format.
type family struct {
	games int
	// Either groups names the games of each chunk, or the games are sets within 1..bound.
	groups      [][]member
	bound, size int // size 0 is any
}

// member is a game of a chunk. Its heap n+shift is heap n of the chunk's first.
type member struct {
	name  string
	shift int
}

func (f family) chunks() int {
	if f.groups != nil {
		return len(f.groups)
	}
	return (f.games + setsPerChunk - 1) / setsPerChunk
}

func (f family) gamesIn(chunk int) int {
	if f.groups != nil {
		return len(f.groups[chunk])
	}
	return min(setsPerChunk, f.games-chunk*setsPerChunk)
}

func binomial(n, k int) int { return int(new(big.Int).Binomial(int64(n), int64(k)).Int64()) }

// firstSet returns a chunk's first set, with bit t−1 for the take t. Sets come in the order of those numbers.
func (f family) firstSet(chunk int) (set uint64) {
	index := chunk * setsPerChunk
	if f.size == 0 {
		return uint64(index) + 1
	}
	for bit, left := f.bound-1, f.size; left > 0; bit-- {
		if below := binomial(bit, left); index >= below {
			set, index, left = set|1<<bit, index-below, left-1
		}
	}
	return set
}

func (f family) nextSet(set uint64) uint64 {
	if f.size == 0 {
		return set + 1
	}
	lowest := set & -set
	return (set + lowest) | ((set+lowest)^set)>>2/lowest // the next number with as many ones
}

const fileFamily = "file"

var errFamily = fault.Invalid.Errorf("a family is octal:N (N to 6), subsets:M (M to 32), subsets:M:K (M to 62, and up to 2^32 sets), times:A-B (B to 10^9), or a file that lists at least one game")

// describe reads a family as the user names it. A file's games are copied into the description.
func describe(typed string, open func(string) (game.Game, error)) (description, error) {
	d := description{Version: version, Family: strings.ToLower(typed)}
	if word, _, _ := strings.Cut(d.Family, ":"); word == "octal" || word == "subsets" || word == "times" {
		return d, nil
	}
	list, err := text.ReadFile(typed, 16<<20)
	if err != nil {
		return d, fmt.Errorf("a family is octal:N, subsets:M, subsets:M:K, times:A-B or a file that lists games: %w", err)
	}
	d.Family, d.Checksums = fileFamily, map[string]uint32{}
	seen := map[string]bool{}
	for i, line := range strings.Split(list, "\n") {
		name := strings.Join(text.Fields(line), " ")
		if name == "" || name[0] == '#' {
			continue
		}
		if notation.IsRulesFile(name) && !filepath.IsAbs(name) {
			if name, err = filepath.Abs(filepath.Join(filepath.Dir(typed), name)); err != nil {
				return d, err
			}
		}
		if name, err = d.admit(name, open); err != nil {
			return d, fmt.Errorf("%s, line %d: %w", typed, i+1, err)
		}
		if !seen[name] {
			seen[name], d.Games = true, append(d.Games, name)
		}
	}
	return d, nil
}

// admit checks a listed game, and returns its usual name.
func (d *description) admit(name string, open func(string) (game.Game, error)) (string, error) {
	rules, err := (&notation.Parser{Open: open}).Game(name)
	switch {
	case err != nil:
		return "", err
	case rules.Shape() == game.Row:
		return "", fault.Invalid.Errorf("a survey is of games of single heaps, and %s is not one", name)
	case game.IsCustom(rules):
		d.Checksums[name], err = checksum(name)
	}
	return rules.Name(), err
}

func checksum(path string) (uint32, error) {
	if !notation.IsRulesFile(path) {
		return 0, nil
	}
	text, err := os.ReadFile(path)
	return crc32.ChecksumIEEE(text), err
}

func (d description) family() (f family, err error) {
	word, rest, _ := strings.Cut(d.Family, ":")
	var numbers []int
	for text := range strings.SplitSeq(rest, cmp.Or(map[string]string{"times": "-"}[word], ":")) {
		n, err := nat.Parse(text)
		if (err != nil || strings.Contains(text, "-") || n.Clamp() > 1e9) && word != fileFamily {
			return f, errFamily
		}
		numbers = append(numbers, n.Clamp())
	}
	names, count := d.Games, len(numbers)
	switch {
	case word == fileFamily && len(names) > 0:
	case word == "octal" && count == 1 && numbers[0] >= 1 && numbers[0] <= 6:
		names = octalCodes(numbers[0])
	case word == "times" && count == 2 && numbers[0] >= 1 && numbers[0] <= numbers[1] && numbers[1]-numbers[0] < 100_000:
		for k := range numbers[1] - numbers[0] + 1 {
			names = append(names, "times:"+strconv.Itoa(numbers[0]+k))
		}
	case word == "subsets" && count == 1 && numbers[0] >= 1 && numbers[0] <= 32:
		return family{games: 1<<numbers[0] - 1, bound: numbers[0]}, nil
	case word == "subsets" && count == 2 && numbers[1] >= 1 && numbers[1] <= numbers[0] && numbers[0] <= 62 && binomial(numbers[0], numbers[1]) <= 1<<32:
		return family{games: binomial(numbers[0], numbers[1]), bound: numbers[0], size: numbers[1]}, nil
	default:
		return f, errFamily
	}
	return family{games: len(names), groups: group(names)}, nil
}

// octalCodes lists the codes of so many digits, where a leading 4 counts as one.
func octalCodes(digits int) (names []string) {
	for n := 1; n < 1<<(3*digits); n++ {
		names = append(names, strings.TrimRight(fmt.Sprintf(".%0*o", digits, n), "0"))
	}
	for n := range 1 << (3 * (digits - 1)) {
		names = append(names, "4."+cmp.Or(strings.TrimRight(fmt.Sprintf("%0*o", digits-1, n), "0"), "0"))
	}
	return names
}

// group puts octal games that are the same up to a shift into one chunk, the least shifted first.
func group(names []string) (groups [][]member) {
	place := map[octal.Code]int{}
	for _, name := range names {
		game, _ := builtin.Parse(name) // a file of rules is no octal game
		code, isOctal := builtin.CodeOf(game)
		if !isOctal {
			groups = append(groups, []member{{name: name}})
			continue
		}
		standard, shift := code.Standard()
		if _, known := place[standard]; !known {
			place[standard], groups = len(groups), append(groups, nil)
		}
		groups[place[standard]] = append(groups[place[standard]], member{name, shift})
	}
	for _, members := range groups {
		slices.SortStableFunc(members, func(a, b member) int { return a.shift - b.shift })
		for i := len(members) - 1; i >= 0; i-- {
			members[i].shift -= members[0].shift
		}
	}
	return groups
}
