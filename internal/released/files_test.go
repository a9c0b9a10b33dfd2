package released

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strings"
	"testing"

	"example.com/takeaway/internal/testkit"
)

func TestRulesFilesGiveTheSameAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("each of these commands starts two processes")
	}
	replay(t, "rules")
}

func TestProblemFilesGiveTheSameAnswers(t *testing.T) { replay(t, "problems") }

func TestCheckpointsAreExtended(t *testing.T) {
	checkGrown(t, "checkpoints", replay(t, "checkpoints"), "*.checkpoint")
}

func TestSurveysAreReportedAndGoOn(t *testing.T) {
	checkGrown(t, "surveys", replay(t, "surveys"), "unfinished/checkpoints/*.checkpoint")
}

// checkGrown requires that a copy's checkpoints have been added to. One that was made
// afresh would have its records cut at other heaps.
func checkGrown(t *testing.T, folder, copied, glob string) {
	folder = filepath.Join("testdata", folder)
	paths, _ := filepath.Glob(filepath.Join(folder, glob))
	if len(paths) == 0 {
		t.Fatalf("%s has no %s", folder, glob)
	}
	for _, path := range paths {
		before, after := read(t, path), read(t, copied, strings.TrimPrefix(path, folder))
		if len(after) <= len(before) || !strings.HasPrefix(after, before) {
			t.Errorf("%s went from %d to %d bytes, and was not appended to", path, len(before), len(after))
		}
	}
}

// Right answers do not show that a checkpoint was used. A planted value does.
func TestValuesAreTakenFromTheCheckpoint(t *testing.T) {
	for _, c := range []struct {
		file, game        string
		lastHeap, planted int
	}{
		{"8-bit.checkpoint", ".6", 1500, 222},
		{"16-bit.checkpoint", ".416", 2100, 4444},
	} {
		folder := copyOf(t, "checkpoints")
		write(t, filepath.Join(folder, c.file), withLastValue(read(t, folder, c.file), c.planted))
		line := fmt.Sprintf("values %s --from %d --to %[2]d --format bfile --checkpoint %s", c.game, c.lastHeap, c.file)
		got := run(t, testkit.Need(t, "takeaway"), folder, line)
		if got != fmt.Sprintln(c.lastHeap, c.planted) {
			t.Errorf("%s: got %q, want the value %d", line, got, c.planted)
		}
	}
}

// withLastValue changes a checkpoint's last value and its checksum, by the format in docs/engine.md.
func withLastValue(checkpoint string, value int) string {
	const countAt, widthAt, headSize, sumSize = 8, 12, 16, 4
	le, file := binary.LittleEndian, []byte(checkpoint)
	start := strings.Index(checkpoint, "\n") + 1
	sum := crc32.ChecksumIEEE(file[:start])
	for start < len(file) {
		count, width := int(le.Uint32(file[start+countAt:])), int(le.Uint32(file[start+widthAt:]))
		end := start + headSize + count*width
		if end+sumSize == len(file) {
			copy(file[end-width:end], le.AppendUint32(nil, uint32(value)))
		}
		sum = crc32.Update(sum, crc32.IEEETable, file[start:end])
		le.PutUint32(file[end:], sum)
		start = end + sumSize
	}
	return string(file)
}
