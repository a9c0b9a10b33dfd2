package builtin

import (
	"fmt"
	"slices"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/subtract"
)

func (v *view) proof(c subtract.Cycle) string {
	m := v.set.Largest()
	return fmt.Sprintf("heaps %d to %d agree with heaps %d to %d, and with no take above %d, any %[5]d heaps in a row decide all later ones",
		c.Preperiod+c.Period, c.Preperiod+c.Period+m-1, c.Preperiod, c.Preperiod+m-1, m)
}

// statedRule says which heaps to leave, given the view's cycle of outcomes.
func (v *view) statedRule(work *budget.Work, c subtract.Cycle) (string, error) {
	const longestStated = 1 << 18
	if v.rule != "" {
		return v.rule, nil
	}
	if c.Preperiod+c.Period > longestStated {
		return fmt.Sprintf("leave a losing heap: from heap %d they repeat every %d, too many to list", c.Preperiod, c.Period), nil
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
	v.rule = residueRule(orList(residues), nat.FromInt(c.Period))
	if c.Preperiod > 0 {
		v.rule += fmt.Sprintf(" that is at least %d", c.Preperiod)
	}
	if len(early) > 0 {
		v.rule += ", or else " + orList(early)
	}
	v.rule = "leave " + v.rule
	return v.rule, nil
}
