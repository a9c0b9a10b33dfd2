package text

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
)

// ReadFile returns the text of a small file that the user has named, as UTF-8
// with plain line ends and spaces.
func ReadFile(path string, mostBytes int64) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fault.Invalid.Errorf("there is no file %s", path)
	}
	if err != nil {
		return "", fault.System.Errorf("%w", err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(decode(file), mostBytes+1))
	if err != nil {
		return "", fault.System.Errorf("%w", err)
	}
	if int64(len(data)) > mostBytes {
		return "", fault.TooLarge.Errorf("%s is longer than the limit of %s", path, words.ByteSize(float64(mostBytes)))
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\x1a", "").Replace(string(data)), nil
}
