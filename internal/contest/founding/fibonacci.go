package founding

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/engine/fib"
)

const yes, no = "YES\n", "NO\n"

// judgeFibonacci is the loop of fibonacci-nim. An opening loses exactly when the heap
// is a Fibonacci number, so most answers come in runs of YES. The 0 that ends the input
// is one too, and so needs no test of its own.
//
// A failed write is reported by the flush before the next read.
func judgeFibonacci(in *text.Reader, out *bufio.Writer) error {
	const longestRun = 512
	wins := strings.Repeat(yes, longestRun)
	var garbage sweeper
	in.BeforeWait = out.Flush
	for {
		heaps := in.Plain()
		if len(heaps) == 0 {
			answer, err := answerCarefully(in, &garbage)
			if answer == "" {
				return err
			}
			_, _ = out.WriteString(answer)
			continue
		}
		heaps = heaps[:min(len(heaps), longestRun)]
		in.Skip(len(heaps))
		for {
			run := fib.IndexFibonacci(heaps)
			_, _ = out.WriteString(wins[:run*len(yes)])
			if run == len(heaps) {
				break
			}
			if heaps[run] == 0 {
				return nil
			}
			_, _ = out.WriteString(no)
			heaps = heaps[run+1:]
		}
	}
}

// answerCarefully answers one heap of any size and spelling, or "" at the end.
func answerCarefully(in *text.Reader, garbage *sweeper) (string, error) {
	word, err := in.Word()
	switch {
	case errors.Is(err, io.EOF):
		return "", nil
	case err != nil:
		return "", err
	case len(word) <= nat.MaxDigits && !fib.MayBeFibonacci(word):
		return yes, nil
	}
	heap, err := garbage.parse(in, word)
	switch {
	case err != nil || heap.IsZero():
		return "", err
	case fib.IsFibonacciNat(heap):
		return no, nil
	}
	return yes, nil
}
