package numeral

import (
	"encoding/json"
	"fmt"
)

// written is a numeration in JSON. The name is only for people.
type written struct {
	Name       string  `json:"name"`
	Weights    []int64 `json:"weights"`
	Recurrence []int64 `json:"recurrence"`
}

// MarshalJSON writes the name, the first weights and their recurrence.
func (s *System) MarshalJSON() ([]byte, error) {
	weights, recurrence := s.Recurrence()
	return json.Marshal(written{s.Name, weights, recurrence})
}

// UnmarshalJSON is the reverse, and refuses a numeration that automata cannot add in.
func (s *System) UnmarshalJSON(data []byte) error {
	var w written
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	read, err := FromRecurrence(w.Weights, w.Recurrence)
	if err != nil {
		return fmt.Errorf("the numeration cannot be used: %w", err)
	}
	*s = *read
	return nil
}
