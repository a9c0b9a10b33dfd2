package cli

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/words"
	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/contest/stress"
	"example.com/takeaway/internal/ui/report"
)

func (a *app) printAccepted(t stress.Trial, tests int) error {
	seconds := t.Time.Seconds()
	return a.printEither(
		fields{"verdict": t.Verdict, "tests": tests, "seconds": seconds, "memory": t.Memory},
		fmt.Sprintf("accepted on %d tests (slowest %.2f s, most memory seen %s)\n",
			tests, seconds, words.ByteSize(float64(t.Memory))))
}

func (a *app) printRejected(work *budget.Work, j *contest.Judge, t stress.Trial, saved, replay string) (err error) {
	detail, why := t.Detail, []string{}
	if t.Mismatch != nil {
		detail = t.Mismatch.Error()
		why, err = whyRight(work, j, t.Cases[min(t.Mismatch.Case, len(t.Cases)-1)])
		if err != nil {
			return err
		}
	}
	lines := fmt.Sprintf("%s on test %s", t.Verdict, t.Test)
	if detail != "" {
		lines += ": " + detail
	}
	lines += "\n" +
		section("Input (saved in "+saved+")", string(t.Input)) +
		section("Our answer", string(t.Answer)) +
		section("Your answer", cmp.Or(string(t.Output), "(nothing)")) +
		section("Your standard error", t.Stderr) +
		section("Why ours is right", strings.Join(why, "\n")) +
		"\nReplay: " + replay + "\n"
	err = a.printEither(fields{
		"verdict":  t.Verdict,
		"test":     t.Test,
		"detail":   detail,
		"saved":    saved,
		"replay":   replay,
		"why":      why,
		"input":    excerpt(string(t.Input)),
		"expected": excerpt(string(t.Answer)),
		"output":   excerpt(string(t.Output)),
	}, lines)
	if err != nil {
		return err
	}
	return report.Reported{Err: fault.Rejected.Errorf("%s", t.Verdict)}
}

// whyRight gives the reasoning for the first questions of a case.
func whyRight(work *budget.Work, j *contest.Judge, c contest.Case) (why []string, err error) {
	const mostQuestions, mostLines = 5, 30
	if j.Twist.Answer != nil {
		return []string{j.Title + " The nim values of the independent parts decide."}, nil
	}
	answers, err := j.Explain(work, c, mostQuestions)
	for _, answer := range answers {
		if len(answer.Position[0].States) == 0 {
			why = append(why, "There are no heaps, so there is no move.")
			continue
		}
		lines := strings.Split(strings.TrimSpace(report.NewSolved(answer, false).Text()), "\n")
		why = append(why, lines[:min(len(lines), mostLines)]...)
	}
	return why, err
}

func section(title, content string) string {
	if content == "" {
		return ""
	}
	return "\n" + title + ":\n" + excerpt(content)
}

// excerpt returns the start of a program's output, with nothing in it that a terminal would obey.
func excerpt(output string) string {
	const mostLines, mostBytes = 32, 4000
	lines := strings.SplitN(output[:min(len(output), mostBytes)], "\n", mostLines+1)
	kept := strings.Join(lines[:min(len(lines), mostLines)], "\n")
	kept = strings.TrimSuffix(kept, "\n")
	if len(kept)+1 < len(output) {
		kept += "\n…"
	}
	dropControl := func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return -1
		}
		return c
	}
	return strings.Map(dropControl, kept) + "\n"
}
