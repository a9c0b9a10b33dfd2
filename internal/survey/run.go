package survey

import (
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

// chunk returns the shard's i-th chunk, from 0. Chunks are dealt out like cards, so
// that a stretch of hard games falls on every shard alike.
func (s Shard) chunk(i int) int { return s.Index - 1 + i*s.Count }

// Run is the work of one process.
type Run struct {
	*Survey
	Last  int // the budget: the last heap of a game with no period
	Shard Shard
	Open  func(path string) (game.Game, error)

	leftovers map[string][]string // see findLeftovers
}

const (
	// firstRound is the last heap of the first round. It settles most games that have a period.
	firstRound = 1 << 12
	// roundGrowth is how many times as far each round goes as the one before.
	roundGrowth = 4
)

// Do takes every chunk of the shard to the budget, in rounds, so that easy games finish first.
//
// Only octal games go on from where a round left them, and the others start again.
// That wastes little: all the rounds before a full one cover under a third of its heaps.
func (r Run) Do(work *budget.Work) error {
	workers := min(work.Threads, runtime.GOMAXPROCS(0))
	perGame := work.With(func(limits *budget.Limits) {
		limits.Threads = 1
		limits.Progress = nil
	})
	r.leftovers = r.findLeftovers()
	for lastHeap := firstRound; lastHeap < r.Last; lastHeap *= roundGrowth {
		if err := r.round(perGame, workers, lastHeap); err != nil {
			return err
		}
	}
	return r.round(perGame, workers, r.Last)
}

// round takes every chunk of the shard up to lastHeap. The first failure stops the
// other workers, and it is the one returned, since theirs only say that they stopped.
func (r Run) round(work *budget.Work, workers, lastHeap int) error {
	ctx, stop := context.WithCancel(work.Context())
	defer stop()
	work = budget.Start(ctx, work.Limits)

	var taken atomic.Int64
	nextChunk := func() int { return r.Shard.chunk(int(taken.Add(1) - 1)) }
	var failure error
	var firstFailure sync.Once
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for chunk := nextChunk(); chunk < r.chunks(); chunk = nextChunk() {
				if err := r.advance(work, chunk, lastHeap); err != nil {
					firstFailure.Do(func() { failure = err })
					stop()
					return
				}
			}
		})
	}
	group.Wait()
	return failure
}

// advance takes one chunk up to lastHeap. What it finishes is saved even if it is stopped.
func (r Run) advance(work *budget.Work, chunk, lastHeap int) error {
	if work.Cancelled() {
		return work.Stopped("in the round to heap %d; the same command goes on from there", lastHeap)
	}
	h, err := r.readHead(chunk)
	if err != nil || h.reaches(lastHeap) {
		return err
	}
	before, err := r.readRows(chunk)
	if err != nil {
		return err
	}
	if r.ofSets() {
		rows, measureErr := r.measureSets(work, chunk, before, lastHeap)
		if err := r.writeRows(chunk, rows); err != nil {
			return err
		}
		return measureErr
	}
	rows, err := r.measureGroup(work, chunk, before, lastHeap)
	if err != nil {
		return fmt.Errorf("%s: %w", r.groups[chunk][0].name, err)
	}
	return r.writeRows(chunk, rows)
}
