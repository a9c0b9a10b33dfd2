package gen

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/game/notation"
)

// validator is a program of a Kattis package: a folder whose scripts call `takeaway validate`.
type validator struct {
	folder string
	flags  string // what follows the problem in that command
}

var (
	inputValidator = validator{folder: "input_validators/strict"}
	// Kattis passes the input, our answer and a folder for feedback, and pipes in the output.
	outputValidator = validator{
		folder: "output_validators/any_move",
		flags:  ` --output - --input "$1" 2>"$3/judgemessage.txt"`,
	}
)

const buildScript = `#!/bin/sh
command -v takeaway >/dev/null || { echo 'takeaway must be on the PATH' >&2; exit 1; }
`

// runScript turns our exit codes into those of Kattis: 42 accepts, and 43 rejects.
const runScript = `#!/bin/sh
takeaway validate %s%s
case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 2 ;; esac
`

const statementStub = `\problemname{%s}

%% Write the statement here.
`

// Kattis returns a problem package in the legacy Kattis format. Its validator
// and checker call takeaway, and carry a setter's files with them.
func (g *Generator) Kattis(count int, kind string) ([]File, error) {
	p := g.judge.Problem
	files := g.Pairs(1, randomKind, "data/sample", ".ans")
	files = append(files, g.Pairs(count, kind, "data/secret", ".ans")...)

	name := cmp.Or(p.Title, filepath.Base(p.ID))
	settings := "name: " + strconv.Quote(name) + "\n"
	validators := []validator{inputValidator}
	if p.AnyMove {
		settings += "validation: custom\n"
		validators = append(validators, outputValidator)
	}
	for _, v := range validators {
		program, err := v.files(p)
		if err != nil {
			return nil, err
		}
		files = append(files, program...)
	}

	title := cmp.Or(p.Title, "Untitled")
	statement := fmt.Sprintf(statementStub, escapeTeX(title))
	return append(files,
		fixedFile("problem.yaml", settings),
		fixedFile("problem_statement/problem.en.tex", statement),
	), nil
}

// files returns the validator's scripts, after the setter's files if the problem is not in the catalogue.
func (v validator) files(p *contest.Problem) (files []File, err error) {
	problem := p.ID
	if p.Source != "" {
		problem = `"$(dirname "$0")/problem.toml"`
		files, err = settersFiles(p, v.folder)
		if err != nil {
			return nil, err
		}
	}
	return append(files,
		fixedFile(v.folder+"/build", buildScript),
		fixedFile(v.folder+"/run", fmt.Sprintf(runScript, problem, v.flags)),
	), nil
}

// settersFiles copies a problem's file into a folder. If it has a file of rules, that
// goes beside it, and the problem is written afresh to name it there.
func settersFiles(p *contest.Problem, folder string) ([]File, error) {
	if p.RulesFile == "" {
		return []File{fixedFile(folder+"/problem.toml", p.Source)}, nil
	}
	spec := p.Spec
	path, _ := notation.SplitRulesName(spec.Game)
	spec.Game = "rules.star" + spec.Game[len(path):]
	declaration, err := toml.Marshal(spec)
	if err != nil {
		return nil, err
	}
	rules, err := os.ReadFile(p.RulesFile)
	if err != nil {
		return nil, err
	}
	return []File{
		fixedFile(folder+"/problem.toml", string(declaration)),
		fixedFile(folder+"/rules.star", string(rules)),
	}, nil
}

func escapeTeX(title string) string {
	escaper := strings.NewReplacer(
		"{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		`\`, `\textbackslash{}`,
		"^", `\textasciicircum{}`,
		"~", `\textasciitilde{}`,
		"\n", " ",
	)
	return escaper.Replace(title)
}
