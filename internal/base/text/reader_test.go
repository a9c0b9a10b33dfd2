package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// readNumbers returns each number with its line, and the error that ended them.
func readNumbers(source io.Reader) (got []string, err error) {
	in := NewReader(source)
	for {
		n, err := in.Number()
		if err != nil {
			return got, err
		}
		got = append(got, fmt.Sprintf("%v@%d", n, in.Line()))
	}
}

func utf16(text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

func byteByByte(text string) io.Reader { return iotest.OneByteReader(strings.NewReader(text)) }

var savedForms = []string{
	"12 3\n\n45\n", "12\t3\r\n\r\n45", "12 3\r\r45\r", "\ufeff12 3\n\n45\x1a", "１２\u30003\n\n4\u200b5",
	"12\u00a03\n \n+45", "12\xa03\n\n045",
	utf16("12 3\r\n\r\n４5\r\n", unicode.LittleEndian, unicode.UseBOM),
	utf16("12 3\n\n45", unicode.BigEndian, unicode.UseBOM),
	utf16("12 3\n\n45", unicode.LittleEndian, unicode.IgnoreBOM),
}

func TestInputAsPeopleSaveIt(t *testing.T) {
	want := []string{"12@1", "3@1", "45@3"}
	for _, text := range savedForms {
		for _, source := range []io.Reader{strings.NewReader(text), byteByByte(text)} {
			got, err := readNumbers(source)
			if !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
				t.Errorf("%q: got %v, %v", text, got, err)
			}
		}
	}
}

func TestLongInputKeepsEveryNumberAndLine(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	gaps := []string{" ", "\n", "\r\n", "\t ", "\n\n"}
	for _, longest := range []int{4, 15, 16, 19, 22} {
		var text strings.Builder
		var want []string
		line := 1
		for text.Len() < bufferSize+2*chunkSize {
			digits := fmt.Sprintf("%d%d%d", 1+random.IntN(9), random.Uint64()|1<<63, random.Uint64())
			digits = digits[:1+random.IntN(longest)]
			gap := gaps[random.IntN(len(gaps))]
			if random.IntN(5000) == 0 {
				gap = "\u00a0"
			}
			want = append(want, fmt.Sprintf("%s@%d", digits, line))
			line += strings.Count(gap, "\n")
			text.WriteString(digits + gap)
		}
		got, err := readNumbers(strings.NewReader(text.String()))
		if !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
			t.Errorf("numbers of up to %d digits were misread (error: %v)", longest, err)
		}
	}
}

func TestScannersAgreeOnEveryByte(t *testing.T) {
	digits := bytes.Repeat([]byte{'7'}, margin)
	for c := range 256 {
		text := "17 4" + string([]byte{byte(c)}) + "9 123456789012345\n"
		buf := slices.Concat(digits, []byte(text), digits)
		got, want := make([]uint64, 2*margin), make([]uint64, 2*margin)
		count, plain := scan(buf, margin, margin+len(text), got, make([]uint32, 2*margin))
		wantCount, wantPlain := scanPortable([]byte(text), want)
		if plain != wantPlain || plain && !slices.Equal(got[:count], want[:wantCount]) {
			t.Errorf("byte %#x: got %v, %t", c, got[:count], plain)
		}
	}
}

func TestAFailedReadIsNotTheEndOfANumber(t *testing.T) {
	for text, whole := range map[string]int{"": 0, "1": 0, "12": 0, "12 34": 1} {
		got, err := readNumbers(&scriptedSource{t: t, text: text, end: errDisk})
		if !errors.Is(err, fault.System) || !errors.Is(err, errDisk) || len(got) != whole {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

var errDisk = errors.New("disk fault")

// scriptedSource gives its text and then its end, if it has one. A further read would
// wait on a terminal or a pipe, so it fails the test.
type scriptedSource struct {
	t    *testing.T
	text string
	end  error
}

func (s *scriptedSource) Read(into []byte) (int, error) {
	if s.text != "" {
		n := copy(into, s.text)
		s.text = s.text[n:]
		return n, nil
	}
	end := s.end
	if end == nil {
		s.t.Fatal("the reader waits for more input")
	}
	s.end = nil
	return 0, end
}

func TestAShortLineIsAnsweredAtOnce(t *testing.T) {
	for _, text := range []string{"2\n", "2\r", utf16("2\n", unicode.LittleEndian, unicode.IgnoreBOM)} {
		n, err := NewReader(&scriptedSource{t: t, text: text}).Number()
		if err != nil || !n.Is(2) {
			t.Errorf("%q as a number: got %v, %v", text, n, err)
		}
		line, err := NewReader(&scriptedSource{t: t, text: text}).ReadLine()
		if err != nil || line != "2" {
			t.Errorf("%q as a line: got %q, %v", text, line, err)
		}
	}
}

func TestOneEndOfInputIsEnough(t *testing.T) {
	for text, count := range map[string]int{"": 0, "7": 1, "77": 1, "7 7": 2} {
		got, err := readNumbers(&scriptedSource{t: t, text: text, end: io.EOF})
		if !errors.Is(err, io.EOF) || len(got) != count {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestErrorsCarryTheirLine(t *testing.T) {
	in := NewReader(strings.NewReader("1\n\n-2\n"))
	check := func(err error, line int, want string) {
		t.Helper()
		if !errors.Is(err, fault.Invalid) || fault.PlaceOf(err).Line != line || err.Error() != want {
			t.Errorf("got %v at %v, want %s", err, fault.PlaceOf(err), want)
		}
	}
	if _, err := in.Number(); err != nil {
		t.Fatal(err)
	}
	check(in.Errorf("%d is too few", 1), 1, "line 1: 1 is too few")
	_, err := in.Number()
	check(err, 3, `line 3: "-2" is negative`)
}

func TestLines(t *testing.T) {
	in := NewReader(strings.NewReader("a b\r\n\nc\rd"))
	for _, want := range []string{"a b", "", "c", "d"} {
		got, err := in.ReadLine()
		if got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if _, err := in.ReadLine(); !errors.Is(err, io.EOF) {
		t.Errorf("got %v at the end", err)
	}
}

// The fast path, taken when much is read at once, must match words read one by one.
func FuzzReader(f *testing.F) {
	for _, text := range append(savedForms, "1 two 3", "-4", "18446744073709551616 1e3", "\xff", "") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		fast, careful := NewReader(strings.NewReader(text)), NewReader(byteByByte(text))
		for {
			got, err := fast.Number()
			word, wantErr := careful.Word()
			var want nat.Nat
			if wantErr == nil {
				want, wantErr = nat.Parse(string(word))
			}
			bothOrNeitherFail := (err == nil) == (wantErr == nil)
			bothOrNeitherEnd := errors.Is(err, io.EOF) == errors.Is(wantErr, io.EOF)
			if !bothOrNeitherFail || !bothOrNeitherEnd || !got.Equal(want) {
				t.Fatalf("got %v, %v; want %v, %v", got, err, want, wantErr)
			}
			if err != nil {
				return
			}
			if fast.Line() != careful.Line() {
				t.Fatalf("%v is on line %d, want %d", got, fast.Line(), careful.Line())
			}
		}
	})
}
