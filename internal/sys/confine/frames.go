package confine

import (
	"bufio"
	"encoding/binary"
	"io"
)

// The copy's standard error carries both its job's messages and whatever the runtime
// says as it dies. So each message goes in a frame: a zero byte, which the runtime
// never writes, a length of four bytes, and the text. An empty frame ends the job, and
// one with the top bit in its length names a file of rules.

const (
	frameMark    = 0
	namesSuspect = 1 << 31
)

type frameWriter struct{ to io.Writer }

func (w *frameWriter) Write(message []byte) (int, error) {
	if len(message) == 0 {
		return 0, nil
	}
	return len(message), w.frame(message, 0)
}

// frame makes one write, so that goroutines do not mix their messages.
func (w *frameWriter) frame(message []byte, flags uint32) error {
	head := binary.BigEndian.AppendUint32([]byte{frameMark}, uint32(len(message))|flags)
	_, err := w.to.Write(append(head, message...))
	return err
}

func (w *frameWriter) sayFinished() { _ = w.frame(nil, 0) } // the first process may have gone

// remains is what a stream has besides its messages.
type remains struct {
	unframed string // the start of what came outside any frame
	suspects []string
	finished bool
}

// unframe passes the messages on until the stream ends.
func unframe(frames io.Reader, messages io.Writer) (left remains) {
	const mostKept = 64 << 10
	var kept []byte
	in := bufio.NewReader(frames)
	for {
		first, err := in.ReadByte()
		if err != nil {
			left.unframed = string(kept)
			return left
		}
		if first != frameMark {
			if len(kept) < mostKept {
				kept = append(kept, first)
			}
			continue
		}
		var length uint32
		if binary.Read(in, binary.BigEndian, &length) != nil {
			continue
		}
		left.finished = left.finished || length == 0
		message := io.LimitReader(in, int64(length&^namesSuspect))
		if length&namesSuspect != 0 {
			name, _ := io.ReadAll(message) // a stream that breaks ends the loop
			left.suspects = append(left.suspects, string(name))
			continue
		}
		if _, err := io.Copy(messages, message); err != nil {
			_, _ = io.Copy(io.Discard, message) // the job goes on without its messages
		}
	}
}
