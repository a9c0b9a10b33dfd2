package console

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"

	"example.com/takeaway/internal/base/fault"
)

func TestEveryRemedyIsWorded(t *testing.T) {
	for _, remedy := range fault.Remedies() {
		if Advice[remedy] == "" {
			t.Errorf("%s has no advice", remedy)
		}
	}
	if len(Advice) != len(fault.Remedies()) {
		t.Errorf("%d remedies are listed, and %d worded", len(fault.Remedies()), len(Advice))
	}
}

func TestHowARunFinishes(t *testing.T) {
	for _, c := range []struct {
		err     error
		told    bool
		code    int
		message string
	}{
		{nil, false, 0, ""},
		{fault.Rejected.Errorf("wrong"), true, 1, ""},
		{fault.AtLine(7, fault.Invalid.Errorf("bad")), false, 2, "takeaway: line 7: bad\n"},
		{fault.TooLarge.Errorf("long"), false, 2, "takeaway: long\n"},
		{fault.Undecided.Advisef(fault.RaiseTime, "slow"), false, 3, "takeaway: slow: raise --timeout\n"},
		{errors.New("unclassified"), false, 4, "takeaway: unclassified\n"},
		{fmt.Errorf("writing: %w", syscall.EPIPE), false, 0, ""},
	} {
		var stdout, stderr strings.Builder
		console := New(&stdout, &stderr)
		fmt.Fprint(console.Out, "answer")
		code := console.Finish(c.err, c.told)
		if code != c.code || stderr.String() != c.message || stdout.String() != "answer" {
			t.Errorf("%v: exit %d, output %q, message %q", c.err, code, &stdout, &stderr)
		}
	}
}

func TestDiscardDropsOnlyWhatIsBuffered(t *testing.T) {
	var stdout strings.Builder
	console := New(&stdout, io.Discard)
	fmt.Fprint(console.Out, "flushed, ")
	_ = console.Out.Flush() // a strings.Builder never fails
	fmt.Fprint(console.Out, "dropped, ")
	console.Discard()
	fmt.Fprint(console.Out, "later")
	console.Finish(nil, false)
	if stdout.String() != "flushed, later" {
		t.Errorf("got %q", &stdout)
	}
}

// Only writes of some sizes go on behind the caller's back, and the caller reuses its buffer at once.
func TestWritesOfEverySizeKeepTheirOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var got, want bytes.Buffer
	console := New(&got, io.Discard)
	for i := range 200 {
		piece := bytes.Repeat([]byte{byte(i)}, random.IntN(1<<19)>>random.IntN(8))
		want.Write(piece)
		_, _ = console.Out.Write(piece) // Finish reports a failure
		if random.IntN(2) == 0 {
			_ = console.Out.Flush()
		}
		clear(piece)
	}
	code := console.Finish(nil, false)
	if code != 0 || !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("exit %d, and %d bytes of %d, or not the same", code, got.Len(), want.Len())
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestALostOutputOutranksAnErrorThatWasWrittenToIt(t *testing.T) {
	for _, size := range []int{1, 64 << 10, 1 << 20} {
		var stderr strings.Builder
		console := New(fullDisk{}, &stderr)
		fmt.Fprint(console.Out, strings.Repeat("x", size))
		code := console.Finish(fault.Rejected.Errorf("wrong"), true)
		if code != 4 || !strings.HasPrefix(stderr.String(), "takeaway: cannot write the output: ") {
			t.Errorf("%d bytes: exit %d, %q", size, code, &stderr)
		}
	}
}
