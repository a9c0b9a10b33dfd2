package survey

import (
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
)

// version is the version of the folder's format.
const version = 1

// mostListBytes bounds a file that lists games.
const mostListBytes = 16 << 20

// description is survey.json.
type description struct {
	Version   int               `json:"version"`
	Family    string            `json:"family"`
	Games     []string          `json:"games,omitempty"`
	Checksums map[string]uint32 `json:"checksums,omitempty"` // of files of rules
}

// sameGames reports whether two descriptions are of the same games under the same rules.
func (d description) sameGames(other description) bool {
	return d.Family == other.Family && slices.Equal(d.Games, other.Games) && maps.Equal(d.Checksums, other.Checksums)
}

// describe reads a family as the user names it: by a formula such as octal:3, or by a file.
func describe(familyName string, open func(string) (game.Game, error)) (description, error) {
	formula := strings.ToLower(familyName)
	kind, _, _ := strings.Cut(formula, ":")
	switch kind {
	case octalKind, subsetsKind, timesKind:
		return description{Version: version, Family: formula}, nil
	}
	return describeList(familyName, open)
}

// describeList copies a file's games into a description, each once, so that the
// survey can go on without the file.
func describeList(path string, open func(string) (game.Game, error)) (description, error) {
	list, err := text.ReadFile(path, mostListBytes)
	if err != nil {
		return description{}, fmt.Errorf(
			"a family is octal:N, subsets:M, subsets:M:K, times:A-B or a file that lists games: %w", err)
	}
	d := description{Version: version, Family: fileKind, Checksums: map[string]uint32{}}
	seen := map[string]bool{}
	for i, line := range strings.Split(list, "\n") {
		entry := strings.Join(text.Fields(line), " ")
		if entry == "" || entry[0] == '#' {
			continue
		}
		if notation.IsRulesFile(entry) && !filepath.IsAbs(entry) {
			besideList := filepath.Join(filepath.Dir(path), entry)
			entry, err = filepath.Abs(besideList)
			if err != nil {
				return description{}, err
			}
		}
		name, err := d.admit(entry, open)
		if err != nil {
			return description{}, fmt.Errorf("%s, %w", path, fault.AtLine(i+1, err))
		}
		if !seen[name] {
			seen[name] = true
			d.Games = append(d.Games, name)
		}
	}
	return d, nil
}

// admit checks an entry of a list, and returns the usual name of its game. For a
// file of rules it records the checksum.
func (d *description) admit(entry string, open func(string) (game.Game, error)) (name string, err error) {
	parser := notation.Parser{Open: open}
	g, err := parser.Game(entry)
	if err != nil {
		return "", err
	}
	if g.Form().Shape == game.Row {
		return "", fault.Invalid.Errorf("a survey is of games of single heaps, and %s is not one", entry)
	}
	if notation.IsRulesFile(entry) {
		sum, err := checksum(entry)
		if err != nil {
			return "", err
		}
		d.Checksums[entry] = sum
	}
	return g.Name(), nil
}

// checkUnchanged refuses a file of rules that is not as it was, since the rows of
// earlier runs would then be of another game.
func (d description) checkUnchanged(name string) error {
	if !notation.IsRulesFile(name) {
		return nil
	}
	sum, _ := checksum(name) // a file that is gone has the sum of an empty one
	if sum != d.Checksums[name] {
		return fault.Invalid.Errorf("it has changed or gone since the survey began: restore it, or use another --dir")
	}
	return nil
}

// checksum returns the CRC-32 of a file of rules, or 0 for a game that has no file.
func checksum(name string) (uint32, error) {
	if !notation.IsRulesFile(name) {
		return 0, nil
	}
	path, _ := notation.SplitRulesName(name)
	source, err := os.ReadFile(path)
	return crc32.ChecksumIEEE(source), err
}
