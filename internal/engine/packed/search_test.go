package packed

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/testkit"
)

// rules are a function that makes moves.
type rules func(state []int64, out *Moves)

var errCycle, errEndless, errTooMany = errors.New("cycle"), errors.New("endless"), errors.New("too many")

func (r rules) Moves(_ *budget.Work, state []int64, out *Moves) error {
	out.MayCut = true
	out.Steps++
	r(state, out)
	return nil
}

func (rules) Endless(_ *budget.Work, from, to []int64) error {
	if to[0] > from[0]+1_000_000 {
		return errEndless
	}
	return nil
}
func (rules) Cycle([][]int64) error        { return errCycle }
func (rules) TooMany([]int64, int64) error { return errTooMany }

func newSearch(r rules, question Question, misere bool) (s *Search) {
	return New(r, question, misere, func() int64 { return s.Bytes() })
}

// addLine adds moves whose numbers rise by equal steps, in the given layout.
func addLine(out *Moves, layout Layout, parts int, first, steps []int64, count int64) {
	from, arity := len(out.Numbers), len(first)/parts
	switch {
	case count <= 0:
		return
	case layout == Run:
		out.Numbers = append(append(out.Numbers, first...), steps...)
	case layout == Columns:
		for i := range first {
			for move := range count {
				out.Numbers = append(out.Numbers, first[i]+move*steps[i])
			}
		}
	default:
		for move := range count {
			out.Numbers = append(out.Numbers, int64(parts))
			for i := range first {
				if i%arity == 0 {
					out.Numbers = append(out.Numbers, int64(arity))
				}
				out.Numbers = append(out.Numbers, first[i]+move*steps[i])
			}
		}
		out.AddLoose(from)
		return
	}
	out.Batches = append(out.Batches,
		Batch{Layout: layout, From: from, To: len(out.Numbers), Count: count, Parts: parts, Arity: arity})
}

// plain is the definition of each question, by recursion.
type plain struct {
	rules
	question Question
	misere   bool
	known    map[string]uint32
}

func (p plain) entry(state []int64) uint32 {
	key := fmt.Sprint(state)
	if entry, found := p.known[key]; found {
		return entry
	}
	var moves Moves
	p.rules(state, &moves)
	reached := map[uint32]bool{}
	for parts := range moves.All {
		var sum uint32
		for _, part := range parts {
			sum ^= p.entry(part)
		}
		reached[sum] = true
	}
	p.known[key] = p.conclude(reached)
	return p.known[key]
}

func (p plain) conclude(reached map[uint32]bool) (entry uint32) {
	switch p.question {
	case Values:
		for reached[entry] {
			entry++
		}
	case Winners:
		if reached[0] || p.misere && len(reached) == 0 {
			entry = 1
		}
	case Lengths:
		var lost []uint32
		for length := range reached {
			entry = max(entry, length+1)
			if (length%2 == 0) != p.misere {
				lost = append(lost, length+1)
			}
		}
		if len(lost) > 0 {
			entry = slices.Min(lost)
		}
	}
	return entry
}

// randomGame has a few lines of moves, each of which lowers the sum of the numbers. An
// offset on the last number keeps the states out of every box, and perhaps out of a word.
func randomGame(random *rand.Rand, arity int, offset int64, splits bool) rules {
	type family struct {
		layout                 Layout
		direction              []int64
		skipped, share, period int64
		backwards              bool
	}
	families := make([]family, 1+random.IntN(3))
	for i := range families {
		f := family{Layout(min(random.IntN(5), 2)), make([]int64, arity), 1 + random.Int64N(3), 1 + random.Int64N(3),
			1 + random.Int64N(9), random.IntN(2) == 0}
		f.direction[random.IntN(arity)] -= 2 - int64(random.IntN(2))
		if other := random.IntN(arity); arity > 1 && slices.Min(f.direction) == -2 {
			f.direction[other] += int64(random.IntN(3) - 1)
		}
		families[i] = f
	}
	return func(state []int64, out *Moves) {
		for _, f := range families {
			most := int64(1 << 30)
			for i, step := range f.direction {
				floor := offset * int64(i/(max(arity-1, 1))*min(arity-1, 1))
				if step < 0 {
					most = min(most, (state[i]-floor)/-step)
				}
			}
			if f.period == 9 && state[0]%7 == 0 {
				most /= 2 // so that a window must jump
			}
			nearest, count := f.skipped, most/f.share-f.skipped+1
			first, steps := slices.Clone(state), slices.Clone(f.direction)
			for i := range first {
				first[i] += nearest * steps[i]
				if f.backwards {
					first[i], steps[i] = first[i]+(count-1)*steps[i], -steps[i]
				}
			}
			addLine(out, f.layout, 1, first, steps, count)
			out.PassOn()
		}
		if splits {
			addLine(out, families[0].layout, 2, []int64{1, state[0] - 2}, []int64{1, -1}, state[0]/2-1)
		}
	}
}

