// Package notation reads positions as people write them.
package notation

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// Limits on one position. They keep a short text from asking for endless memory.
const (
	MaxHeaps  = 20_000_000
	maxDigits = 5 * nat.MaxDigits
)

// Parser reads positions. The zero value knows the built-in games and has no standard input.
type Parser struct {
	// Stdin supplies the heaps for which "-" stands.
	Stdin *text.Reader
	// Open loads a file of rules. If it is nil, no name opens a file.
	Open func(path string) (game.Game, error)

	heaps, bits int
}

// Parse reads a position from text alone.
func Parse(text string) (game.Position, error) { return (&Parser{}).Position(text) }

// Game reads the name of a game with no heaps.
func (p *Parser) Game(args ...string) (game.Game, error) {
	words := split(args)
	if len(words) == 0 {
		return nil, fault.Invalid.Errorf("name a game; `takeaway games` lists them")
	}
	rules, rest, err := p.game(words)
	if err == nil && len(rest) > 0 {
		return nil, fault.Invalid.Errorf("only a game is wanted here, with no heaps, but %s follows it", nat.Quote(rest[0]))
	}
	return rules, err
}

// Position reads a position given as one text or as several words.
func (p *Parser) Position(args ...string) (game.Position, error) {
	names := split(args)
	if len(names) == 0 {
		return nil, fault.Invalid.Errorf("give a position: a game and its heaps, such as `fibonacci 20`")
	}
	p.heaps, p.bits = 0, 0
	var position game.Position
	for start, i := 0, 0; i <= len(names); i++ {
		if i < len(names) && names[i] != "+" {
			continue
		}
		if i == start {
			return nil, fault.Invalid.Errorf("the %s part is empty: a + needs a game and its heaps on each side", words.Ordinal(len(position)))
		}
		part, err := p.part(names[start:i])
		if err != nil {
			if start > 0 || i < len(names) {
				err = fmt.Errorf("in the %s part: %w", words.Ordinal(len(position)), err)
			}
			return nil, err
		}
		position, start = append(position, part), i+1
	}
	return position, nil
}

// IsRulesFile reports whether a game's name is the path of a Starlark file.
func IsRulesFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".star") }

func split(args []string) (words []string) {
	for _, arg := range args {
		if IsRulesFile(arg) && !strings.Contains(arg, " + ") {
			words = append(words, arg) // a path may hold spaces
		} else {
			words = append(words, text.Fields(arg)...)
		}
	}
	return words
}

// game reads the first word, and those that continue a set typed as "take:1, 3, 7".
func (p *Parser) game(words []string) (game.Game, []string, error) {
	if IsRulesFile(words[0]) {
		if p.Open == nil {
			return nil, nil, fault.Invalid.Errorf("%s names a file of rules, and no files are opened here", nat.Quote(words[0]))
		}
		rules, err := p.Open(words[0])
		return rules, words[1:], err
	}
	count := 1
	for strings.Contains(words[0], ":") && count < len(words) && (strings.HasSuffix(words[count-1], ",") || words[count][0] == ',') {
		count++
	}
	rules, err := builtin.Parse(strings.Join(words[:count], ""))
	return rules, words[count:], err
}

func (p *Parser) part(words []string) (game.Part, error) {
	rules, words, err := p.game(words)
	if err != nil {
		return game.Part{}, err
	}
	if game.IsCustom(rules) && len(words) == 1 && words[0] == game.NoHeaps {
		return game.Part{Game: rules}, nil
	}
	b := builder{Parser: p, game: rules}
	for _, word := range words {
		if word == "-" {
			err = b.readStdin()
		} else {
			err = b.addWord(word)
		}
		if err != nil {
			return game.Part{}, err
		}
	}
	return b.finish()
}

// builder gathers the heaps of one part.
type builder struct {
	*Parser
	game    game.Game
	numbers []nat.Nat
	limits  map[int][]nat.Nat // the numbers after a heap's slashes
}

func (b *builder) readStdin() error {
	in := b.Stdin
	if in == nil {
		return fault.Invalid.Errorf("\"-\" stands for heaps on standard input, which is not available here, or was used already")
	}
	b.Stdin = nil
	for {
		plain := in.Plain()
		for _, n := range plain {
			if err := b.add(nat.New(n)); err != nil {
				return err
			}
		}
		if in.Skip(len(plain)); len(plain) > 0 {
			continue
		}
		word, err := in.Word()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := b.addWord(string(word)); err != nil {
			return fmt.Errorf("standard input, line %d: %w", in.Line(), err)
		}
	}
}

