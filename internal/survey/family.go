package survey

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// The kinds of family, by the word before the colon.
const (
	octalKind   = "octal"
	subsetsKind = "subsets"
	timesKind   = "times"
	fileKind    = "file"
)

// The bounds on a family.
const (
	largestArgument = 1_000_000_000
	mostOctalDigits = 6
	mostTimesGames  = 100_000
	mostSetsLog2    = 32 // a family has at most 2^32 sets
	largestTake     = 62 // a set is the bits of a word, with room for the carry of nextSet
)

var errFamily = fault.Invalid.Errorf("a family is octal:N (N to 6), subsets:M (M to 32), " +
	"subsets:M:K (M to 62, and up to 2^32 sets), times:A-B (B to 10^9), or a file that lists at least one game")

// setsPerChunk keeps the overhead of a file small beside the work for tiny games.
const setsPerChunk = 1 << 13

// family is a list of games, cut into chunks. The cut is part of the format.
//
// Either groups names the games of each chunk, or it is nil and the games are
// subtraction sets, which are too many to name.
type family struct {
	games  int
	groups [][]member
	bound  int // the takes of a set lie within 1..bound
	size   int // the number of takes in a set, or 0 for any
}

func (f family) ofSets() bool { return f.groups == nil }

func (f family) chunks() int {
	if f.ofSets() {
		return (f.games + setsPerChunk - 1) / setsPerChunk
	}
	return len(f.groups)
}

func (f family) gamesIn(chunk int) int {
	if f.ofSets() {
		return min(setsPerChunk, f.games-chunk*setsPerChunk)
	}
	return len(f.groups[chunk])
}

// family returns the games that d describes.
func (d description) family() (family, error) {
	kind, rest, _ := strings.Cut(d.Family, ":")
	if kind == fileKind {
		return namedGames(d.Games)
	}
	separator := ":"
	if kind == timesKind {
		separator = "-"
	}
	args, ok := parseArguments(rest, separator)
	if !ok {
		return family{}, errFamily
	}
	switch {
	case kind == octalKind && len(args) == 1:
		return octalGames(args[0])
	case kind == timesKind && len(args) == 2:
		return timesGames(args[0], args[1])
	case kind == subsetsKind && len(args) == 1:
		return allSets(args[0])
	case kind == subsetsKind && len(args) == 2:
		return setsOfSize(args[0], args[1])
	}
	return family{}, errFamily
}

// parseArguments reads the numbers of a formula, each from 1 to largestArgument.
func parseArguments(list, separator string) (args []int, ok bool) {
	for word := range strings.SplitSeq(list, separator) {
		if strings.Contains(word, "-") {
			return nil, false // nat.Parse would take a range for a difference
		}
		n, err := nat.Parse(word)
		if err != nil || n.IsZero() || n.Clamp() > largestArgument {
			return nil, false
		}
		args = append(args, n.Clamp())
	}
	return args, true
}

func namedGames(names []string) (family, error) {
	if len(names) == 0 {
		return family{}, errFamily
	}
	return family{games: len(names), groups: groupShifts(names)}, nil
}

func octalGames(digits int) (family, error) {
	if digits > mostOctalDigits {
		return family{}, errFamily
	}
	return namedGames(octalCodes(digits))
}

func timesGames(first, last int) (family, error) {
	count := last - first + 1
	if count < 1 || count > mostTimesGames {
		return family{}, errFamily
	}
	names := make([]string, count)
	for i := range names {
		names[i] = "times:" + strconv.Itoa(first+i)
	}
	return namedGames(names)
}

func allSets(bound int) (family, error) {
	if bound > mostSetsLog2 {
		return family{}, errFamily
	}
	return family{games: 1<<bound - 1, bound: bound}, nil
}

func setsOfSize(bound, size int) (family, error) {
	if size > bound || bound > largestTake {
		return family{}, errFamily
	}
	count := binomial(bound, size)
	if count > 1<<mostSetsLog2 {
		return family{}, errFamily
	}
	return family{games: count, bound: bound, size: size}, nil
}

// octalCodes lists the codes of so many digits, where a leading 4 counts as one.
func octalCodes(digits int) (codes []string) {
	const bitsPerDigit = 3
	for n := 1; n < 1<<(bitsPerDigit*digits); n++ {
		codes = append(codes, "."+afterPoint(n, digits))
	}
	for n := range 1 << (bitsPerDigit * (digits - 1)) {
		codes = append(codes, "4."+afterPoint(n, digits-1))
	}
	return codes
}

// afterPoint writes n in so many octal digits, less the zeros at the end. Zero itself is "0".
func afterPoint(n, digits int) string {
	if n == 0 {
		return "0"
	}
	return strings.TrimRight(fmt.Sprintf("%0*o", digits, n), "0")
}
