package survey

import "os"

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
