package takeaway

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/solve"
)

// Limits bounds long work. A zero field means the default.
type Limits struct {
	Memory  int64 // bytes for one table; the default is 2 GiB
	Threads int   // the default is every core
	// Reach is the last heap at which to look for a period; the default depends on the game.
	// A conjecture is tested on every position whose heaps are within it, so for a game of
	// several heaps it must be small.
	Reach int
	// Checkpoint names a file in which an octal game or Grundy's game saves its values,
	// and from which it resumes. A file serves one such game, and other games ignore it.
	// It serves one question at a time: another that overlaps fails with ErrSystem.
	Checkpoint string
}

type limitsKey struct{}

// WithLimits returns a context under which this package's functions keep to the limits.
// For a Solver, each field that is not zero replaces its own.
func WithLimits(ctx context.Context, limits Limits) context.Context {
	return context.WithValue(ctx, limitsKey{}, limits)
}

// Solver answers questions as this package's functions do, but keeps the periods, tables
// and searches that it has made, so that a later question about the same game is quick.
// The zero Solver is ready, with the default Limits.
//
// Questions that overlap, from several goroutines or from within a loop over its
// results, do not wait for each other: each uses a set of tables of its own. A set is
// dropped once it has met 300 games, and all go when the Solver does.
type Solver struct {
	limits Limits
	mutex  sync.Mutex
	idle   []*solve.Solver
}

// NewSolver returns a Solver that keeps to the limits.
func NewSolver(limits Limits) *Solver { return &Solver{limits: limits} }

func (s *Solver) work(ctx context.Context) *budget.Work {
	given, _ := ctx.Value(limitsKey{}).(Limits)
	return budget.Start(ctx, budget.Limits{
		Memory:     cmp.Or(given.Memory, s.limits.Memory),
		Threads:    cmp.Or(given.Threads, s.limits.Threads),
		Reach:      cmp.Or(given.Reach, s.limits.Reach),
		Checkpoint: cmp.Or(given.Checkpoint, s.limits.Checkpoint),
	})
}

// ask puts a question to the tables that were last used. After a panic, as of a caller's
// own Rules, they may be half made, and are not kept.
func ask[T any](ctx context.Context, s *Solver, question func(*solve.Solver, *budget.Work) (T, error)) (T, error) {
	tables := s.borrow()
	result, err := question(tables, s.work(ctx))
	s.giveBack(tables)
	return result, public(err)
}

func (s *Solver) borrow() *solve.Solver {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.idle) == 0 {
		return new(solve.Solver)
	}
	last := len(s.idle) - 1
	tables := s.idle[last]
	s.idle = slices.Delete(s.idle, last, last+1)
	return tables
}

func (s *Solver) giveBack(tables *solve.Solver) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, tables)
}
