package octal

import (
	"cmp"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/checkpoint"
)

const (
	saveInterval = time.Second / 2
	// loadedPerPause is how often loading looks whether it has been cancelled.
	loadedPerPause = 1 << 16
)

// saver keeps a checkpoint up to date. A nil saver does nothing.
type saver struct {
	table  *Table
	file   *checkpoint.File
	lastAt time.Time
}

// resume opens the checkpoint that the limits name, and takes in what it holds up to heap last.
func (t *Table) resume(work *budget.Work, last int) (*saver, error) {
	if work.Checkpoint == "" {
		return nil, nil
	}
	before := t.Len()
	file, err := checkpoint.Open(work.Checkpoint, t.Code.String(), func(heap int, value uint32, most int) error {
		if heap%loadedPerPause == 0 && work.Cancelled() {
			return work.Stopped("while loading heap %d", heap)
		}
		if heap < t.Len() || heap > last {
			return nil
		}
		whole := min(max(most, heap+1), last+1)
		return t.load(work, value, whole)
	})
	if err != nil {
		return nil, err
	}
	if file.Damage != "" {
		work.Warn(file.Damage)
	}
	if t.Len() > before {
		t.look()
	}
	return &saver{table: t, file: file, lastAt: time.Now()}, nil
}

// load appends a saved value. Up to whole heaps may be loaded in all.
func (t *Table) load(work *budget.Work, value uint32, whole int) error {
	const mayEndSooner = true // a file's size only bounds its values
	if err := t.reserve(work, t.Len()+1, whole, mayEndSooner); err != nil {
		return err
	}
	for {
		fits := t.store.push(value)
		if fits {
			return nil
		}
		if err := t.widen(work); err != nil {
			return err
		}
	}
}

func (s *saver) saveIfDue() error {
	if s == nil || time.Since(s.lastAt) < saveInterval {
		return nil
	}
	return s.save()
}

func (s *saver) save() error {
	err := s.file.Append(s.table.Len(), s.table.store.width(), s.table.store.at)
	s.lastAt = time.Now()
	return err
}

// finish saves what is left, and closes the file even if that fails.
func (s *saver) finish() error {
	if s == nil {
		return nil
	}
	saveErr := s.save()
	closeErr := s.file.Close()
	return cmp.Or(saveErr, closeErr)
}
