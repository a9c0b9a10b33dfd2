package gen

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/contest"
)

// File is one file of a set of tests. Its content is made only when it is written.
type File struct {
	Name    string
	Content func(*budget.Work) ([]byte, error)
}

func fixed(name, text string) File {
	return File{name, func(*budget.Work) ([]byte, error) { return []byte(text), nil }}
}

// Pairs returns an input and an answer for each test. If kind is empty, the kinds are mixed.
func (g *Generator) Pairs(count int, kind, folder, extension string) (files []File) {
	var test Test
	for index := range count {
		kind := cmp.Or(kind, KindOf(index))
		name := filepath.Join(folder, testName(index, kind))
		files = append(files, File{name + ".in", func(work *budget.Work) (text []byte, err error) {
			test, err = g.Make(work, index, kind)
			return g.judge.Write(test.Cases), err
		}}, File{name + extension, func(work *budget.Work) ([]byte, error) { return g.judge.Output(work, test.Cases) }})
	}
	return files
}

// Kattis returns a problem package in the legacy Kattis format. Its validator
// and checker call takeaway, and carry a setter's files with them.
func (g *Generator) Kattis(count int, kind string) ([]File, error) {
	p := g.judge.Problem
	files := append(g.Pairs(1, "random", "data/sample", ".ans"), g.Pairs(count, kind, "data/secret", ".ans")...)
	settings := "name: " + strconv.Quote(cmp.Or(p.Title, filepath.Base(p.ID))) + "\n"
	programs := map[string]string{"input_validators/strict": ""}
	if p.AnyMove {
		settings += "validation: custom\n"
		programs["output_validators/any_move"] = ` --output - --input "$1" 2>"$3/judgemessage.txt"`
	}
	for _, folder := range slices.Sorted(maps.Keys(programs)) {
		problem := p.ID
		if p.Source != "" {
			problem = `"$(dirname "$0")/problem.toml"`
			carried, err := carry(p, folder)
			if err != nil {
				return nil, err
			}
			files = append(files, carried...)
		}
		files = append(files, fixed(folder+"/build", "#!/bin/sh\ncommand -v takeaway >/dev/null || { echo 'takeaway must be on the PATH' >&2; exit 1; }\n"),
			fixed(folder+"/run", "#!/bin/sh\ntakeaway validate "+problem+programs[folder]+"\ncase $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 2 ;; esac\n"))
	}
	return append(files, fixed("problem.yaml", settings),
		fixed("problem_statement/problem.en.tex", "\\problemname{"+texText(cmp.Or(p.Title, "Untitled"))+"}\n\n% Write the statement here.\n")), nil
}

// carry copies a setter's files, with the rules beside the problem.
func carry(p *contest.Problem, folder string) ([]File, error) {
	if p.RulesFile == "" {
		return []File{fixed(folder+"/problem.toml", p.Source)}, nil
	}
	spec := p.Spec
	spec.Game = "rules.star"
	declaration, errSpec := toml.Marshal(spec)
	source, err := os.ReadFile(p.RulesFile)
	return []File{fixed(folder+"/problem.toml", string(declaration)), fixed(folder+"/rules.star", string(source))}, errors.Join(errSpec, err)
}

func texText(text string) string {
	return strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "\n", " ").Replace(text)
}

// Save writes the files under a folder. Unless forced, it writes none if any exists.
func Save(work *budget.Work, folder string, files []File, force bool) error {
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(folder, file.Name)); !force && err == nil {
			return fault.Invalid.Errorf("%s exists, so nothing was written: give --force to overwrite", filepath.Join(folder, file.Name))
		}
	}
	for _, file := range files {
		content, err := file.Content(work)
		if err != nil {
			return err
		}
		path, mode := filepath.Join(folder, file.Name), fs.FileMode(0o666)
		if filepath.Ext(path) == "" {
			mode = 0o777
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, mode)); err != nil {
			return err
		}
	}
	return nil
}