func TestEntriesAgreeWithTheirDefinitions(t *testing.T) {
	games := 120
	if testing.Short() {
		games = 12
	}
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, 3))
		arity := []int{1, 1, 2, 2, 3, 5}[seed%6]
		largest := map[int]int64{1: 600, 2: 64, 3: 9, 5: 3}[arity]
		offset := []int64{0, 0, 0, 1 << 28, 1 << 40}[random.IntN(5)] * int64(min(arity-1, 1))
		question, misere := Question(random.IntN(3)), random.IntN(2) == 0
		misere = misere && question != Values
		game := randomGame(random, arity, offset, arity == 1 && question == Values && random.IntN(2) == 0)
		s, want := newSearch(game, question, misere), plain{game, question, misere, map[string]uint32{}}
		for range 20 {
			state := make([]int64, arity)
			for i := range state {
				state[i] = random.Int64N(largest)
			}
			state[arity-1] += offset
			got, err := s.Entry(testkit.Work(t), state)
			if err != nil || got != want.entry(state) {
				t.Fatalf("seed %d, question %d at %v: got %d, %v; want %d",
					seed, question, state, got, err, want.entry(state))
			}
		}
	}
}

// stepping returns the game of one heap that moves by some steps while it stays from 0 to last.
func stepping(last int64, steps ...int64) rules {
	return func(state []int64, out *Moves) {
		for _, step := range steps {
			if next := state[0] + step; next >= 0 && next <= last {
				addLine(out, Loose, 1, []int64{next}, []int64{0}, 1)
			}
		}
	}
}

func TestALongPathTakesLittleMemory(t *testing.T) {
	const last = 400_000
	work := budget.Start(t.Context(), budget.Limits{Memory: 24 << 20})
	for _, question := range []Question{Values, Winners, Lengths} {
		want := [...]uint32{Values: 2, Winners: 1, Lengths: last/2 + 1}[question]
		for start, game := range map[int64]rules{last + 2: stepping(last+2, -1, -2, -3), 0: stepping(last+2, 1, 2, 3)} {
			got, err := newSearch(game, question, false).Entry(work, []int64{start})
			if got != want || err != nil {
				t.Errorf("question %d from %d: got %d, %v; want %d", question, start, got, err, want)
			}
		}
	}
}

func TestABoxOfRangesIsSwept(t *testing.T) {
	nim := func(state []int64, out *Moves) {
		addLine(out, Run, 1, []int64{0, state[1]}, []int64{1, 0}, state[0])
		addLine(out, Run, 1, []int64{state[0], 0}, []int64{0, 1}, state[1])
	}
	s := newSearch(nim, Values, false)
	got, err := s.Entry(testkit.Work(t), []int64{600, 701})
	if got != 600^701 || err != nil || !s.swept {
		t.Errorf("got %d, %v; swept: %t", got, err, s.swept)
	}
}

