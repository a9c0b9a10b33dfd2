// Package report turns results into the JSON and the text that users read.
package report

import (
	"encoding/json"
	"io"
)

// Report is a result that has a JSON form, through its fields, and a text form.
type Report interface{ Text() string }

// WriteJSON writes a value indented, or on one line.
func WriteJSON(w io.Writer, value any, oneLine bool) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if !oneLine {
		encoder.SetIndent("", "  ")
	}
	return encoder.Encode(value)
}

func convention(misere bool) string {
	if misere {
		return " in misère play"
	}
	return ""
}