func (b *builder) addWord(word string) error {
	items := strings.Split(word, ",")
	// Where the game fixes the number of heaps, 100,200 has one reading.
	if looksGrouped(items, len(items) == game.SizeOf(b.game) && len(b.numbers) == 0) {
		return fault.Invalid.Errorf("%s could be one heap or several: write one heap without commas, or put spaces between heaps", nat.Quote(word))
	}
	for i, item := range items {
		if item == "" && (i == 0 || i == len(items)-1) {
			continue
		}
		if err := b.addHeap(item); err != nil {
			return err
		}
	}
	return nil
}

// looksGrouped reports whether commas might mark thousands, as in 1,000 or 5,12,000.
func looksGrouped(items []string, onlyZeros bool) bool {
	if items[len(items)-1] == "" {
		items = items[:len(items)-1]
	}
	whole := !onlyZeros && len(items) > 1 && len(items[0]) >= 1 && len(items[0]) <= 3 && items[0][0] != '0'
	for _, item := range items[min(1, len(items)):] {
		digits, _, _ := strings.Cut(item, "/")
		isGroup := len(digits) == 3 && strings.Trim(digits, "0123456789") == ""
		if isGroup && digits[0] == '0' {
			return true
		}
		whole = whole && isGroup
	}
	return whole
}

func (b *builder) addHeap(text string) error {
	heap, limit, hasLimit := strings.Cut(text, "/")
	n, err := nat.Parse(heap)
	if err != nil {
		if _, notGame := builtin.Parse(text); notGame == nil {
			return fault.Invalid.Errorf("%s is a game where a heap should be: join games with a + that stands alone", nat.Quote(text))
		}
		return fault.BadNumberIn("the "+words.Ordinal(len(b.numbers))+" heap", err)
	}
	if hasLimit {
		if b.game.Shape() != game.Limited {
			return fault.Invalid.Errorf("%s has a limit, which only heaps of fibonacci and times:K have", nat.Quote(text))
		}
		if err := b.addLimits(limit); err != nil {
			return err
		}
	}
	return b.add(n)
}

// addLimits reads what follows a heap's slash. The user's rules may have several numbers there.
func (b *builder) addLimits(text string) error {
	texts := []string{text}
	if game.IsCustom(b.game) {
		texts = strings.Split(text, "/")
	}
	if b.limits == nil {
		b.limits = map[int][]nat.Nat{}
	}
	for _, text := range texts {
		most, err := nat.Parse(text)
		if err != nil {
			return fault.BadNumberIn("the limit of the "+words.Ordinal(len(b.numbers))+" heap", err)
		}
		b.limits[len(b.numbers)] = append(b.limits[len(b.numbers)], most)
		b.bits += most.BitLen()
	}
	return nil
}

func (b *builder) add(n nat.Nat) error {
	if b.heaps++; b.heaps > MaxHeaps {
		return fault.TooLarge.Errorf("a position may have up to %d heaps", MaxHeaps)
	}
	if n.BitLen() > 64 {
		b.bits += n.BitLen()
	}
	if b.bits > maxDigits/3*10 {
		return fault.TooLarge.Errorf("the long numbers of a position may have up to %d digits in all", maxDigits)
	}
	b.numbers = append(b.numbers, n)
	return nil
}

func (b *builder) finish() (game.Part, error) {
	part, err := NewPart(b.game, b.numbers)
	for i, limit := range b.limits {
		part.States[i] = append(part.States[i], limit...)
	}
	return part, err
}

// NewPart returns a game with its heaps, if the game can have so many.
func NewPart(rules game.Game, heaps []nat.Nat) (game.Part, error) {
	if len(heaps) == 0 {
		return game.Part{}, fault.Invalid.Errorf("%s has no heaps: put them after the game, or give - and supply them on standard input", rules.Name())
	}
	if size := game.SizeOf(rules); size > 0 && len(heaps) != size {
		return game.Part{}, fault.Invalid.Errorf("%s needs exactly %d heaps, not %d", rules.Name(), size, len(heaps))
	}
	return game.NewPart(rules, heaps...), nil
}
