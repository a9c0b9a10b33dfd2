package survey

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/game"
)

// Shard is one of Count equal shares of the chunks. Index counts from 1.
type Shard struct{ Index, Count int }

// Run is the work of one process.
type Run struct {
	*Survey
	Last  int // the budget: the last heap of a game with no period
	Shard Shard
	Open  func(path string) (game.Game, error)

	leftovers map[string][]string
}

// firstBudget settles nearly every game that has a period.
const firstBudget = 1 << 12

// Do takes every chunk of the shard to the budget, in rounds, so that easy games finish first.
func (r Run) Do(work *budget.Work) error {
	limits := work.Limits
	workers := min(limits.Threads, runtime.GOMAXPROCS(0))
	limits.Threads, limits.Progress = 1, nil
	ctx, stop := context.WithCancel(work.Context())
	work = budget.Start(ctx, limits)
	defer stop()
	r.leftovers = r.findLeftovers()
	for reach := firstBudget; ; reach *= 4 {
		var next atomic.Int64
		var failure error
		var first sync.Once
		var group sync.WaitGroup
		for range workers {
			group.Go(func() {
				for {
					chunk := r.Shard.Index - 1 + int(next.Add(1)-1)*r.Shard.Count
					if chunk >= r.chunks() {
						return
					}
					if err := r.advance(work, chunk, min(reach, r.Last)); err != nil {
						first.Do(func() { failure = err })
						stop()
						return
					}
				}
			})
		}
		if group.Wait(); failure != nil || reach >= r.Last {
			return failure
		}
	}
}

// advance takes one chunk to a budget. What it finishes is saved even if it is stopped.
func (r Run) advance(work *budget.Work, chunk, reach int) error {
	if work.Cancelled() {
		return work.Stopped("in the round to heap %d; the same command goes on from there", reach)
	}
	if h, _, err := r.read(chunk, false); err != nil || h.budget >= reach {
		return err
	}
	_, rows, err := r.read(chunk, true)
	if err != nil {
		return err
	}
	if r.groups == nil {
		rows, err = r.measureSets(work, chunk, rows, reach)
	} else if rows, err = r.measureGroup(work, chunk, rows, reach); err != nil {
		return fmt.Errorf("%s: %w", r.groups[chunk][0].name, err)
	}
	return cmp.Or(r.write(chunk, rows), err)
}

// Unfinished returns the shards, of so many, that have work left.
func (s *Survey) Unfinished(shards, last int) (indexes []int, err error) {
	for index := range min(shards, s.chunks()) {
		for chunk := index; chunk < s.chunks(); chunk += shards {
			h, _, err := s.read(chunk, false)
			if err != nil {
				return nil, err
			}
			if h.budget < last {
				indexes = append(indexes, index+1)
				break
			}
		}
	}
	return indexes, nil
}
