package gen

import (
	"testing"

	"example.com/takeaway/internal/contest"
	"example.com/takeaway/internal/testkit"
)

func TestTestsAreValidAndAnswersGoBothWays(t *testing.T) {
	for _, spec := range contest.Catalogue() {
		if testing.Short() && spec.ID != "hdu-2516" {
			continue
		}
		t.Run(spec.ID, func(t *testing.T) {
			t.Parallel()
			p, err := contest.Find(spec.ID, nil)
			if err != nil {
				t.Fatal(err)
			}
			wins, all := countWins(t, p)
			if wins < all/5 || wins > all*4/5 {
				t.Errorf("the first player wins %d of %d cases", wins, all)
			}
		})
	}
}

// countWins validates the tests that come before the first large one, and counts their cases.
func countWins(t *testing.T, p *contest.Problem) (wins, all int) {
	const seed = 7
	g := New(p, seed)
	for index := 0; KindOf(index) != largestKind; index++ {
		test, err := g.Make(testkit.Work(t), index, KindOf(index))
		if err != nil {
			t.Fatal(err)
		}
		cases, err := p.Validate(p.Write(test.Cases))
		if err != nil {
			t.Fatalf("%s: %v", test.Name, err)
		}
		all += len(cases)
		for _, c := range cases {
			outcome, _ := g.judge.Answer(testkit.Work(t), c, 1)
			if outcome.FirstWins {
				wins++
			}
		}
	}
	return wins, all
}
