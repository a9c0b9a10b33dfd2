package checkpoint

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/filelock"
)

func square(heap int) uint32 { return uint32(heap * heap) }

// open fails the test if the file yields a wrong value.
func open(t *testing.T, path string) (*File, error) {
	return Open(path, ".6", func(heap int, value uint32, _ int) error {
		if value != square(heap) {
			t.Fatalf("heap %d came back as %d", heap, value)
		}
		return nil
	})
}

func complete(t *testing.T, f *File) {
	if err := errors.Join(f.Append(10, 1, square), f.Append(20, 2, square), f.Append(30, 4, square), f.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestEveryCutAndEveryDamagedByte(t *testing.T) {
	// This file was written by format version 1, and must open in every release.
	whole, err := os.ReadFile("testdata/version1.checkpoint")
	if err != nil {
		t.Fatal(err)
	}
	path, header := filepath.Join(t.TempDir(), "saved"), bytes.IndexByte(whole, '\n')+1
	for at := range whole {
		damaged := bytes.Clone(whole)
		damaged[at] ^= 0x10
		for _, content := range [][]byte{whole[:at], damaged} {
			if err := os.WriteFile(path, content, 0o600); err != nil {
				t.Fatal(err)
			}
			want := whole
			if f, err := open(t, path); err == nil {
				complete(t, f)
			} else if want = content; at >= header || len(content) < len(whole) || !errors.Is(err, fault.Invalid) {
				t.Fatalf("byte %d: %v", at, err)
			}
			if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
				t.Fatalf("byte %d: the file is now %q", at, got)
			}
		}
	}
}

func TestASecondRunIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saved")
	first, err := open(t, path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := open(t, path); !errors.Is(err, filelock.ErrBusy) {
		t.Errorf("got %v", err)
	}
	complete(t, first)
}
