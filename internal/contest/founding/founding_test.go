package founding

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

func judgeText(t testing.TB, id, text string) (string, error) {
	t.Helper()
	var result strings.Builder
	out := bufio.NewWriter(&result)
	err := Find(id).Run(strings.NewReader(text), out)
	_ = out.Flush()
	return result.String(), err
}

func TestEveryContestHeapOfFibonacciNimAgainstSearch(t *testing.T) {
	// least[n] is the least take that wins from n, found by trying each in turn.
	least := make([]int, 100_000)
	least[0] = 1 << 30
	var text, want strings.Builder
	for n := 1; n < len(least); n++ {
		for least[n] = 1; least[n-least[n]] <= 2*least[n]; {
			least[n]++
		}
		fmt.Fprintln(&text, n)
		want.WriteString(map[bool]string{true: "YES\n", false: "NO\n"}[least[n] < n])
	}
	for _, gap := range []string{"\n", "\u00a0"} {
		got, err := judgeText(t, "joj-1063", strings.ReplaceAll(text.String(), "\n", gap))
		if err != nil || got != want.String() {
			t.Errorf("with gap %q the answers differ from search (error: %v)", gap, err)
		}
	}
}

func TestFibonacciAnswersComeLineByLine(t *testing.T) {
	questions, ask := io.Pipe()
	answers, answer := io.Pipe()
	done := make(chan error)
	go func() { done <- FibonacciNim.Run(questions, bufio.NewWriter(answer)) }()
	replies := bufio.NewReader(answers)
	for _, step := range [][2]string{{"2\n", "NO\n"}, {"４\r\n", "YES\n"}, {"354224848179261915075\n", "NO\n"}} {
		_, _ = io.WriteString(ask, step[0])
		if got, _ := replies.ReadString('\n'); got != step[1] {
			t.Errorf("%q: got %q", step[0], got)
		}
	}
	_, _ = io.WriteString(ask, "0\n")
	if err := <-done; err != nil {
		t.Error(err)
	}
}

func TestStreamedRingsAgreeWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for round := range 400 {
		count, rarity := 1+random.IntN(8), 1+random.IntN(4)
		if round < 12 {
			count, rarity = 40_000+round, []int{2, 9000, 1 << 30}[round%3]
		}
		piles := make(game.State, count)
		var text, want strings.Builder
		fmt.Fprintln(&text, count)
		for i := range piles {
			if piles[i] = nat.One; random.IntN(rarity) == 0 {
				piles[i] = nat.One.Lsh([]int{1, 2, 30, 63, 70}[random.IntN(3+round%3)])
			}
			fmt.Fprint(&text, piles[i], " ")
		}
		starts, _ := builtin.Ring.(game.Circular).Starts(piles, false, false)
		for _, start := range starts {
			want.WriteString(map[bool]string{true: "First\n", false: "Second\n"}[start.FirstWins])
		}
		if got, err := judgeText(t, "ring-of-piles", text.String()); err != nil || got != want.String() {
			t.Fatalf("round %d, %d piles: the answers differ (error: %v)", round, count, err)
		}
	}
}

func TestBadInputNamesTheLineAndCause(t *testing.T) {
	for _, c := range [][3]string{
		{"fibonacci-nim", "4\n\nfive\n", `line 3: "five" is not a number`},
		{"fibonacci-nim", "4\n-5\n", `line 2: "-5" is negative`},
		{"ring-of-piles", "", "line 1: the input is empty"},
		{"ring-of-piles", "3\n1 2\n", "line 2: too few piles: the input ends after 2 of 3"},
		{"ring-of-piles", "2\n1 2\n3\n", "line 3: too many piles"},
		{"ring-of-piles", "3\n1\n0\n2\n", "line 3: the 2nd pile is 0"},
	} {
		if _, err := judgeText(t, c[0], c[1]); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%s on %q: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}
