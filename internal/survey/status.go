package survey

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/takeaway/internal/sys/wholefile"
)

// SetBudget records the last heap that the latest run asked for.
func (s *Survey) SetBudget(lastHeap int) error {
	line := strconv.Itoa(lastHeap) + "\n"
	return wholefile.Publish(filepath.Join(s.Dir, budgetFile), []byte(line), os.Rename)
}

// latestBudget returns what SetBudget recorded, or else 0, by which anything begun is finished.
func (s *Survey) latestBudget() int {
	line, _ := os.ReadFile(filepath.Join(s.Dir, budgetFile))
	lastHeap, _ := strconv.Atoi(strings.TrimSpace(string(line)))
	return lastHeap
}

// Status is how far a survey has come.
type Status struct {
	Family     string `json:"family"`
	Budget     int    `json:"to,string"`
	Games      int    `json:"games,string"`
	Solved     int    `json:"solved,string"`
	Searched   int    `json:"searched,string"`
	Unfinished int    `json:"unfinished,string"`
}

// Text is the status as two lines.
func (s Status) Text() string {
	asked := fmt.Sprintf("%s to heap %d: %d games\n", s.Family, s.Budget, s.Games)
	found := fmt.Sprintf("%d with a proven period, %d searched that far with none, %d unfinished\n",
		s.Solved, s.Searched, s.Unfinished)
	return asked + found
}

// Status counts the games, against the budget of the latest run. It reads only the
// chunks' heads, so a game with no period is unfinished until its whole chunk is done.
func (s *Survey) Status() (Status, error) {
	status := Status{Family: s.Family, Budget: s.latestBudget(), Games: s.games}
	for chunk := range s.chunks() {
		h, err := s.readHead(chunk)
		if err != nil {
			return status, err
		}
		status.Solved += h.solved
		if h.reaches(status.Budget) {
			status.Searched += s.gamesIn(chunk) - h.solved
		}
	}
	status.Unfinished = status.Games - status.Solved - status.Searched
	return status, nil
}

// unfinishedShards returns the shards, of so many, that have work left. They count from 1.
func (s *Survey) unfinishedShards(shards, lastHeap int) (indexes []int, err error) {
	for index := 1; index <= min(shards, s.chunks()); index++ {
		finished, err := s.finished(Shard{Index: index, Count: shards}, lastHeap)
		if err != nil {
			return nil, err
		}
		if !finished {
			indexes = append(indexes, index)
		}
	}
	return indexes, nil
}

func (s *Survey) finished(shard Shard, lastHeap int) (bool, error) {
	for i := 0; shard.chunk(i) < s.chunks(); i++ {
		h, err := s.readHead(shard.chunk(i))
		if err != nil || !h.reaches(lastHeap) {
			return false, err
		}
	}
	return true, nil
}
