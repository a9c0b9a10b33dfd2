package proof

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game/linear"
)

// MostFileBytes is the longest proof file.
const MostFileBytes = 16 << 20

const formatName = "takeaway proof 1"

// File is a proof as docs/proofs.md describes it. Nothing in one that has been read is to be trusted.
type File struct {
	Format      string                     `json:"format"`
	Game        string                     `json:"game"`
	Rule        string                     `json:"rule"`
	Rules       string                     `json:"rules"`
	Params      map[string]json.RawMessage `json:"params"`
	Misere      *bool                      `json:"misere"`
	Of          string                     `json:"of"`
	Termination Measure                    `json:"termination"`
	Numeration  *numeral.System            `json:"numeration"`
	Base        int                        `json:"base"`
	Tracks      int                        `json:"tracks"`
	automaton.Table
}

// Marshal returns the file of a proof, given the game's name and the rule in words.
func (p *Proof) Marshal(name, rule string) ([]byte, error) {
	source, parameters := p.Game.Text()
	f := File{
		Format: formatName, Game: name, Rule: rule, Rules: source, Params: map[string]json.RawMessage{},
		Misere: new(p.Of.Misere()), Of: p.Of.String(), Termination: p.Measure,
		Numeration: p.System, Base: p.System.Base, Tracks: p.Rules.Tracks, Table: *p.Automaton.Table(),
	}
	for name, value := range parameters {
		var err error
		if f.Params[name], err = json.Marshal(value); err != nil {
			return nil, err
		}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(f); err != nil {
		return nil, err
	}
	// A list of numbers goes on one line. A line break is never inside a string.
	numbers := regexp.MustCompile(`\[\n[-\d,\s]+\]`)
	data := numbers.ReplaceAllFunc(text.Bytes(), func(list []byte) []byte {
		return bytes.Join(bytes.Fields(list), nil)
	})
	if len(data) > MostFileBytes {
		return nil, fault.TooLarge.Errorf("the proof is longer than the %d MiB that a file may be", MostFileBytes>>20)
	}
	return data, nil
}

// Parse returns the contents of a file and what they claim, or an Invalid error if it is damaged.
func Parse(text string) (*File, Claim, error) {
	var version struct{ Format string }
	f := &File{}
	err := json.Unmarshal([]byte(text), &version)
	if err == nil && version.Format != formatName {
		return nil, Claim{}, fault.Invalid.Errorf("its format is %s, and this release reads %q",
			nat.Quote(version.Format), formatName)
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), f)
	}
	if err != nil {
		return nil, Claim{}, describeDamage(text, err)
	}
	if offset, found := nullInList(text); found {
		return nil, Claim{}, fault.AtLine(lineAt(text, offset),
			fault.Invalid.Errorf("the proof is damaged: a list has null in it"))
	}
	c, err := f.claim()
	if err != nil {
		return nil, Claim{}, fault.Invalid.Errorf("the proof is damaged: %w", err)
	}
	return f, c, nil
}

// nullInList finds what package json would take for 0. The text must be valid JSON.
func nullInList(text string) (offset int64, found bool) {
	if !strings.Contains(text, "null") {
		return 0, false
	}
	decoder, open := json.NewDecoder(strings.NewReader(text)), []json.Token{nil}
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token {
		case json.Delim('['), json.Delim('{'):
			open = append(open, token)
		case json.Delim(']'), json.Delim('}'):
			open = open[:len(open)-1]
		case nil:
			if open[len(open)-1] == json.Delim('[') {
				return decoder.InputOffset(), true
			}
		}
	}
	return 0, false
}

func lineAt(text string, offset int64) int {
	return 1 + strings.Count(text[:min(int(offset), len(text))], "\n")
}

func describeDamage(text string, err error) error {
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		if mistyped.Field == "" {
			return fault.Invalid.Errorf("this is no proof: it has %s where an object is due", mistyped.Value)
		}
		return fault.Invalid.Errorf("the proof is damaged: the field %s cannot hold this %s",
			mistyped.Field, mistyped.Value)
	}
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fault.AtLine(lineAt(text, syntax.Offset),
			fault.Invalid.Errorf("the proof is damaged, or is not one: %w", err))
	}
	return fault.Invalid.Errorf("the proof is damaged: %w", err)
}

func (f *File) claim() (c Claim, err error) {
	switch {
	case f.Rules == "" || f.Numeration == nil || f.Misere == nil:
		return c, errors.New("it needs the fields rules, misere and numeration")
	case f.Of != claim.Outcomes.String() && f.Of != claim.Values.String():
		return c, errors.New(`the field of must be "outcomes" or "values"`)
	case f.Of == claim.Values.String() && *f.Misere:
		return c, errors.New("nim values belong to normal play, and it says misere")
	case f.Tracks < 1 || f.Tracks > linear.MostTracks:
		return c, fmt.Errorf("tracks must be from 1 to %d", linear.MostTracks)
	case f.Base != f.Numeration.Base:
		return c, fmt.Errorf("base is %d, and that of the numeration is %d", f.Base, f.Numeration.Base)
	}
	of := claim.SubjectOf(f.Of != claim.Values.String(), *f.Misere)
	c = Claim{Of: of, System: f.Numeration, Measure: f.Termination}
	largest := int32(1)
	if c.Of == claim.Values {
		largest = MostValue
	}
	if c.Automaton, err = f.Automaton(f.Numeration.Letters(f.Tracks), largest); err != nil {
		return c, err
	}
	if c.Measure == nil { // as in a file by another program, which has only the fields that are fixed
		c.Measure = Sum(f.Tracks)
	}
	return c, c.Measure.checkShape(f.Tracks)
}

func (m Measure) checkShape(tracks int) error {
	if len(m) > MostLevels {
		return fmt.Errorf("termination has more than %d levels", MostLevels)
	}
	for i, level := range m {
		if len(level.Weights) != tracks || level.term(logic.FirstVars(tracks)).TooLarge {
			return fmt.Errorf("termination[%d] must have %d weights, and no number that is too large", i, tracks)
		}
	}
	return nil
}

// Settings returns the parameters as they are written after the name of a file of rules.
func (f *File) Settings() (suffix string, err error) {
	for _, name := range slices.Sorted(maps.Keys(f.Params)) {
		numbers := make([]*big.Int, 1)
		value := f.Params[name]
		if bytes.HasPrefix(value, []byte("[")) {
			err = json.Unmarshal(value, &numbers)
		} else {
			err = json.Unmarshal(value, &numbers[0])
		}
		if err != nil || slices.Contains(numbers, nil) || strings.ContainsAny(name, ":=") {
			return "", fault.Invalid.Errorf(
				"the proof is damaged: the parameter %s must be a whole number or a list of them",
				nat.Quote(name))
		}
		var spellings []string
		for _, n := range numbers {
			spellings = append(spellings, n.String())
		}
		suffix += ":" + name + "=" + strings.Join(spellings, ",")
	}
	return suffix, nil
}
