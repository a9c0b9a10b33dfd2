// In Treblecross the players mark the cells of a row in turn, and whoever brings
// three marks together wins.
//
// A mark within two cells of another lets the opponent win at once. So until someone
// must do that, a move marks a safe cell, and spoils the two on either side. Add a
// cell to each end of a run of n safe cells, and a move takes three neighbours out of
// n+2, which is the game .007. The runs are independent, so their nim values decide.

package contest

import (
	"errors"
	"strconv"
	"strings"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
)

func treblecrossTwist() *Twist {
	const longestRow = 200
	return &Twist{
		Answer:  answerTreblecross,
		Check:   checkTreblecross,
		Repair:  repairTreblecross,
		Program: Program{Run: treblecrossProgram, ValuesTo: longestRow + 2},
	}
}

// treblecrossRow returns the only field of a case, as it is written.
func treblecrossRow(c Case) string { return string(appendCells(nil, c.Values[0])) }

func checkTreblecross(c Case) error {
	if strings.Contains(treblecrossRow(c), "XXX") {
		return errors.New("the row has three marks together already")
	}
	return nil
}

// repairTreblecross clears each cell that follows two marks.
func repairTreblecross(c Case, _ func(int) int) {
	cells := c.Values[0]
	for i := 2; i < len(cells); i++ {
		if cells[i-2].Is(1) && cells[i-1].Is(1) {
			cells[i] = nat.Zero
		}
	}
}

// answerTreblecross lists every winning cell. It tries each, so its cost is quadratic in the row.
func answerTreblecross(work *budget.Work, j *Judge, c Case) (Outcome, error) {
	if err := checkTreblecross(c); err != nil {
		return Outcome{}, fault.Invalid.Errorf("%w", err)
	}
	row := treblecrossRow(c)
	var winning []string
	for i, cell := range row {
		if cell == 'X' {
			continue
		}
		wins, err := lastMarkWins(work, j, row[:i]+"X"+row[i+1:])
		if err != nil {
			return Outcome{}, err
		}
		if wins {
			winning = append(winning, strconv.Itoa(i+1))
		}
	}
	if len(winning) == 0 {
		return Outcome{Text: j.Second + "\n\n"}, nil
	}
	return Outcome{Text: j.First + "\n" + strings.Join(winning, " ") + "\n", FirstWins: true}, nil
}

// lastMarkWins reports whether the player who has just moved, and left this row, wins.
func lastMarkWins(work *budget.Work, j *Judge, row string) (bool, error) {
	if strings.Contains(row, "XXX") {
		return true, nil
	}
	if strings.Contains(row, "XX") || strings.Contains(row, "X.X") {
		return false, nil
	}
	// With two more cells at each end of the row, every gap has four that are not safe.
	var sum nat.Nat
	for gap := range strings.SplitSeq(".."+row+"..", "X") {
		heap := nat.FromInt(max(len(gap)-2, 0))
		value, _, err := j.Solver.Value(work, j.Rules, game.State{heap})
		if err != nil {
			return false, err
		}
		sum = sum.Xor(value)
	}
	return sum.IsZero(), nil
}

// treblecrossProgram is answerTreblecross for an emitted solution. The code of X is 88.
const treblecrossProgram = `
// Whether marking a cell wins. A mark within two cells of another lets the
// opponent win, so each run of n safe cells is the octal game .007 on n + 2.
func markWins(row []int, cell int) bool {
	total := 0
	previous := -3
	earlier := -9
	crowded := 0
	for i := 0; i < len(row); i++ {
		if i == cell || row[i] == 88 {
			if i-earlier == 2 {
				return true
			}
			if i-previous <= 2 {
				crowded++
			} else {
				total ^= heapValue(i-previous-3)
			}
			earlier = previous
			previous = i
		}
	}
	return crowded == 0 && total == heapValue(len(row)-previous-1)
}

func run() {
	cases := readNumber()
	for number := 0; number < cases; number++ {
		row := readCells()
		var cells []int
		for cell := 0; cell < len(row); cell++ {
			if row[cell] != 88 && markWins(row, cell) {
				push(cells, cell+1)
			}
		}
		if len(cells) > 0 {
			say("WINNING\n")
		} else {
			say("LOSING\n")
		}
		sayList(cells)
		say("\n")
	}
}`
