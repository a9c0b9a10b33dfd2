// A chunk's file is compressed text with tabs between the cells: a head, and then a
// line for each game. The head says whether work is left, so that neither a run nor
// a status need unpack the rows of a finished chunk.

package survey

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/sys/wholefile"
)

// head is the first line of a chunk's file.
type head struct {
	searched int // the least Searched of the games with no period, or math.MaxInt if there are none
	solved   int // the number of games with a period
}

func headOf(rows []Row) head {
	h := head{searched: math.MaxInt}
	for i := range rows {
		if rows[i].hasPeriod() {
			h.solved++
		} else {
			h.searched = min(h.searched, rows[i].Searched)
		}
	}
	return h
}

// reaches reports whether every game has a period, or has been searched up to lastHeap.
func (h head) reaches(lastHeap int) bool { return h.searched >= lastHeap }

func (s *Survey) resultPath(chunk int) string {
	return filepath.Join(s.Dir, resultsFolder, strconv.Itoa(chunk)+".tsv.gz")
}

// writeRows replaces a chunk's file.
func (s *Survey) writeRows(chunk int, rows []Row) error {
	h := headOf(rows)
	var packed bytes.Buffer
	// A buffer does not fail, and the level is valid.
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	fmt.Fprintf(zipper, "%d\t%d\n%s", h.searched, h.solved, encodeRows(rows))
	_ = zipper.Close()
	return wholefile.Publish(s.resultPath(chunk), packed.Bytes(), os.Rename)
}

func encodeRows(rows []Row) []byte {
	const ampleRowBytes = 80
	lines := make([]byte, 0, ampleRowBytes*len(rows))
	for i := range rows {
		lines = append(lines, rows[i].Game...)
		for _, n := range rows[i].numbers() {
			lines = append(lines, '\t')
			lines = strconv.AppendInt(lines, int64(*n), 10)
		}
		lines = append(lines, '\n')
	}
	return lines
}

// readHead returns a chunk's head. That of a chunk not yet begun reaches no heap.
func (s *Survey) readHead(chunk int) (head, error) {
	h := head{searched: empty}
	err := s.readChunk(chunk, func(found head, _ io.Reader) error {
		h = found
		return nil
	})
	return h, err
}

// readRows returns a chunk's rows: one for each game, or none if it is not yet begun.
func (s *Survey) readRows(chunk int) (rows []Row, err error) {
	err = s.readChunk(chunk, func(_ head, rest io.Reader) error {
		rows, err = decodeRows(rest, s.gamesIn(chunk))
		return err
	})
	return rows, err
}

// readChunk gives use the head of a chunk's file and what follows it, if there is a file.
func (s *Survey) readChunk(chunk int, use func(h head, rest io.Reader) error) error {
	path := s.resultPath(chunk)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return damaged(path, err)
	}
	lines := bufio.NewReader(unzipped)
	var h head
	if _, err := fmt.Fscanf(lines, "%d\t%d\n", &h.searched, &h.solved); err != nil {
		return damaged(path, err)
	}
	if err := use(h, lines); err != nil {
		return damaged(path, err)
	}
	return nil
}

func damaged(path string, cause error) error {
	return fault.System.Errorf("%s is damaged (%w): remove it, and run the survey again to redo its games", path, cause)
}

func decodeRows(source io.Reader, count int) ([]Row, error) {
	lines, err := io.ReadAll(source)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, 0, count)
	for line := range strings.Lines(string(lines)) {
		row, err := decodeRow(strings.TrimSuffix(line, "\n"))
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	if len(rows) != count {
		return nil, fmt.Errorf("it has %d games, not %d", len(rows), count)
	}
	return rows, nil
}

func decodeRow(line string) (row Row, err error) {
	var cell, rest string
	row.Game, rest, _ = strings.Cut(line, "\t")
	for _, n := range row.numbers() {
		cell, rest, _ = strings.Cut(rest, "\t")
		*n, err = strconv.Atoi(cell)
		if err != nil {
			return Row{}, err
		}
	}
	return row, nil
}
