package notation

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// Limits on one position. They keep a short text from asking for endless memory.
const (
	MaxHeaps  = 20_000_000
	maxDigits = 5 * nat.MaxDigits
	maxBits   = maxDigits / 3 * 10
)

// NewPart returns a game with its heaps, if the game can have so many.
func NewPart(g game.Game, heaps []nat.Nat) (game.Part, error) {
	if len(heaps) == 0 {
		return game.Part{}, fault.Invalid.Advisef(fault.GiveHeaps, "%s has no heaps", g.Name())
	}
	if wanted := g.Form().Heaps; wanted > 0 && len(heaps) != wanted {
		cause := game.HeapCountError{Game: g.Name(), Heaps: wanted}
		return game.Part{}, fault.Invalid.Errorf("%w, not %d", cause, len(heaps))
	}
	return game.NewPart(g, heaps...), nil
}

func (p *Parser) part(g game.Game, tokens []string) (part game.Part, err error) {
	r := heapReader{Parser: p, form: g.Form()}
	if r.form.MayVanish && slices.Equal(tokens, []string{game.NoHeaps}) {
		return game.Part{Game: g}, nil
	}
	for _, token := range tokens {
		if token == "-" {
			err = r.readStdin()
		} else {
			err = r.addToken(token)
		}
		if err != nil {
			return part, err
		}
	}
	part, err = NewPart(g, r.numbers)
	for i, extras := range r.extras {
		part.States[i] = append(part.States[i], extras...)
	}
	return part, err
}

// heapReader gathers the heaps of one part.
type heapReader struct {
	*Parser
	form    game.Form
	numbers []nat.Nat
	extras  map[int][]nat.Nat // the numbers after a heap's slashes
}

func (r *heapReader) readStdin() error {
	in := r.Stdin
	if in == nil {
		return fault.Invalid.Errorf(
			`"-" stands for heaps on standard input, which is not available here, or was used already`)
	}
	r.Stdin = nil
	for {
		plain := in.Plain()
		for _, n := range plain {
			if err := r.add(nat.New(n)); err != nil {
				return err
			}
		}
		in.Skip(len(plain))
		if len(plain) > 0 {
			continue
		}
		word, err := in.Word()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.addToken(string(word)); err != nil {
			return fmt.Errorf("standard input, %w", fault.AtLine(in.Line(), err))
		}
	}
}

func (r *heapReader) addToken(token string) error {
	items := strings.Split(token, ",")
	// Where the game fixes the number of heaps, 100,200 has one reading.
	fillsGame := len(items) == r.form.Heaps && len(r.numbers) == 0
	if hasPaddedGroup(items) || !fillsGame && looksLikeThousands(items) {
		return fault.Invalid.Errorf(
			"%s could be one heap or several: write one heap without commas, or put spaces between heaps",
			nat.Quote(token))
	}
	for i, item := range items {
		if item == "" && (i == 0 || i == len(items)-1) {
			continue
		}
		if err := r.addHeap(item); err != nil {
			return err
		}
	}
	return nil
}

// isGroup reports whether an item after a comma could be three digits of a longer number.
func isGroup(item string) bool {
	digits, _, _ := strings.Cut(item, "/")
	return len(digits) == 3 && strings.Trim(digits, "0123456789") == ""
}

// hasPaddedGroup finds a group that no one would write as a heap, as in 5,12,000.
func hasPaddedGroup(items []string) bool {
	return slices.ContainsFunc(items[1:], func(item string) bool { return isGroup(item) && item[0] == '0' })
}

// looksLikeThousands reports whether all the commas might mark thousands, as in 1,234,567.
func looksLikeThousands(items []string) bool {
	if items[len(items)-1] == "" {
		items = items[:len(items)-1]
	}
	if len(items) < 2 || items[0] == "" || len(items[0]) > 3 || items[0][0] == '0' {
		return false
	}
	return !slices.ContainsFunc(items[1:], func(item string) bool { return !isGroup(item) })
}

func (r *heapReader) addHeap(item string) error {
	heap, extras, hasExtras := strings.Cut(item, "/")
	n, err := nat.Parse(heap)
	if err != nil {
		if _, notGame := builtin.Parse(item); notGame == nil {
			return fault.Invalid.Errorf("%s is a game where a heap should be: join games with a + that stands alone",
				nat.Quote(item))
		}
		return fault.BadNumberIn("the "+words.Ordinal(len(r.numbers))+" heap", err)
	}
	if hasExtras {
		if r.form.Extras == 0 {
			return fault.Invalid.Errorf("%s has a limit, which only heaps of fibonacci and times:K have",
				nat.Quote(item))
		}
		if err := r.addExtras(extras); err != nil {
			return err
		}
	}
	return r.add(n)
}

// addExtras reads what follows a heap's slash. Slashes beyond those allowed spoil the last number.
func (r *heapReader) addExtras(extras string) error {
	if r.extras == nil {
		r.extras = map[int][]nat.Nat{}
	}
	heap := len(r.numbers)
	for _, spelling := range strings.SplitN(extras, "/", r.form.Extras) {
		n, err := nat.Parse(spelling)
		if err != nil {
			return fault.BadNumberIn("the limit of the "+words.Ordinal(heap)+" heap", err)
		}
		r.extras[heap] = append(r.extras[heap], n)
		r.bits += n.BitLen()
	}
	return nil
}

func (r *heapReader) add(n nat.Nat) error {
	r.heaps++
	if r.heaps > MaxHeaps {
		return fault.TooLarge.Errorf("a position may have up to %d heaps", MaxHeaps)
	}
	if n.BitLen() > 64 {
		r.bits += n.BitLen()
	}
	if r.bits > maxBits {
		return fault.TooLarge.Errorf("the long numbers of a position may have up to %d digits in all", maxDigits)
	}
	r.numbers = append(r.numbers, n)
	return nil
}
