package confine

import (
	"bufio"
	"encoding/binary"
	"io"
)

// The copy's standard error carries both its job's messages and whatever the runtime
// says as it dies. So each message goes in a frame: a zero byte, which the runtime
// never writes, a length of four bytes, and the text. An empty frame ends the job.

const frameMark = 0

type frameWriter struct{ to io.Writer }

func (w *frameWriter) Write(message []byte) (int, error) {
	if len(message) == 0 {
		return 0, nil
	}
	return len(message), w.frame(message)
}

// frame makes one write, so that goroutines do not mix their messages.
func (w *frameWriter) frame(message []byte) error {
	head := binary.BigEndian.AppendUint32([]byte{frameMark}, uint32(len(message)))
	_, err := w.to.Write(append(head, message...))
	return err
}

func (w *frameWriter) sayFinished() { _ = w.frame(nil) } // the first process may have gone

// unframe passes the messages on until the stream ends. It returns the start of what
// came outside any frame, and whether the job finished.
func unframe(frames io.Reader, messages io.Writer) (unframed string, finished bool) {
	const mostKept = 64 << 10
	var kept []byte
	in := bufio.NewReader(frames)
	for {
		first, err := in.ReadByte()
		if err != nil {
			return string(kept), finished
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
		finished = finished || length == 0
		message := io.LimitReader(in, int64(length))
		if _, err := io.Copy(messages, message); err != nil {
			_, _ = io.Copy(io.Discard, message) // the job goes on without its messages
		}
	}
}
