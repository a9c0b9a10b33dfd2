// Package contest answers contest problems in their exact formats. A problem is
// a declaration, Spec, over the library: docs/problems.md describes its fields.
package contest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
	"example.com/takeaway/internal/game/notation"
)

// Spec declares a problem. A setter's file holds the same fields.
type Spec struct {
	Title  string `toml:"title"`
	Game   string `toml:"game"` // {name} stands for a number or list of the input
	Misere bool   `toml:"misere"`
	Heaps  string `toml:"heaps"` // the names that hold them
	Each   bool   `toml:"each"`  // answer every heap from 1 up to the one given

	Cases  string            `toml:"cases"` // one, counted, until-eof or until-zero
	Input  []string          `toml:"input"` // the lines of a case
	Limits map[string]string `toml:"limits"`

	First   string `toml:"first"`
	Second  string `toml:"second"`
	Joined  bool   `toml:"joined"`   // a case's answers share one line
	AnyMove bool   `toml:"any_move"` // any winning move is accepted

	// The rest is for the catalogue.
	ID      string   `toml:"-"`
	Aliases []string `toml:"-"`
	// GenCases bounds the cases of a generated test where each is much work.
	GenCases int `toml:"-"`
	// Twist is for a problem that is not just a position written out.
	Twist *Twist `toml:"-"`

	// tuned replaces the general loop of Judge.
	tuned func(in *text.Reader, out *bufio.Writer) error
}

// Twist holds whatever a problem does in its own way. Any field may be nil.
type Twist struct {
	Heaps  func(Case) []nat.Nat
	Answer func(work *budget.Work, j *Judge, c Case) (Outcome, error)
	// Check holds a case to limits that a Spec cannot state.
	Check func(Case) error
	// Repair makes a random case pass Check.
	Repair func(c Case, random func(n int) int)
	// Accepts says whether the lines of an answer name a winning move.
	Accepts func(c Case, lines []string) bool
}

// The ways in which cases follow each other.
const (
	One       = "one"
	Counted   = "counted"
	UntilEOF  = "until-eof"
	UntilZero = "until-zero"
)

// Problem is a Spec that has been checked and laid out.
type Problem struct {
	Spec
	Layout
	Source string // the text of a setter's file
	// Rules is the game, if that does not depend on the input.
	Rules game.Game
	// RulesFile is the path of the game's Starlark file, if it has one.
	RulesFile string
}

// Opener loads a file of rules.
type Opener func(path string) (game.Game, error)

// Find returns the problem with the given id or alias, or the one in a .toml file.
func Find(id string, open Opener) (*Problem, error) {
	if strings.EqualFold(filepath.Ext(id), ".toml") {
		p, err := load(id, open)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", id, err)
		}
		return p, nil
	}
	var ids []string
	for _, spec := range Catalogue() {
		if ids = append(append(ids, spec.ID), spec.Aliases...); slices.Contains(ids, strings.ToLower(id)) {
			return Compile(spec, nil)
		}
	}
	if nearest, found := words.Nearest(strings.ToLower(id), ids); found {
		return nil, fault.Invalid.Errorf("unknown problem %s: did you mean %s?", nat.Quote(id), nearest)
	}
	return nil, fault.Invalid.Errorf("unknown problem %s: `takeaway judge --list` shows them, and a file of your own ends in .toml", nat.Quote(id))
}

func load(path string, open Opener) (*Problem, error) {
	typed, err := text.ReadFile(path, 1<<20)
	if err != nil {
		return nil, err
	}
	spec := Spec{ID: path}
	err = toml.NewDecoder(strings.NewReader(typed)).DisallowUnknownFields().Decode(&spec)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, fault.Invalid.Errorf("line %d: %s is not a key of a problem", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return nil, fault.Invalid.Errorf("line %d: %w", line, bad)
	}
	if err != nil {
		return nil, fault.Invalid.Errorf("%w", err)
	}
	rulesFile := ""
	p, err := Compile(spec, func(name string) (game.Game, error) {
		if rulesFile = name; !filepath.IsAbs(name) {
			rulesFile = filepath.Join(filepath.Dir(path), name)
		}
		return open(rulesFile)
	})
	if err == nil {
		p.Source, p.RulesFile = typed, rulesFile
	}
	return p, err
}

