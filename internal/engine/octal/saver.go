package octal

import (
	"cmp"
	"time"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/checkpoint"
)

// saver keeps a checkpoint up to date. A nil saver does nothing.
type saver struct {
	table  *Table
	file   *checkpoint.File
	lastAt time.Time
}

// resume opens the checkpoint that the limits name, and takes in what it holds up to heap last.
func (t *Table) resume(work *budget.Work, last int) (*saver, error) {
	limits := work.Limits
	if limits.Checkpoint == "" {
		return nil, nil
	}
	before := t.Len()
	file, err := checkpoint.Open(limits.Checkpoint, t.Code.String(), func(heap int, value uint32, most int) error {
		if heap%(1<<16) == 0 && work.Cancelled() {
			return work.Stopped("while loading heap %d", heap)
		}
		if heap < t.Len() || heap > last {
			return nil
		}
		err := t.reserve(work, heap+1, min(max(most, heap+1), last+1), true)
		for err == nil && !t.store.push(value) {
			err = t.widen(work)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if file.Damage != "" {
		limits.Warn(file.Damage)
	}
	if t.Len() > before {
		t.look()
	}
	return &saver{t, file, time.Now()}, nil
}

func (s *saver) saveIfDue() error {
	if s == nil || time.Since(s.lastAt) < time.Second/2 {
		return nil
	}
	return s.save()
}

func (s *saver) save() error {
	err := s.file.Append(s.table.Len(), s.table.store.width(), s.table.store.at)
	s.lastAt = time.Now()
	return err
}

func (s *saver) finish() error {
	if s == nil {
		return nil
	}
	return cmp.Or(s.save(), s.file.Close())
}
