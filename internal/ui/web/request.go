package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/takeaway/internal/base/fault"
)

// request is the body of any request. Each endpoint reads the fields that it needs.
type request struct {
	Position, Game, Rules, Move                               string
	From, To                                                  number
	Misere, All, Explain, Value, Conjecture, Outcomes, Length bool
	Values                                                    bool
	Heaps                                                     uint16
}

// number may be a JSON number or a string.
type number string

func (n *number) UnmarshalJSON(literal []byte) error {
	if string(literal) != "null" {
		*n = number(bytes.Trim(literal, `"`))
	}
	return nil
}

func decodeRequest(body []byte) (q request, err error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&q)
	if err == nil && decoder.More() {
		err = errors.New("more follows the object")
	}
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is && mistyped.Field != "" {
		err = fmt.Errorf("%s cannot hold this %s", strings.ToLower(mistyped.Field), mistyped.Value)
	}
	if err != nil {
		return q, fault.Invalid.Errorf("the body must be a JSON object of the documented fields: %w", err)
	}
	return q, nil
}
