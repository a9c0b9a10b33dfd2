package builtin

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
)

// Tables grow by more than is asked for, so that a run of rising heaps stays linear, and are
// kept for smaller heaps. Neither may fail a question that the game could answer afresh.

// isOverLimit reports whether a smaller table might succeed where one has failed.
func isOverLimit(work *budget.Work, err error) bool {
	return errors.Is(err, fault.Undecided) && !work.Cancelled()
}

// grow builds a table with room to spare or, if the limits refuse that, of just the size needed.
func grow[Size comparable](work *budget.Work, needed, roomy Size, build func(Size) error) error {
	err := build(roomy)
	if roomy != needed && isOverLimit(work, err) {
		return build(needed)
	}
	return err
}
