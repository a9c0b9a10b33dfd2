// Package wholefile writes files so that nobody sees a part of one, even after a crash.
package wholefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// PrivateSuffix ends the name of a file that only its writer may change.
const PrivateSuffix = ".part"

// PrivateName returns a name beside path that no other writer will choose. It is
// random, because process ids repeat across machines.
func PrivateName(path string) string {
	return fmt.Sprintf("%s.%016x%s", path, rand.Uint64(), PrivateSuffix)
}

// Publish writes a file under a private name, and has place give it its real one. The content reaches the disk first.
func Publish(path string, content []byte, place func(private, path string) error) error {
	private := PrivateName(path)
	file, err := os.OpenFile(private, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(private) }() // gone already if it was renamed
	_, writeErr := file.Write(content)
	syncErr := file.Sync()
	closeErr := file.Close()
	if err := cmp.Or(writeErr, syncErr, closeErr); err != nil {
		return err
	}
	return place(private, path)
}

// Write replaces the file that a user has named, or leaves it as it was.
// A link is followed, and a device is written to.
func Write(path string, content []byte) error {
	target := path
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return os.WriteFile(path, content, 0o666)
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	err := Publish(target, content, os.Rename)
	if failure, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		failure.Path = path
	}
	return err
}
