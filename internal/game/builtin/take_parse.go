package builtin

import (
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

const setPlace = "the set of take:SET"

var errThousands = fault.Invalid.Errorf("%s: a comma separates takes, so write a thousand as 1000 or 1_000", setPlace)

// itemsOf splits a set at its commas, with every spelling of a range made a hyphen.
func itemsOf(set string) []string {
	return strings.Split(strings.NewReplacer("..", "-", "–", "-").Replace(set), ",")
}

func parseTake(set string) (game.Game, error) {
	if set[0] >= 'a' && set[0] <= 'z' {
		return parseEndless(set)
	}
	var ranges []takeRange
	bits := 0
	items := itemsOf(strings.Trim(set, "{}"))
	for i, item := range items {
		r, err := parseRange(item)
		if err != nil {
			return nil, err
		}
		if strings.Contains(item, "-") && r.isSingle() && i+1 < len(items) && isThreeDigits(items[i+1]) {
			return nil, errThousands // as in 1-1,500
		}
		bits += r.hi.BitLen()
		if bits > 4*nat.MaxDigits {
			return nil, fault.TooLarge.Errorf("the takes of a set may have about ten million digits in all")
		}
		ranges = append(ranges, r)
	}
	return newTake(ranges), nil
}

func isThreeDigits(item string) bool { return len(item) == 3 && strings.Trim(item, "0123456789") == "" }

// endsOf returns the two ends of a range, or a single take twice.
func endsOf(item string) (lo, hi string) {
	lo, hi, isRange := strings.Cut(item, "-")
	if !isRange || lo == "" {
		return item, item
	}
	return lo, hi
}

func parseRange(item string) (r takeRange, err error) {
	if len(item) == 3 && item[0] == '0' {
		return r, errThousands
	}
	lo, hi := endsOf(item)
	r.lo, err = nat.Parse(lo)
	if err == nil {
		r.hi, err = nat.Parse(hi)
	}
	switch {
	case err != nil:
		return r, fault.BadNumberIn(setPlace, err)
	case r.lo.IsZero():
		return r, fault.Invalid.Errorf("%s: a take must be at least 1, or the game would never end", setPlace)
	case r.hi.Less(r.lo):
		return r, fault.Invalid.Errorf("%s: the range %s runs backwards", setPlace, nat.Quote(item))
	}
	return r, nil
}

// takeFamily covers one range, the takes 1, 2 and another, and any set of single takes.
func takeFamily(set string, number numberReader) game.Theorist {
	items := itemsOf(set)
	var takes []pattern.Number
	for _, item := range items {
		loSpelling, hiSpelling := endsOf(item)
		lo, loIsGood := number(loSpelling)
		hi, hiIsGood := number(hiSpelling)
		switch {
		case !loIsGood || !hiIsGood:
			return nil
		case len(items) == 1 && !lo.List && !hi.List:
			return byValues(pattern.Blocks{Lo: lo, Hi: hi})
		case loSpelling != hiSpelling:
			return nil
		}
		takes = append(takes, lo)
	}
	if len(takes) == 3 && takes[0].Is(1) && takes[1].Is(2) && !takes[2].List {
		return byValues(pattern.OneTwoK{K: takes[2]})
	}
	return theorist(func(of claim.Subject) (pattern.Pattern, bool) {
		return pattern.Pattern{Of: of, Basis: claim.Computed, Rule: pattern.Subtraction{Takes: takes, Of: of}}, true
	})
}

func byValues(values pattern.Rule) theorist {
	return func(of claim.Subject) (pattern.Pattern, bool) { return subtractionTheorem(of, values), true }
}
