package pattern

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// Periodic is a period with a saltus. The first heaps have the entries of Start, the
// next those of Cycle, and each further len(Cycle) heaps add Saltus.
type Periodic struct {
	Start  []uint32 `json:"start,omitempty"`
	Cycle  []uint32 `json:"cycle"`
	Saltus uint32   `json:"saltus"`
}

// Size is the rule that a heap's value is its size.
func Size() Periodic { return Periodic{Cycle: []uint32{0}, Saltus: 1} }

// IsSize reports whether a rule is Size.
func IsSize(rule Rule) bool {
	periodic, isPeriodic := rule.(Periodic)
	return isPeriodic && periodic.isSize()
}

// Repeating returns the rule under which some entries go on as they do from a heap.
func Repeating(entries []uint32, preperiod, period int, saltus uint32) Periodic {
	entries = slices.Clone(entries[:preperiod+period])
	return Periodic{entries[:preperiod], entries[preperiod:], saltus}
}

// Kind returns "period".
func (Periodic) Kind() string { return "period" }

func (r Periodic) isSize() bool {
	return len(r.Start) == 0 && slices.Equal(r.Cycle, []uint32{0}) && r.Saltus == 1
}

// At costs one division.
func (r Periodic) At(_ *budget.Work, state nat.Tuple) (nat.Nat, error) {
	if len(state) != 1 {
		return nat.Zero, ErrNotCovered
	}
	if heap := state[0].Clamp(); heap < len(r.Start) {
		return nat.New(uint64(r.Start[heap])), nil
	}
	laps, rest := state[0].Sub(nat.FromInt(len(r.Start))).DivMod(nat.FromInt(len(r.Cycle)))
	return laps.Mul(nat.New(uint64(r.Saltus))).Add(nat.New(uint64(r.Cycle[rest.Clamp()]))), nil
}

// Words gives the period and what repeats.
func (r Periodic) Words(of claim.Subject) string {
	switch {
	case of != claim.Values:
		return r.losingWords(0)
	case r.isSize():
		return "a heap's value is its size"
	case r.Saltus == 0:
		return fmt.Sprintf("the values have period %d from heap %d: %s",
			len(r.Cycle), len(r.Start), words.List(r.Cycle))
	}
	return fmt.Sprintf(
		"the values have period %d with saltus %d from heap %d: %s, and each further %[1]d heaps add %[2]d",
		len(r.Cycle), r.Saltus, len(r.Start), words.List(r.Cycle))
}

// losingWords names the heaps with some entry, which must be below any saltus.
func (r Periodic) losingWords(losing uint32) string {
	var early, residues []int
	for heap, entry := range slices.Concat(r.Start, r.Cycle) {
		switch {
		case entry != losing:
		case heap < len(r.Start) || r.Saltus > 0:
			early = append(early, heap)
		default:
			residues = append(residues, heap%len(r.Cycle))
		}
	}
	slices.Sort(residues)
	var text string
	switch {
	case len(residues)+len(early) == 0:
		return "no heap loses"
	case len(residues) == 0:
		return "no heap loses but " + words.Finite(early)
	case len(r.Cycle) == 1:
		text = "every heap loses"
	case slices.Equal(residues, []int{0}):
		text = fmt.Sprintf("the losing heaps are the multiples of %d", len(r.Cycle))
	default:
		text = fmt.Sprintf("the losing heaps are %s modulo %d", words.Finite(residues), len(r.Cycle))
	}
	if len(r.Start) > 0 {
		text += fmt.Sprintf(" from heap %d on", len(r.Start))
	}
	if len(early) > 0 {
		text += ", and before that " + words.Finite(early)
	}
	return text
}

// Code looks the heap up in a table of one period.
func (r Periodic) Code(program *code.Program, domain Domain) (Code, error) {
	if r.isSize() {
		return byEntry(func(heap string) string { return heap }), nil
	}
	start, length := len(r.Start), len(r.Cycle)
	mostAdded := domain.Largest.Div(nat.FromInt(length)).Mul(nat.New(uint64(r.Saltus)))
	if !allFit(Fixed(mostAdded)) {
		return Code{}, ErrNoCode
	}
	about := fmt.Sprintf("From heap %d on they repeat with period %d.", start, length)
	added := ""
	if r.Saltus > 0 {
		about += fmt.Sprintf(" Each period adds %d.", r.Saltus)
		added = fmt.Sprintf(" + (heap-%d)/%d*%d", start, length, r.Saltus)
	}
	table := code.Table(program, "ENTRIES", tableComment(start+length, about), slices.Concat(r.Start, r.Cycle))
	function := program.Unique("periodicEntry")
	program.Define(fmt.Sprintf(`
func %s(heap int) int {
	if heap < %[2]d {
		return %[3]s[heap]
	}
	return %[3]s[%[2]d+(heap-%[2]d)%%%[4]d]%[5]s
}`, function, start, table, length, added))
	return byEntry(calling(function)), nil
}
