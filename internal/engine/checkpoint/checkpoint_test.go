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
	err := errors.Join(f.Append(10, 1, square), f.Append(20, 2, square), f.Append(30, 4, square), f.Close())
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryCutAndEveryDamagedByte(t *testing.T) {
	// This file was written by format version 1, and must open in every release.
	whole, err := os.ReadFile("testdata/version1.checkpoint")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "saved")
	headerSize := bytes.IndexByte(whole, '\n') + 1
	for at := range whole {
		damaged := bytes.Clone(whole)
		damaged[at] ^= 0x10
		for _, content := range [][]byte{whole[:at], damaged} {
			if err := os.WriteFile(path, content, 0o600); err != nil {
				t.Fatal(err)
			}
			want := whole
			headerDamaged := at < headerSize && len(content) == len(whole)
			f, err := open(t, path)
			switch {
			case err == nil:
				complete(t, f)
			case headerDamaged && errors.Is(err, fault.Invalid):
				want = content // a file that may be another's is left as it is
			default:
				t.Fatalf("byte %d: %v", at, err)
			}
			got, _ := os.ReadFile(path)
			if !bytes.Equal(got, want) {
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
