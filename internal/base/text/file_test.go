package text

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/takeaway/internal/base/fault"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const kept = "name = \"１２\u3000−\u200b\"\t\xa0\xff\ufffd\n"
	for saved, want := range map[string]string{
		"":                     "",
		"a":                    "a",
		"a\r\nb\rc\n\r\r\n":    "a\nb\nc\n\n\n",
		"\ufeffa\u00a0b\n\x1a": "a b\n",
		kept:                   kept,

		utf16("é１\r\n", unicode.LittleEndian, unicode.UseBOM):    "é１\n",
		utf16("é１\r\n", unicode.BigEndian, unicode.UseBOM):       "é１\n",
		utf16("a１\r\n", unicode.LittleEndian, unicode.IgnoreBOM): "a１\n",
		utf16("a１\r\n", unicode.BigEndian, unicode.IgnoreBOM):    "a１\n",
	} {
		for _, source := range []io.Reader{strings.NewReader(saved), byteByByte(saved)} {
			got, err := ReadAll(source, "rules", 100)
			if err != nil || got != want {
				t.Errorf("%q: got %q, %v; want %q", saved, got, err, want)
			}
		}
	}
}

// The pieces include halves of characters, which must not hide a whole one beside them.
func TestPlainFileAgreesWithReplacingBytes(t *testing.T) {
	replacer := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\x1a", "")
	pieces := []string{"a", "\r", "\n", "\ufeff", "\u00a0", "\x1a", "１", "\u0085", "\xc2", "\xa0", "\xef\xbb", "\xbf"}
	random := rand.New(rand.NewPCG(7, 7))
	for range 5000 {
		text := ""
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		got, want := plainFile(text), replacer.Replace(text)
		if got != want {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestReadAllKeepsToItsLimit(t *testing.T) {
	if _, err := ReadAll(strings.NewReader("1234"), "rules", 4); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	_, err := ReadAll(&scriptedSource{t: t, text: "12345"}, "rules", 4)
	if !errors.Is(err, fault.TooLarge) || err.Error() != "rules is longer than the limit of 4B" {
		t.Errorf("beyond the limit: %v", err)
	}
}

func TestAFailedReadIsNotTheEndOfAFile(t *testing.T) {
	for _, text := range []string{"", "a", "a = 1"} {
		_, err := ReadAll(&scriptedSource{t: t, text: text, end: errDisk}, "rules", 100)
		if !errors.Is(err, fault.System) || !errors.Is(err, errDisk) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestReadFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "rules.star")
	if _, err := ReadFile(path, 100); !errors.Is(err, fault.Invalid) {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := ReadFile(dir, 100); !errors.Is(err, fault.System) {
		t.Errorf("a folder: %v", err)
	}
	if err := os.WriteFile(path, []byte("\ufeffa = 1\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := ReadFile(path, 100)
	if err != nil || got != "a = 1\n" {
		t.Errorf("got %q, %v", got, err)
	}
	_, err = ReadFile(path, 4)
	if !errors.Is(err, fault.TooLarge) || !strings.HasPrefix(err.Error(), path) {
		t.Errorf("a long file: %v", err)
	}
}
