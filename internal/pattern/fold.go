package pattern

import (
	"fmt"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/pattern/code"
)

// Selection is some of a state's heaps. The zero value is all of them.
type Selection struct {
	// Places lists the heaps, counted from 0.
	Places []int `json:"places,omitempty"`
	// Alternate is every second heap, after Skip of them, from the first or FromLast.
	Alternate bool `json:"alternate,omitempty"`
	Skip      int  `json:"skip,omitempty"` // 0 or 1
	FromLast  bool `json:"from_last,omitempty"`
}

func (s Selection) has(index, count int) bool {
	switch {
	case s.Places != nil:
		return slices.Contains(s.Places, index)
	case s.FromLast:
		return (count-1-index)%2 == s.Skip
	}
	return !s.Alternate || index%2 == s.Skip
}

// condition is has in code, for index i of the list heaps.
func (s Selection) condition() string {
	switch {
	case s.Places != nil:
		var tests []string
		for _, place := range s.Places {
			tests = append(tests, fmt.Sprint("i == ", place))
		}
		return strings.Join(tests, " || ")
	case s.FromLast:
		return fmt.Sprint("(len(heaps)-1-i)%2 == ", s.Skip)
	case s.Alternate:
		return fmt.Sprint("i%2 == ", s.Skip)
	}
	return "true"
}

func (s Selection) String() string {
	switch {
	case s.Places != nil:
		var places []string
		for _, place := range s.Places {
			places = append(places, words.Ordinal(place))
		}
		return "the " + words.List(places) + " of the heaps"
	case s.FromLast && s.Skip == 0:
		return "the last heap and every second one before it"
	case s.FromLast:
		return "the last heap but one and every second one before it"
	case s.Alternate && s.Skip == 0:
		return "the 1st, 3rd, 5th… heaps"
	case s.Alternate:
		return "the 2nd, 4th, 6th… heaps"
	}
	return "all the heaps"
}

// Fold combines some heaps: by XOR, each taken modulo Modulus unless that is 0, or
// with Sum by adding them modulo Modulus.
type Fold struct {
	Heaps   Selection `json:"heaps"`
	Sum     bool      `json:"-"`
	Modulus uint32    `json:"modulus,omitempty"`
}

// Kind returns "xor", or for a sum "parity".
func (r Fold) Kind() string {
	if r.Sum {
		return "parity"
	}
	return "xor"
}

// At costs a step for each heap.
func (r Fold) At(_ *budget.Work, heaps nat.Tuple) (total nat.Nat, err error) {
	modulus := nat.New(uint64(r.Modulus))
	for i, heap := range heaps {
		switch {
		case !r.Heaps.has(i, len(heaps)):
		case r.Sum:
			total = total.Add(heap).Mod(modulus)
		case r.Modulus > 0:
			total = total.Xor(heap.Mod(modulus))
		default:
			total = total.Xor(heap)
		}
	}
	return total, nil
}

func (r Fold) quantity() string {
	switch {
	case r.Sum && r.Modulus == 2:
		return fmt.Sprintf("the parity of the sum of %s (0 for even, 1 for odd)", r.Heaps)
	case r.Sum:
		return fmt.Sprintf("the sum of %s modulo %d", r.Heaps, r.Modulus)
	case r.Modulus > 0:
		return fmt.Sprintf("the XOR of %s, each taken modulo %d,", r.Heaps, r.Modulus)
	}
	return fmt.Sprintf("the XOR of %s", r.Heaps)
}

// Words names the quantity.
func (r Fold) Words(claim.Subject) string {
	return "the value is " + strings.TrimSuffix(r.quantity(), ",")
}

func (r Fold) losingWords(entry uint32) string {
	return fmt.Sprintf("a position loses when %s is %d", r.quantity(), entry)
}

// Code passes over the heaps once.
func (r Fold) Code(program *code.Program, _ Domain) (Code, error) {
	step := "total ^= heaps[i]"
	if r.Sum {
		step = fmt.Sprintf("total = (total + heaps[i]) %% %d", r.Modulus)
	} else if r.Modulus > 0 {
		step += fmt.Sprintf(" %% %d", r.Modulus)
	}
	function := program.Unique("combined")
	program.Define(fmt.Sprintf(`
func %s(heaps []int) int {
	total := 0
	for i := 0; i < len(heaps); i++ {
		if %s {
			%s
		}
	}
	return total
}`, function, r.Heaps.condition(), step))
	return byEntry(calling(function)).onLists(), nil
}
