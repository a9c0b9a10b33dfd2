package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/engine/subtract"
)

func computedReason(heap nat.Nat, wins bool) string {
	reached := "none"
	if wins {
		reached = "one"
	}
	return fmt.Sprintf("of the heaps below %s, all computed, %s that it can reach is losing", heap.Brief(), reached)
}

func periodicReason(heap nat.Nat, c subtract.Cycle, rule string) string {
	if c.Period == 1 || heap.Clamp() < c.Preperiod {
		return "the rule is to " + rule
	}
	residue := heap.Mod(nat.FromInt(c.Period))
	return fmt.Sprintf("%s is %s modulo %d, and the rule is to %s", heap.Brief(), residue, c.Period, rule)
}

func (v *view) proof(c subtract.Cycle) string {
	window, again := v.set.Largest(), c.Preperiod+c.Period
	return fmt.Sprintf("heaps %d to %d agree with heaps %d to %d, and with no take above %d, "+
		"any %[5]d heaps in a row decide all later ones",
		again, again+window-1, c.Preperiod, c.Preperiod+window-1, window)
}

// statedRule says which heaps to leave, given the view's cycle of outcomes.
func (v *view) statedRule(work *budget.Work, c subtract.Cycle) (string, error) {
	const longestStated = 1 << 18
	if v.rule != "" {
		return v.rule, nil
	}
	if c.Preperiod+c.Period > longestStated {
		const tooMany = "leave a losing heap: from heap %d they repeat every %d, too many to list"
		return fmt.Sprintf(tooMany, c.Preperiod, c.Period), nil
	}
	var early, residues []nat.Nat
	for heap := range c.Preperiod + c.Period {
		window, err := v.Window(work, nat.FromInt(heap))
		switch {
		case err != nil:
			return "", err
		case window.After(0) != 0:
		case heap < c.Preperiod:
			early = append(early, nat.FromInt(heap))
		default:
			residues = append(residues, nat.FromInt(heap%c.Period))
		}
	}
	slices.SortFunc(residues, nat.Nat.Cmp)
	v.rule = "leave " + words.Residues(residues, nat.FromInt(c.Period))
	if c.Preperiod > 0 {
		v.rule += fmt.Sprintf(" that is at least %d", c.Preperiod)
	}
	if len(early) > 0 {
		v.rule += ", or else " + words.Alternatives(early)
	}
	return v.rule, nil
}
