package pattern

import (
	"encoding/json"

	"example.com/takeaway/internal/base/claim"
)

// MarshalJSON writes the pattern as docs/patterns.md describes it.
func (p Pattern) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Of      string      `json:"of"`
		Misere  bool        `json:"misere"`
		Basis   claim.Basis `json:"basis"`
		Rule    node        `json:"rule"`
		Gathers bool        `json:"gathers,omitempty"`
		Takes   *Takes      `json:"takes,omitempty"`
		First   int         `json:"first,omitempty"`
	}{p.Of.String(), p.Of.Misere(), p.Basis, node{p.Rule}, p.Gathers, p.Takes, p.First})
}

// Wrapper is a rule that is made of another.
type Wrapper interface{ Inner() Rule }

// node writes a rule as its fields, its kind and the rule within it.
type node struct{ rule Rule }

func (n node) MarshalJSON() ([]byte, error) {
	plain, err := json.Marshal(n.rule)
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(plain, &fields); err != nil {
		return nil, err
	}
	object := map[string]any{"kind": n.rule.Kind()}
	for name, value := range fields {
		object[name] = value
	}
	if wrapper, ok := n.rule.(Wrapper); ok {
		object["rule"] = node{wrapper.Inner()}
	}
	return json.Marshal(object)
}
