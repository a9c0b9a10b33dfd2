// Package notation reads positions as people write them.
package notation

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// Opener loads a file of rules.
type Opener func(path string) (game.Game, error)

// Parser reads positions. The zero value knows the built-in games and has no standard input.
type Parser struct {
	// Stdin supplies the heaps for which "-" stands.
	Stdin *text.Reader
	// Open may be called more than once for a path. If it is nil, no name opens a file.
	Open Opener

	heaps, bits int // of the position so far
}

// Parse reads a position from text alone.
func Parse(position string) (game.Position, error) { return (&Parser{}).Position(position) }

// IsRulesFile reports whether a game's name is the path of a Starlark file, perhaps with parameters.
func IsRulesFile(name string) bool {
	path, _ := SplitRulesName(name)
	return strings.EqualFold(filepath.Ext(path), ".star")
}

// SplitRulesName parts a name such as rules.star:K=3 at the colon after the path.
func SplitRulesName(name string) (path, parameters string) {
	for end := len(name); end >= 0; end = strings.LastIndexByte(name[:end], ':') {
		if strings.EqualFold(filepath.Ext(name[:end]), ".star") {
			return name[:end], name[min(end+1, len(name)):]
		}
	}
	return name, ""
}

// Game reads the name of a game with no heaps.
func (p *Parser) Game(args ...string) (game.Game, error) {
	tokens := tokenize(args)
	if len(tokens) == 0 {
		return nil, fault.Invalid.Advisef(fault.SeeGames, "name a game")
	}
	g, rest, err := p.leadingGame(tokens)
	if err == nil && len(rest) > 0 {
		return nil, fault.Invalid.Errorf("only a game is wanted here, with no heaps, but %s follows it",
			nat.Quote(rest[0]))
	}
	return g, err
}

// Position reads a position given as one text or as several words. It opens every
// file of rules before it reads Stdin, so a caller may still start afresh when one is opened.
func (p *Parser) Position(args ...string) (game.Position, error) {
	tokens := tokenize(args)
	if len(tokens) == 0 {
		return nil, fault.Invalid.Errorf("give a position: a game and its heaps, such as `fibonacci 20`")
	}
	parts := splitAtPlus(tokens)
	inPart := func(index int, err error) error {
		if len(parts) == 1 {
			return err
		}
		return fmt.Errorf("in the %s part: %w", words.Ordinal(index), err)
	}
	position := make(game.Position, len(parts))
	for i, part := range parts {
		if len(part) == 0 {
			return nil, fault.Invalid.Errorf("the %s part is empty: a + needs a game and its heaps on each side",
				words.Ordinal(i))
		}
		g, heaps, err := p.leadingGame(part)
		if err != nil {
			return nil, inPart(i, err)
		}
		position[i].Game, parts[i] = g, heaps
	}
	p.heaps, p.bits = 0, 0
	for i, heaps := range parts {
		part, err := p.part(position[i].Game, heaps)
		if err != nil {
			return nil, inPart(i, err)
		}
		position[i] = part
	}
	return position, nil
}

// ParseHeaps reads the heaps of a game, as they are written after its name.
func ParseHeaps(g game.Game, heaps string) (game.Part, error) {
	return (&Parser{}).part(g, text.Fields(heaps))
}

func tokenize(args []string) (tokens []string) {
	for _, arg := range args {
		path, parameters := SplitRulesName(arg)
		if IsRulesFile(path) && !strings.Contains(arg, " + ") {
			// A path may hold spaces, and parameters may not.
			rest := text.Fields(arg[len(path):])
			if parameters == "" {
				rest = []string{""}
			}
			tokens = append(append(tokens, path+rest[0]), rest[1:]...)
		} else {
			tokens = append(tokens, text.Fields(arg)...)
		}
	}
	return tokens
}

func splitAtPlus(tokens []string) (parts [][]string) {
	for {
		plus := slices.Index(tokens, "+")
		if plus < 0 {
			return append(parts, tokens)
		}
		parts = append(parts, tokens[:plus])
		tokens = tokens[plus+1:]
	}
}

// leadingGame reads the first token, and those that continue a set typed as "take:1, 3, 7".
func (p *Parser) leadingGame(tokens []string) (g game.Game, rest []string, err error) {
	path, parameters := SplitRulesName(tokens[0])
	mayGoOn := parameters != "" || !IsRulesFile(path) && strings.Contains(path, ":")
	count := 1
	for mayGoOn && count < len(tokens) {
		if !strings.HasSuffix(tokens[count-1], ",") && tokens[count][0] != ',' {
			break
		}
		count++
	}
	name := strings.Join(tokens[:count], "")
	switch {
	case !IsRulesFile(name):
		g, err = builtin.Parse(name)
	case p.Open == nil:
		err = fault.Invalid.Errorf("%s names a file of rules, and no files are opened here", nat.Quote(name))
	default:
		g, err = p.Open(name)
	}
	return g, tokens[count:], err
}
