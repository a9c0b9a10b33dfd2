package survey

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
)

const version = 1

// description is survey.json.
type description struct {
	Version   int               `json:"version"`
	Family    string            `json:"family"`
	Games     []string          `json:"games,omitempty"`
	Checksums map[string]uint32 `json:"checksums,omitempty"` // of files of rules
}

// Survey is a folder of results. Every file in it is written under a private name
// and then renamed or linked, which is atomic on NFS too. Two runners may so
// repeat work, but neither can spoil the other's.
type Survey struct {
	Dir string
	description
	family
}

// Create starts a survey, or opens one of the same family.
func Create(dir, familyText string, open func(string) (game.Game, error)) (*Survey, error) {
	d, err := describe(familyText, open)
	if err == nil {
		_, err = d.family()
	}
	for _, folder := range []string{"results", "checkpoints", "logs"} {
		if err == nil {
			err = os.MkdirAll(filepath.Join(dir, folder), 0o777)
		}
	}
	if err != nil {
		return nil, err
	}
	text, _ := json.MarshalIndent(d, "", "  ") // plain fields always encode
	path := filepath.Join(dir, "survey.json")
	// If the link fails the file is there, or reading it says what is wrong.
	if err := publish(path, append(text, '\n'), func(from, to string) error {
		if _, err := os.Stat(to); os.Link(from, to) != nil && err != nil {
			return os.Rename(from, to) // a file system without links
		}
		return nil
	}); err != nil {
		return nil, err
	}
	s, err := Open(dir)
	if err == nil && (s.Family != d.Family || !slices.Equal(s.Games, d.Games) || !maps.Equal(s.Checksums, d.Checksums)) {
		return nil, fault.Invalid.Errorf("%s holds a survey of another family (%s), or of other rules: give each its own --dir", dir, s.Family)
	}
	return s, err
}

// Open opens a survey that exists.
func Open(dir string) (*Survey, error) {
	s := &Survey{Dir: dir}
	text, err := os.ReadFile(filepath.Join(dir, "survey.json"))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fault.Invalid.Errorf("%s holds no survey: `takeaway survey run FAMILY --to N --dir DIR` starts one", dir)
	case err != nil:
		return nil, err
	}
	if err := json.Unmarshal(text, &s.description); err != nil || s.Version != version {
		return nil, fault.Invalid.Errorf("%s/survey.json is damaged, or is not of format version %d", dir, version)
	}
	s.family, err = s.description.family()
	return s, err
}

func privateName(path string) string { return fmt.Sprintf("%s.%016x.part", path, rand.Uint64()) }

func publish(path string, content []byte, place func(from, to string) error) error {
	file, err := os.OpenFile(privateName(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // gone already if it was renamed
	_, err = file.Write(content)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return place(file.Name(), path)
}

// Row is what is known of one game. A number that is not known, or does not apply, is -1.
type Row struct {
	Game                      string
	Period, Preperiod, Saltus int
	Searched                  int // the last heap, if there is no period
	Largest, LargestAt        int
	Rare, LastRare            int
	Microseconds              int
}

func (r *Row) numbers() []*int {
	return []*int{&r.Period, &r.Preperiod, &r.Saltus, &r.Searched, &r.Largest, &r.LargestAt, &r.Rare, &r.LastRare, &r.Microseconds}
}

func blankRow(game string) Row { return Row{game, -1, -1, -1, -1, -1, -1, -1, -1, 0} }

// head is the first line of a chunk's file.
type head struct{ budget, solved int }

func (s *Survey) resultPath(chunk int) string {
	return filepath.Join(s.Dir, "results", strconv.Itoa(chunk)+".tsv.gz")
}

func (s *Survey) write(chunk int, rows []Row) error {
	h, text := head{budget: math.MaxInt}, make([]byte, 0, 80*len(rows))
	for i := range rows {
		if rows[i].Period > 0 {
			h.solved++
		} else {
			h.budget = min(h.budget, rows[i].Searched)
		}
		text = append(text, rows[i].Game...)
		for _, n := range rows[i].numbers() {
			text = strconv.AppendInt(append(text, '\t'), int64(*n), 10)
		}
		text = append(text, '\n')
	}
	var packed bytes.Buffer
	// A buffer does not fail, and the level is valid.
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	fmt.Fprintf(zipper, "%d\t%d\n%s", h.budget, h.solved, text)
	_ = zipper.Close()
	return publish(s.resultPath(chunk), packed.Bytes(), os.Rename)
}

// read returns a chunk's head and, if asked, its rows. One not yet begun has a budget of -1.
func (s *Survey) read(chunk int, withRows bool) (h head, rows []Row, err error) {
	file, err := os.Open(s.resultPath(chunk))
	if errors.Is(err, fs.ErrNotExist) {
		return head{budget: -1}, nil, nil
	} else if err != nil {
		return h, nil, err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		lines := bufio.NewReader(unzipped)
		if _, err = fmt.Fscanf(lines, "%d\t%d\n", &h.budget, &h.solved); err == nil && withRows {
			rows, err = readRows(lines, s.gamesIn(chunk))
		}
	}
	if err != nil {
		return h, nil, fault.System.Errorf("%s is damaged (%w): remove it, and run the survey again to redo its games", file.Name(), err)
	}
	return h, rows, nil
}

func readRows(lines io.Reader, count int) ([]Row, error) {
	text, err := io.ReadAll(lines)
	rows := make([]Row, 0, count)
	for line := range strings.Lines(string(text)) {
		var row Row
		var field string
		row.Game, line, _ = strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		for _, n := range row.numbers() {
			if field, line, _ = strings.Cut(line, "\t"); err == nil {
				*n, err = strconv.Atoi(field)
			}
		}
		rows = append(rows, row)
	}
	if err == nil && len(rows) != count {
		err = fmt.Errorf("it has %d games, not %d", len(rows), count)
	}
	return rows, err
}

// SetBudget records the last heap that the latest run asked for.
func (s *Survey) SetBudget(last int) error {
	return publish(filepath.Join(s.Dir, "budget"), []byte(strconv.Itoa(last)+"\n"), os.Rename)
}

// Status is how far a survey has come.
type Status struct {
	Family     string `json:"family"`
	Budget     int    `json:"to,string"`
	Games      int    `json:"games,string"`
	Solved     int    `json:"solved,string"`
	Searched   int    `json:"searched,string"`
	Unfinished int    `json:"unfinished,string"`
}

// Text is the status as two lines.
func (t Status) Text() string {
	return fmt.Sprintf("%s to heap %d: %d games\n%d with a proven period, %d searched that far with none, %d unfinished\n", t.Family, t.Budget, t.Games, t.Solved, t.Searched, t.Unfinished)
}

// Status counts the games, against the budget of the latest run.
func (s *Survey) Status() (Status, error) {
	budget, _ := os.ReadFile(filepath.Join(s.Dir, "budget")) // without it, anything begun is finished
	t := Status{Family: s.Family, Games: s.games}
	t.Budget, _ = strconv.Atoi(strings.TrimSpace(string(budget)))
	for chunk := range s.chunks() {
		h, _, err := s.read(chunk, false)
		if err != nil {
			return t, err
		}
		if t.Solved += h.solved; h.budget >= t.Budget {
			t.Searched += s.gamesIn(chunk) - h.solved
		}
	}
	t.Unfinished = t.Games - t.Solved - t.Searched
	return t, nil
}