func TestASearchThatCannotEndSaysWhy(t *testing.T) {
	const lap = 100_000
	ring := func(state []int64, out *Moves) {
		addLine(out, Loose, 1, []int64{(state[0] + lap - 1) % lap}, []int64{0}, 1)
	}
	huge := func(_ []int64, out *Moves) { addLine(out, Run, 1, []int64{9}, []int64{1}, 1<<40) }
	split := func(_ []int64, out *Moves) { addLine(out, Loose, 2, []int64{0, 0}, []int64{0, 0}, 1) }
	cases := map[error]rules{errCycle: ring, errTooMany: huge, ErrSplits: split}
	if !testing.Short() {
		cases[errEndless] = stepping(1<<60, 1)
	}
	for want, game := range cases {
		s := newSearch(game, Winners, false)
		if _, err := s.Entry(testkit.Work(t), []int64{5}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestAFailureLeavesTheSearchReady(t *testing.T) {
	s, start := newSearch(stepping(1<<40, -1, -2, -3), Values, false), []int64{100_001}
	_, cheap := s.CheapEntry(testkit.Work(t), start, 60_000) // more than the frames hold
	_, full := s.Entry(budget.Start(t.Context(), budget.Limits{Memory: 1 << 16}), start)
	_, cancelled := s.Entry(budget.Start(testkit.CancelledAfter(t, 2), budget.Limits{}), start)
	if !search.ReachedLimit(cheap) || !search.ReachedLimit(full) || cancelled == nil {
		t.Errorf("got %v; %v; %v", cheap, full, cancelled)
	}
	if got, err := s.Entry(testkit.Work(t), start); got != 1 || err != nil {
		t.Errorf("afterwards: got %d, %v", got, err)
	}
}

// In this game a set of used numbers decides the total, but for the few that may be passed over.
func TestStatesOnASpineAgreeWithTheirDefinitions(t *testing.T) {
	for _, c := range []struct {
		lead, arity int
		spares      int64 // the numbers that may be used without adding them
		unit        int64
	}{{0, 2, 0, 1}, {1, 2, 0, 3}, {0, 2, 3, 1}, {0, 2, 1, 1 << 18}, {1, 3, 1, 1}} {
		const numbers = 11
		game := func(state []int64, out *Moves) {
			from := len(out.Numbers)
			columns := make([][]int64, c.arity)
			for n := range numbers + c.spares {
				bit, added := int64(1)<<(n%numbers), c.unit*max(0, numbers-n)
				for i := 0; state[c.lead]&bit == 0 && state[1-c.lead] < 50*c.unit && i < c.arity; i++ {
					columns[i] = append(columns[i], state[i]+map[bool]int64{true: bit, false: added}[i == c.lead])
				}
			}
			out.Numbers = append(out.Numbers, slices.Concat(columns...)...)
			if count := int64(len(columns[0])); count > 0 {
				out.Batches = append(out.Batches, Batch{Columns, from, len(out.Numbers), count, 1, c.arity})
			}
		}
		for _, question := range []Question{Values, Winners, Lengths} {
			s, want := newSearch(game, question, false), plain{game, question, false, map[string]uint32{}}
			hadSpine := false
			for used := int64(1<<numbers - 1); used >= 0; used -= 89 {
				state := make([]int64, c.arity)
				state[c.lead] = used
				got, err := s.Entry(testkit.Work(t), state)
				if err != nil || got != want.entry(state) {
					t.Fatalf("%+v, question %d at %v: got %d, %v; want %d",
						c, question, state, got, err, want.entry(state))
				}
				hadSpine = hadSpine || len(s.table.spine.places) > 0
			}
			if !hadSpine && c.unit < 1<<numbers { // a larger total is taken for the lead
				t.Errorf("%+v, question %d: no spine was made", c, question)
			}
		}
	}
}

func TestATableKeepsEveryCellAsItGrows(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 4))
		kept, want := table{long: map[string]uint32{}}, map[[3]int64]uint32{}
		arity := 2 + random.IntN(2)
		for round := range int64(3000) {
			state := [3]int64{random.Int64N(round + 1), random.Int64N(1 + int64(seed%5)), random.Int64N(2)}
			state[1] <<= []int{0, 0, 9, 24}[seed%4] * random.IntN(2)
			clear(state[arity:])
			if got := kept.get(state[:arity]); got != want[state] {
				t.Fatalf("seed %d: %v has %d, want %d", seed, state, got, want[state])
			}
			want[state] = uint32(random.IntN(4) * random.IntN(120))
			kept.set(state[:arity], want[state])
			if round%50 == 0 {
				kept.grow(arity, 1<<20, int(round*round/100))
			}
		}
	}
}
