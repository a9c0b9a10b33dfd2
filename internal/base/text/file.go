package text

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
)

// ReadFile is ReadAll for a small file that the user has named.
func ReadFile(path string, mostBytes int64) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fault.Invalid.Errorf("there is no file %s", path)
	}
	if err != nil {
		return "", fault.System.Errorf("%w", err)
	}
	defer func() { _ = file.Close() }()
	return ReadAll(file, path, mostBytes)
}

// ReadAll returns a whole source as UTF-8, with line feeds for its line ends, plain
// spaces for no-break ones, and no byte-order mark or Ctrl-Z. All else is kept,
// even bytes that are not UTF-8.
//
// A source that is longer than mostBytes as UTF-8 is refused under the given name,
// without being read to its end. The limit must be below the largest int64.
func ReadAll(source io.Reader, name string, mostBytes int64) (string, error) {
	decoded, err := decode(source)
	if err != nil {
		return "", fault.System.Errorf("%w", err)
	}
	data, err := io.ReadAll(io.LimitReader(decoded, mostBytes+1))
	if err != nil {
		return "", fault.System.Errorf("%w", err)
	}
	if int64(len(data)) > mostBytes {
		return "", fault.TooLarge.Errorf("%s is longer than the limit of %s", name, words.ByteSize(float64(mostBytes)))
	}
	return plainFile(string(data)), nil
}
