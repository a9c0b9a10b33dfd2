package contest

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/notation"
)

// mostProblemBytes bounds a setter's file.
const mostProblemBytes = 1 << 20

// IsProblemFile reports whether a problem's name is the path of a setter's file.
func IsProblemFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".toml") }

// Find returns the problem with the given id or alias, or the one in a .toml file.
func Find(id string, open notation.Opener) (*Problem, error) {
	if IsProblemFile(id) {
		return loadProblem(id, open)
	}
	wanted := strings.ToLower(id)
	var known []string
	for _, spec := range Catalogue() {
		if spec.ID == wanted || slices.Contains(spec.Aliases, wanted) {
			return Compile(spec, nil)
		}
		known = append(known, spec.ID)
		known = append(known, spec.Aliases...)
	}
	if nearest, found := words.Nearest(wanted, known); found {
		return nil, fault.Misspelt("problem", id, nearest)
	}
	return nil, fault.Invalid.Errorf(
		"unknown problem %s: `takeaway judge --list` shows them, and a file of your own ends in .toml", nat.Quote(id))
}

// loadProblem reads a setter's file. Every error is placed in that file.
func loadProblem(path string, open notation.Opener) (*Problem, error) {
	file := fault.Place{File: path}
	source, err := text.ReadFile(path, mostProblemBytes)
	if err != nil {
		return nil, fault.At(file, err)
	}
	spec := Spec{ID: path}
	decoder := toml.NewDecoder(strings.NewReader(source)).DisallowUnknownFields()
	if err := decoder.Decode(&spec); err != nil {
		return nil, badTOML(path, err)
	}
	beside := func(name string) string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(filepath.Dir(path), name)
	}
	p, err := Compile(spec, func(name string) (game.Game, error) { return open(beside(name)) })
	if err != nil {
		return nil, fault.At(file, err)
	}
	p.Source = source
	if rules, _ := notation.SplitRulesName(strings.TrimSpace(spec.Game)); notation.IsRulesFile(rules) {
		p.RulesFile = beside(rules)
	}
	return p, nil
}

// badTOML classifies an error of the decoder, and places it on its line if it has one.
func badTOML(path string, err error) error {
	place := fault.Place{File: path}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		place.Line, _ = first.Position()
		key := strings.Join(first.Key(), ".")
		return fault.At(place, fault.Invalid.Errorf("%s is not a key of a problem", key))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		place.Line, _ = malformed.Position()
		err = malformed
	}
	return fault.At(place, fault.Invalid.Errorf("%w", err))
}
