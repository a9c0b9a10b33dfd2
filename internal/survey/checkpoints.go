// A chunk's checkpoint is shared, and is never written in place. A run extends a
// private copy, which replaces it at the end, so no lock is held between machines.

package survey

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/checkpoint"
	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/sys/wholefile"
)

const checkpointSuffix = ".checkpoint"

func (s *Survey) checkpointPath(chunk int) string {
	return filepath.Join(s.Dir, checkpointsFolder, strconv.Itoa(chunk)+checkpointSuffix)
}

// extend computes a chunk's table up to lastHeap or to its period, going on from its
// checkpoint. The values so far are kept even if it is stopped.
func (r Run) extend(work *budget.Work, chunk int, table *octal.Table, lastHeap int) error {
	if lastHeap <= firstRound {
		return extendAndProve(upTo(work, lastHeap, ""), table, lastHeap) // too little work to be worth a file
	}
	shared := r.checkpointPath(chunk)
	private := wholefile.PrivateName(shared)
	defer func() { _ = os.Remove(private) }() // gone already if it was renamed
	if err := r.copyFurthest(shared, private, table.Code); err != nil {
		return err
	}
	err := extendAndProve(upTo(work, lastHeap, private), table, lastHeap)
	if errors.Is(err, fault.Invalid) {
		return fault.Invalid.Errorf("%s cannot be used: remove it, and its game is computed again", shared)
	}
	if table.Cycle.Period > 0 {
		_ = os.Remove(shared) // the game is done with, and may never have had one
		return err
	}
	renameErr := os.Rename(private, shared)
	return cmp.Or(err, renameErr)
}

func extendAndProve(work *budget.Work, table *octal.Table, lastHeap int) error {
	if err := table.Extend(work, lastHeap, false); err != nil {
		return err
	}
	table.Prove()
	return nil
}

// copyFurthest starts a private checkpoint from the best that there is, if there is any.
func (r Run) copyFurthest(shared, private string, code octal.Code) error {
	source := r.furthest(shared, code)
	err := copyFile(source, private)
	if errors.Is(err, fs.ErrNotExist) && source != shared {
		err = copyFile(shared, private) // its owner has just put it in place
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// findLeftovers lists, by the name of each checkpoint, its private copies. A
// killed run leaves them, and one that is still growing is as safe to copy.
func (r Run) findLeftovers() map[string][]string {
	folder := filepath.Join(r.Dir, checkpointsFolder)
	entries, _ := os.ReadDir(folder) // they only save work
	leftovers := map[string][]string{}
	for _, entry := range entries {
		chunk, _, isCopy := strings.Cut(entry.Name(), checkpointSuffix+".")
		if isCopy && strings.HasSuffix(entry.Name(), wholefile.PrivateSuffix) {
			original := chunk + checkpointSuffix
			leftovers[original] = append(leftovers[original], filepath.Join(folder, entry.Name()))
		}
	}
	return leftovers
}

// furthest returns the copy of a checkpoint that has the most good values: the shared
// one, unless a leftover has more.
func (r Run) furthest(shared string, code octal.Code) string {
	leftovers := r.leftovers[filepath.Base(shared)]
	if len(leftovers) == 0 {
		return shared // counting would read the whole file
	}
	best := shared
	most := checkpoint.Count(shared, code.String())
	for _, path := range leftovers {
		count := checkpoint.Count(path, code.String())
		if count > most {
			best, most = path, count
		}
	}
	return best
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, copyErr := io.Copy(target, source)
	closeErr := target.Close()
	return cmp.Or(copyErr, closeErr)
}
