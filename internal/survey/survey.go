// Package survey runs whole families of games, and keeps what it finds in a
// folder that several machines can share. docs/surveys.md has the format.
//
// A family is cut into chunks. The chunk is the unit of both work and storage:
// one goroutine measures it, and one file holds its rows.
package survey

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/sys/wholefile"
)

// What a survey's folder holds.
const (
	descriptionFile   = "survey.json"
	budgetFile        = "budget"
	resultsFolder     = "results"
	checkpointsFolder = "checkpoints"
	logsFolder        = "logs"
)

// Survey is a folder of results. Every file in it is written under a private name
// and then renamed or linked, which is atomic on NFS too. Two runners may so
// repeat work, but neither can spoil the other's.
type Survey struct {
	Dir string
	description
	family
}

// Create starts a survey, or opens one of the same family.
func Create(dir, familyName string, open func(string) (game.Game, error)) (*Survey, error) {
	wanted, err := describe(familyName, open)
	if err != nil {
		return nil, err
	}
	if _, err := wanted.family(); err != nil {
		return nil, err
	}
	if err := makeFolder(dir, wanted); err != nil {
		return nil, err
	}
	// Another runner may have come first, so it is the file that says what the survey is.
	s, err := Open(dir)
	if err != nil {
		return nil, err
	}
	if !s.sameGames(wanted) {
		return nil, fault.Invalid.Errorf(
			"%s holds a survey of another family (%s), or of other rules: give each its own --dir", dir, s.Family)
	}
	return s, nil
}

// makeFolder makes whatever a survey's folder lacks. A description that is there stays.
func makeFolder(dir string, d description) error {
	for _, folder := range []string{resultsFolder, checkpointsFolder, logsFolder} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o777); err != nil {
			return err
		}
	}
	content, _ := json.MarshalIndent(d, "", "  ") // plain fields always encode
	content = append(content, '\n')
	return wholefile.Publish(filepath.Join(dir, descriptionFile), content, placeIfAbsent)
}

// Open opens a survey that exists.
func Open(dir string) (*Survey, error) {
	content, err := os.ReadFile(filepath.Join(dir, descriptionFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Invalid.Errorf(
			"%s holds no survey: `takeaway survey run FAMILY --to N --dir DIR` starts one", dir)
	}
	if err != nil {
		return nil, err
	}
	var d description
	if err := json.Unmarshal(content, &d); err != nil || d.Version != version {
		return nil, fault.Invalid.Errorf("%s/%s is damaged, or is not of format version %d",
			dir, descriptionFile, version)
	}
	f, err := d.family()
	if err != nil {
		return nil, err
	}
	return &Survey{Dir: dir, description: d, family: f}, nil
}
