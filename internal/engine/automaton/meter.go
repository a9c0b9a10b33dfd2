package automaton

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
)

// ErrSpent is the cause of a job that has used up its steps.
var ErrSpent = errors.New("the steps are used up")

// Meter bounds work on automata. It counts steps, of about a nanosecond, so the same job always ends the same way.
// What takes a Meter must be called within Run, and is abandoned there when a bound is reached.
type Meter struct {
	Work *budget.Work
	// Steps is how many are left.
	Steps int64
	// Largest is the most states that an automaton has had.
	Largest int

	unpolled int
}

// Unbounded is more steps than any job takes.
const Unbounded = 1 << 62

type abandoned struct{ cause error }

// Run runs a job, and returns why it was abandoned, if it was.
func (m *Meter) Run(job func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abandoned:
			err = cause.cause
		default:
			panic(cause)
		}
	}()
	job()
	return nil
}

// Check abandons the job if there is an error.
func (m *Meter) Check(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

// Spend counts steps.
func (m *Meter) Spend(steps int) {
	const stepsPerPoll = 1 << 18
	m.Steps -= int64(steps)
	if m.Steps < 0 {
		m.Check(ErrSpent)
	}
	m.unpolled += steps
	if m.unpolled < stepsPerPoll {
		return
	}
	m.unpolled = 0
	if m.Work.Cancelled() {
		m.Check(m.Work.Stopped("while building an automaton"))
	}
}

// MostCells returns how many numbers one table may have. Several are alive at once, and each grows by copying.
func (m *Meter) MostCells() int {
	const bytesPerCell = 48
	return int(min(m.Work.Memory/bytesPerCell, 1<<30))
}

// Grow counts the steps of an automaton under construction, which holds so many numbers by now.
func (m *Meter) Grow(states, cells, steps int) {
	m.Largest = max(m.Largest, states)
	if cells > m.MostCells() {
		m.Check(fault.Undecided.Advisef(fault.RaiseMemory, "an automaton outgrew the memory at %d states", states))
	}
	m.Spend(steps)
}
