package cli

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"example.com/takeaway/internal/sys/confine"
	"example.com/takeaway/internal/ui/console"
	"example.com/takeaway/internal/ui/report"
)

// finish flushes the output, reports err and returns the exit code.
func (a *app) finish(err error) int {
	_, told := errors.AsType[report.Reported](err)
	if err != nil && a.json && !told {
		told = a.printFailure(err) == nil
	}
	return a.Finish(err, told)
}

// abort reports an error and ends the process, from any goroutine. What is in the buffer is lost.
func (a *app) abort(err error) {
	late := app{Console: console.New(a.Stdout(), a.Stderr), json: a.json}
	confine.Exit(late.finish(err))
}

func (a *app) printFailure(err error) error {
	return report.WriteJSON(a.Out, report.NewFailure(err, console.Advice), true)
}

// print writes a result as text or JSON.
func (a *app) print(r report.Report) error {
	if a.json {
		return report.WriteJSON(a.Out, r, false)
	}
	_, err := a.Out.WriteString(r.Text())
	return err
}

// fields is the JSON of a result that has no type of its own.
type fields map[string]any

// printEither writes such a result as JSON, or else its lines.
func (a *app) printEither(asJSON fields, lines string) error {
	if a.json {
		return report.WriteJSON(a.Out, asJSON, false)
	}
	_, err := a.Out.WriteString(lines)
	return err
}

// printTable writes rows in aligned columns.
func (a *app) printTable(rows [][]string) error {
	table := tabwriter.NewWriter(a.Out, 0, 0, 2, ' ', 0)
	for _, cells := range rows {
		fmt.Fprintln(table, strings.Join(cells, "\t")) // Flush reports a failure
	}
	return table.Flush()
}
