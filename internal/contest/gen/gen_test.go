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
			g, wins, all := New(p, 7), 0, 0
			for index := range 18 {
				test, err := g.Make(testkit.Work(t), index, KindOf(index))
				if err != nil {
					t.Fatal(err)
				}
				cases, err := p.Validate(p.Write(test.Cases))
				if err != nil {
					t.Fatalf("%s: %v", test.Name, err)
				}
				for _, c := range cases {
					outcome, _ := g.judge.Answer(testkit.Work(t), c, 1)
					if all++; outcome.FirstWins {
						wins++
					}
				}
			}
			if wins < all/5 || wins > all*4/5 {
				t.Errorf("the first player wins %d of %d cases", wins, all)
			}
		})
	}
}
