package cli

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/base/text"
)

// natFlag is a number of any size.
type natFlag struct {
	nat.Nat
	given bool
}

func (f *natFlag) Type() string { return "N" }

func (f *natFlag) Set(typed string) (err error) {
	f.Nat, err = nat.Parse(strings.Join(text.Fields(typed), " "))
	f.given = true
	return err
}

// countFlag is a positive number that fits an int. Zero means that it was not given.
type countFlag int

func (f *countFlag) Type() string   { return "N" }
func (f *countFlag) String() string { return strconv.Itoa(int(*f)) }

func (f *countFlag) Set(typed string) error {
	n, err := nat.Parse(typed)
	if err == nil && n.IsZero() {
		err = errors.New("it must be at least 1")
	}
	*f = countFlag(n.Clamp())
	return err
}

// sizeFlag is an amount of memory. Its units are powers of 1024.
type sizeFlag int64

func (f *sizeFlag) Type() string   { return "SIZE" }
func (f *sizeFlag) String() string { return strconv.FormatInt(int64(*f), 10) }

func (f *sizeFlag) Set(typed string) error {
	const units = "KMGT"
	typed = strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(typed), "B"), "I")
	scale := 1.0
	if at := strings.IndexAny(typed, units); at >= 0 && at == len(typed)-1 {
		scale = math.Pow(1024, float64(1+strings.IndexByte(units, typed[at])))
		typed = typed[:at]
	}
	amount, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
	bytes := amount * scale
	if err == nil && bytes >= 1 && bytes < 1<<62 {
		*f = sizeFlag(bytes)
		return nil
	}
	return errors.New("write a size such as 512MB or 4GiB")
}

// durationFlag is a positive time. A bare number is seconds.
type durationFlag time.Duration

func (f *durationFlag) Type() string { return "DURATION" }

func (f *durationFlag) String() string {
	if *f == 0 {
		return "0"
	}
	return time.Duration(*f).String()
}

func (f *durationFlag) Set(typed string) error {
	if strings.Trim(typed, "0123456789.") == "" {
		typed += "s"
	}
	duration, err := time.ParseDuration(typed)
	if err != nil || duration <= 0 {
		return errors.New("write a time above zero, such as 500ms, 30s or 2h")
	}
	*f = durationFlag(duration)
	return nil
}

// choiceFlag is one of a few words.
type choiceFlag struct {
	value   string
	choices []string
}

func (f *choiceFlag) Type() string   { return strings.Join(f.choices, "|") }
func (f *choiceFlag) String() string { return f.value }

func (f *choiceFlag) Set(typed string) error {
	f.value = strings.ToLower(typed)
	if !slices.Contains(f.choices, f.value) {
		return errors.New("it must be one of " + strings.Join(f.choices, ", "))
	}
	return nil
}

func (f *choiceFlag) addTo(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(f, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(f.choices, cobra.ShellCompDirectiveNoFileComp))
}
