package survey

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
)

// privateSuffix ends the name of a file that only its writer may change.
const privateSuffix = ".part"

// privateName returns a name beside path that no other runner will choose. It is
// random, because process ids repeat across machines.
func privateName(path string) string {
	return fmt.Sprintf("%s.%016x%s", path, rand.Uint64(), privateSuffix)
}

// publish writes a file under a private name, and has place give it its real one.
// The content reaches the disk first, so nobody sees a part of it, even after a crash.
func publish(path string, content []byte, place func(private, path string) error) error {
	private := privateName(path)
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

// placeIfAbsent is os.Rename for a file that must not be replaced: unlike a rename,
// a link fails if the name is taken.
func placeIfAbsent(private, path string) error {
	_, statErr := os.Stat(path)
	linkErr := os.Link(private, path)
	if linkErr == nil || statErr == nil {
		return nil
	}
	return os.Rename(private, path) // a file system without links
}
