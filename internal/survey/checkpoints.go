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
)

// extend computes a table, through a private copy of the chunk's checkpoint. The
// copy replaces the original at the end, so no lock is shared between machines.
func (r Run) extend(work *budget.Work, chunk int, table *octal.Table, reach int) error {
	shared, private := filepath.Join(r.Dir, "checkpoints", strconv.Itoa(chunk)+".checkpoint"), ""
	if reach > firstBudget {
		source := r.furthest(shared, table.Code)
		private = privateName(shared)
		defer func() { _ = os.Remove(private) }() // gone already if it was renamed
		err := copyFile(source, private)
		if errors.Is(err, fs.ErrNotExist) && source != shared {
			err = copyFile(shared, private) // its owner has just put it in place
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	err := table.Extend(within(work, reach, private), reach, false)
	if err == nil {
		table.Prove()
	} else if private != "" && errors.Is(err, fault.Invalid) {
		return fault.Invalid.Errorf("%s cannot be used: remove it, and its game is computed again", shared)
	}
	switch {
	case private == "":
	case table.Cycle.Period > 0:
		_ = os.Remove(shared) // there may be none
	default:
		err = cmp.Or(err, os.Rename(private, shared))
	}
	return err
}

// findLeftovers lists, by the name of each checkpoint, its private copies. A
// killed run leaves them, and one that is still growing is as safe to copy.
func (r Run) findLeftovers() map[string][]string {
	folder, leftovers := filepath.Join(r.Dir, "checkpoints"), map[string][]string{}
	entries, _ := os.ReadDir(folder) // they only save work
	for _, entry := range entries {
		if chunk, _, found := strings.Cut(entry.Name(), ".checkpoint."); found && strings.HasSuffix(entry.Name(), ".part") {
			leftovers[chunk+".checkpoint"] = append(leftovers[chunk+".checkpoint"], filepath.Join(folder, entry.Name()))
		}
	}
	return leftovers
}

// furthest returns the copy of a checkpoint that has the most good values: the shared one, unless a leftover has more.
func (r Run) furthest(shared string, code octal.Code) string {
	best, most := shared, -1
	for _, path := range r.leftovers[filepath.Base(shared)] {
		if most < 0 {
			most = checkpoint.Count(shared, code.String())
		}
		if count := checkpoint.Count(path, code.String()); count > most {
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
	_, err = io.Copy(target, source)
	return cmp.Or(err, target.Close())
}
