package contest

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

// gaps returns the empty cells to the left of each counter, the rightmost first.
// Sliding a counter moves cells from its gap to the one before it in that list.
func gaps(c Case) []nat.Nat {
	places := slices.SortedFunc(slices.Values(c.Values[1]), nat.Nat.Cmp)
	for i := len(places) - 1; i > 0; i-- {
		places[i] = places[i].Sub(places[i-1]).Monus(nat.One)
	}
	if len(places) > 0 {
		places[0] = places[0].Monus(nat.One)
	}
	slices.Reverse(places)
	return places
}

func treblecross() *Twist {
	return &Twist{
		Answer: answerTreblecross,
		Check: func(c Case) error {
			if strings.Contains(string(cellsOf(c)), "XXX") {
				return errors.New("the row has three marks together already")
			}
			return nil
		},
		Repair: func(c Case, _ func(int) int) {
			for i, row := 2, c.Values[0]; i < len(row); i++ {
				if row[i-2].Is(1) && row[i-1].Is(1) {
					row[i] = nat.Zero
				}
			}
		},
	}
}

func cellsOf(c Case) (row []byte) {
	for _, cell := range c.Values[0] {
		row = append(row, ".X"[cell.Clamp()])
	}
	return row
}

// answerTreblecross lists every winning cell. A mark within two cells of another
// lets the opponent win at once, so each run of n safe cells is .007 on n+2.
func answerTreblecross(work *budget.Work, j *Judge, c Case) (Outcome, error) {
	row := cellsOf(c)
	if err := j.Twist.Check(c); err != nil {
		return Outcome{}, fault.Invalid.Errorf("%w", err)
	}
	var winning []string
	for i := range row {
		if row[i] == 'X' {
			continue
		}
		row[i] = 'X'
		text := string(row)
		row[i] = '.'
		wins := strings.Contains(text, "XXX")
		if !wins && !strings.Contains(text, "XX") && !strings.Contains(text, "X.X") {
			var sum nat.Nat
			for run := range strings.SplitSeq(".."+text+"..", "X") {
				value, _, err := j.Solver.Value(work, j.Rules, game.State{nat.FromInt(max(len(run)-2, 0))})
				if err != nil {
					return Outcome{}, err
				}
				sum = sum.Xor(value)
			}
			wins = sum.IsZero()
		}
		if wins {
			winning = append(winning, strconv.Itoa(i+1))
		}
	}
	if winning == nil {
		return Outcome{Text: j.Second + "\n\n"}, nil
	}
	return Outcome{j.First + "\n" + strings.Join(winning, " ") + "\n", true}, nil
}
