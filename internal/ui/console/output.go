package console

import (
	"io"

	"example.com/takeaway/internal/base/fault"
)

// output is standard output. A large write goes on behind the caller's back,
// because the system takes as long to store judge's answers as judge takes to find them.
// At most one write is under way, so the order is kept.
type output struct {
	to      io.Writer
	copied  []byte
	pending chan error // nil unless a write is under way
}

func (o *output) Write(p []byte) (int, error) {
	const leastWorthCopying, mostCopied = 16 << 10, 256 << 10
	if err := o.wait(); err != nil {
		return 0, err
	}
	if len(p) < leastWorthCopying || len(p) > mostCopied {
		return len(p), o.write(p)
	}
	o.copied = append(o.copied[:0], p...)
	o.pending = make(chan error, 1)
	go func(done chan<- error) { done <- o.write(o.copied) }(o.pending)
	return len(p), nil
}

func (o *output) write(p []byte) error {
	if _, err := o.to.Write(p); err != nil {
		return fault.System.Errorf("cannot write the output: %w", err)
	}
	return nil
}

// wait returns once all is written.
func (o *output) wait() error {
	if o.pending == nil {
		return nil
	}
	err := <-o.pending
	o.pending = nil
	return err
}
