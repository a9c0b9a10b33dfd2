package filelock

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func open(t *testing.T, path string) *os.File {
	t.Helper()
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestALockLastsUntilItsFileIsClosed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "locked")
	first, second := open(t, path), open(t, path)
	if err := Try(first); err != nil {
		t.Fatal(err)
	}
	if err := Try(second); !errors.Is(err, ErrBusy) {
		t.Errorf("while the lock is held: got %v", err)
	}
	if err := Try(open(t, path+".other")); err != nil {
		t.Errorf("another file: got %v", err)
	}
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	if err := Try(second); err != nil {
		t.Errorf("after the holder has closed: got %v", err)
	}
}

func TestAClosedFileIsNotCalledBusy(t *testing.T) {
	file := open(t, filepath.Join(t.TempDir(), "closed"))
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	if err := Try(file); err == nil || errors.Is(err, ErrBusy) {
		t.Errorf("got %v", err)
	}
}