// Compile checks a declaration.
func Compile(spec Spec, open Opener) (p *Problem, err error) {
	spec.Cases, spec.Twist = cmp.Or(spec.Cases, One), cmp.Or(spec.Twist, &Twist{})
	switch {
	case spec.Game == "" || len(spec.Input) == 0 || spec.First == "" || spec.Second == "" || spec.Heaps == "" && spec.Twist.Answer == nil:
		return nil, fault.Invalid.Errorf("a problem needs game, heaps, input, first and second")
	case !slices.Contains([]string{One, Counted, UntilEOF, UntilZero}, spec.Cases):
		return nil, fault.Invalid.Errorf("cases must be one, counted, until-eof or until-zero, not %q", spec.Cases)
	}
	p = &Problem{Spec: spec}
	if p.Layout, err = newLayout(spec); err != nil {
		return nil, err
	}
	if err := p.checkTemplates(); err != nil {
		return nil, err
	}
	if len(p.Parameters) == 0 {
		p.Rules, err = (&notation.Parser{Open: open}).Game(spec.Game)
	}
	if err == nil {
		err = p.checkGame()
	}
	if err == nil && p.Rules == builtin.Ring && (p.SaysMove() || p.Says("value")) {
		err = fault.Invalid.Errorf("the answers for a ring are words alone")
	}
	return p, err
}

// checkGame tries the game with every parameter at its lower limit.
func (p *Problem) checkGame() error {
	least := Case{Values: make([][]nat.Nat, len(p.Fields))}
	for i, f := range p.Fields {
		if least.Values[i] = []nat.Nat{f.Lo.At(least)}; f.Length >= 0 && least.Values[f.Length][0].IsZero() {
			least.Values[i] = nil
		}
	}
	rules, err := (&Judge{Problem: p}).GameOf(least)
	switch lists := slices.ContainsFunc(p.HeapFields, func(field int) bool { return p.Fields[field].Length >= 0 }); {
	case err != nil:
		return fmt.Errorf("at the lower limits, the game is not valid: %w", err)
	case p.Misere && p.Says("value"):
		return fault.Invalid.Errorf("misère play has no {value}")
	case !lists && game.SizeOf(rules) > 0 && game.SizeOf(rules) != len(p.HeapFields):
		return fault.Invalid.Errorf("%s needs exactly %d heaps", rules.Name(), game.SizeOf(rules))
	}
	return nil
}

// Says reports whether an answer holds a placeholder.
func (p *Problem) Says(name string) bool { return strings.Contains(p.First+p.Second, "{"+name+"}") }

// SaysMove reports whether an answer needs winning moves.
func (p *Problem) SaysMove() bool {
	return p.Says("take") || p.Says("heap") || p.Says("heaps") || p.Says("count")
}

func (p *Problem) checkTemplates() error {
	known := []string{"case", "count", "value"}
	for _, answer := range []struct {
		text  string
		known []string
	}{{p.First, append([]string{"take", "heap", "heaps"}, known...)}, {p.Second, known}} {
		for i, piece := range Pieces(answer.text) {
			if i%2 == 1 && !slices.Contains(answer.known, piece) {
				return fault.Invalid.Errorf("the answer %q may hold only {%s}", answer.text, strings.Join(answer.known, "}, {"))
			}
		}
	}
	if p.AnyMove && (p.Joined || p.Each) {
		return fault.Invalid.Errorf("any_move cannot go with joined or each")
	}
	return nil
}

// Pieces cuts a template at its braces: the odd pieces are names, and the rest text.
func Pieces(template string) (pieces []string) {
	for {
		text, rest, _ := strings.Cut(template, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return append(pieces, template)
		}
		pieces, template = append(pieces, text, name), after
	}
}

func fill(template string, value func(name string) string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	pieces := Pieces(template)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = value(pieces[i])
	}
	return strings.Join(pieces, "")
}
