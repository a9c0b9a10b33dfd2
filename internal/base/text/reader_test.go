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

// readAll returns each number with its line, and the error that ended them.
func readAll(source io.Reader) (got []string, err error) {
	for in := NewReader(source); ; {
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

var savedForms = []string{
	"12 3\n\n45\n", "12\t3\r\n\r\n45", "12 3\r\r45\r", "\ufeff12 3\n\n45\x1a", "１２\u30003\n\n4\u200b5",
	"12\u00a03\n \n+45", "12\xa03\n\n045",
	utf16("12 3\r\n\r\n４5\r\n", unicode.LittleEndian, unicode.UseBOM),
	utf16("12 3\n\n45", unicode.BigEndian, unicode.UseBOM),
	utf16("12 3\n\n45", unicode.LittleEndian, unicode.IgnoreBOM),
}

func TestInputAsPeopleSaveIt(t *testing.T) {
	for _, text := range savedForms {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := readAll(source); !errors.Is(err, io.EOF) || !slices.Equal(got, []string{"12@1", "3@1", "45@3"}) {
				t.Errorf("%q: got %v, %v", text, got, err)
			}
		}
	}
}

func TestLongInputKeepsEveryNumberAndLine(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for _, longest := range []int{4, 15, 16, 19, 22} {
		var text strings.Builder
		var want []string
		for line := 1; text.Len() < bufferSize+2*chunkSize; {
			digits := fmt.Sprintf("%d%d%d", 1+random.IntN(9), random.Uint64()|1<<63, random.Uint64())[:1+random.IntN(longest)]
			gap := []string{" ", "\n", "\r\n", "\t ", "\n\n"}[random.IntN(5)]
			if random.IntN(5000) == 0 {
				gap = "\u00a0"
			}
			want = append(want, fmt.Sprintf("%s@%d", digits, line))
			line += strings.Count(gap, "\n")
			text.WriteString(digits + gap)
		}
		if got, err := readAll(strings.NewReader(text.String())); !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
			t.Errorf("numbers of up to %d digits were misread (error: %v)", longest, err)
		}
	}
}

func TestScannersAgreeOnEveryByte(t *testing.T) {
	for c := range 256 {
		text := "17 4" + string([]byte{byte(c)}) + "9 123456789012345\n"
		buf := slices.Concat(bytes.Repeat([]byte{'7'}, margin), []byte(text), bytes.Repeat([]byte{'7'}, margin))
		got, want := make([]uint64, 2*margin), make([]uint64, 2*margin)
		count, plain := scan(buf, margin, margin+len(text), got, make([]uint32, 2*margin))
		wantCount, wantPlain := scanPortable([]byte(text), want)
		if plain != wantPlain || plain && !slices.Equal(got[:count], want[:wantCount]) {
			t.Errorf("byte %#x: got %v, %t", c, got[:count], plain)
		}
	}
}

func TestAFailedReadIsNotTheEndOfANumber(t *testing.T) {
	got, err := readAll(io.MultiReader(strings.NewReader("12 34"), iotest.ErrReader(errors.New("disk fault"))))
	if !errors.Is(err, fault.System) || len(got) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLines(t *testing.T) {
	in := NewReader(strings.NewReader("a b\r\n\nc\rd"))
	for _, want := range []string{"a b", "", "c", "d"} {
		if got, err := in.ReadLine(); got != want || err != nil {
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
		fast, careful := NewReader(strings.NewReader(text)), NewReader(iotest.OneByteReader(strings.NewReader(text)))
		for {
			got, err := fast.Number()
			word, wantErr := careful.Word()
			var want nat.Nat
			if wantErr == nil {
				want, wantErr = nat.Parse(string(word))
			}
			if (err == nil) != (wantErr == nil) || errors.Is(err, io.EOF) != errors.Is(wantErr, io.EOF) || !got.Equal(want) {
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
