package search

import (
	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/base/nat"
)

// In a loopy game a state may come again, and play that never ends is a draw.
//
// The search takes a region round the state, and works back from the ends of the game: a state is
// won if some move leaves a lost one, and lost if every move leaves a won one. Then it does so
// again, with each state at the region's edge taken as both won and lost. That finds all that could
// be won or lost, whatever lies outside, so a state that it does not reach is a draw. If neither pass
// settles the state, the region grows. So nothing is ever claimed because the search was cut.

// Fate is how a loopy game goes for the player to move.
type Fate uint8

// The fates. NotLoss is a win or a draw.
const (
	Win Fate = iota + 1
	Loss
	Draw
	NotLoss
)

// Goal says how much must be found out.
type Goal uint8

const (
	// IsItLost is content with NotLoss.
	IsItLost Goal = iota
	// WhoWins needs Win, Loss or Draw.
	WhoWins
	// HowLong needs the length of a win or a loss too.
	HowLong
)

// Verdict is what has been found out about a state of a loopy game.
type Verdict struct {
	Fate   Fate
	Length int // for HowLong
	// Best, if HasBest, is what a move leaves that wins or keeps the draw: one state, or none.
	// For HowLong a win is the quickest.
	Best    []nat.Tuple
	HasBest bool
}

// fateKey is a node under one convention.
type fateKey struct {
	id     node
	misere bool
}

// gameOver stands for what a move leaves that leaves no part.
const gameOver node = -1

// Loopy decides a state of a loopy game, in which no move may leave several parts.
func (s *Search) Loopy(work *budget.Work, g Game, state nat.Tuple, misere bool, goal Goal) (Verdict, error) {
	const firstSize, spareBits = 64, 3
	s.begin(work)
	r := region{Search: s, work: work, misere: misere, goal: goal, root: s.nodeOf(s.indexOf(g), state)}
	r.mostStates, r.mostBits = firstSize, state.Largest().BitLen()+spareBits
	for {
		if err := r.explore(); err != nil {
			return Verdict{}, err
		}
		sure, possible := r.workBack(false), r.workBack(true)
		r.remember(sure, possible)
		if verdict, settled := r.conclude(sure, possible); settled {
			return verdict, nil
		}
		if err := s.spend(work, stepsPerOption*len(r.ids)+len(r.edges)); err != nil {
			return Verdict{}, err
		}
		if r.isFull {
			r.mostStates *= 2
		} else {
			r.mostBits += 1 + r.mostBits/8
		}
	}
}

// region is the states nearest a root, by their places in the order of a search by breadth.
type region struct {
	*Search
	work                 *budget.Work
	misere               bool
	goal                 Goal
	root                 node
	mostStates, mostBits int

	ids    []node
	kinds  []placeKind
	edges  []int32 // the places that the moves lead to, by the place that they are from
	starts []int32 // into edges, with one more for the end
	isFull bool    // it stopped for the number of its states, and not only for their size
}

type placeKind uint8

const (
	inner   placeKind = iota
	decided           // by an earlier search, so that its moves are not followed
	edge
)

func (r *region) movesOf(place int32) []int32 { return r.edges[r.starts[place]:r.starts[place+1]] }

func (r *region) fateAt(place int32) Fate { return r.fates[fateKey{r.ids[place], r.misere}] }

func (r *region) explore() error {
	places := map[node]int32{r.root: 0}
	r.ids, r.kinds, r.edges, r.starts, r.isFull = []node{r.root}, nil, nil, []int32{0}, false
	for place := int32(0); int(place) < len(r.ids); place++ {
		kind := r.kindOf(place)
		r.kinds = append(r.kinds, kind)
		var rest options
		if kind == inner && r.ids[place] != gameOver {
			var err error
			if rest, err = r.expand(r.work, r.ids[place]); err != nil {
				return err
			}
		}
		for len(rest) > 0 {
			var parts []node
			parts, rest = rest.next()
			if len(parts) > 1 || r.nodes[r.ids[place]].abridged {
				return r.splitError(r.ids[place])
			}
			next := append(parts[:len(parts):len(parts)], gameOver)[0]
			if _, met := places[next]; !met {
				places[next] = int32(len(r.ids))
				r.ids = append(r.ids, next)
			}
			r.edges = append(r.edges, places[next])
		}
		r.starts = append(r.starts, int32(len(r.edges)))
	}
	return nil
}

func (r *region) kindOf(place int32) placeKind {
	id, fate := r.ids[place], r.fateAt(place)
	switch {
	case id == gameOver || place == 0:
		return inner
	case fate == Draw || fate != 0 && r.goal != HowLong: // a fate does not say how long
		return decided
	case r.nodes[id].state.Largest().BitLen() > r.mostBits:
		return edge
	case int(place) >= r.mostStates:
		r.isFull = true
		return edge
	}
	return inner
}

func (r *region) splitError(id node) error {
	g := r.games[r.nodes[id].game]
	return fault.Invalid.Errorf("%s: a move from %s leaves several parts, and a sum of loopy games is not solved, "+
		"since who wins it does not follow from its parts", g.Name(), g.Format(r.nodes[id].state))
}

// lengths has, for each place, in how many moves it is won and in how many it is lost, or never.
type lengths struct{ win, loss []int32 }

const never = -1

// workBack goes by breadth, so a win is met at its least length and a loss at its greatest.
// With edges taken as both, each length is a bound from below, and otherwise from above.
func (r *region) workBack(edgesAreBoth bool) lengths {
	type finding struct {
		place int32
		isWin bool
	}
	count := int32(len(r.ids))
	found := lengths{make([]int32, count), make([]int32, count)}
	unwon, queue := make([]int32, count), []finding{} // unwon counts the moves not yet known to leave a win
	for place := range count {
		found.win[place], found.loss[place], unwon[place] = never, never, int32(len(r.movesOf(place)))
		isEnd := r.kinds[place] == inner && unwon[place] == 0
		isBoth := r.kinds[place] == edge && edgesAreBoth
		isDecided := r.kinds[place] == decided
		if isBoth || isEnd && r.misere || isDecided && r.fateAt(place) == Win {
			found.win[place], queue = 0, append(queue, finding{place, true})
		}
		if isBoth || isEnd && !r.misere || isDecided && r.fateAt(place) == Loss {
			found.loss[place], queue = 0, append(queue, finding{place, false})
		}
	}
	sources, starts := r.reversed()
	for ; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		for _, source := range sources[starts[f.place]:starts[f.place+1]] {
			if f.isWin {
				unwon[source]--
			}
			if f.isWin && unwon[source] == 0 {
				found.loss[source], queue = found.win[f.place]+1, append(queue, finding{source, false})
			} else if !f.isWin && found.win[source] == never {
				found.win[source], queue = found.loss[f.place]+1, append(queue, finding{source, true})
			}
		}
	}
	return found
}

// reversed returns the places that the moves are from, by the place that they lead to.
func (r *region) reversed() (sources, starts []int32) {
	starts = make([]int32, len(r.ids)+1)
	for _, to := range r.edges {
		starts[to]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sources = make([]int32, len(r.edges))
	for from := range int32(len(r.ids)) {
		for _, to := range r.movesOf(from) {
			starts[to]--
			sources[starts[to]] = from
		}
	}
	return sources, starts
}

func fateOf(place int32, sure, possible lengths) Fate {
	switch {
	case sure.win[place] != never:
		return Win
	case sure.loss[place] != never:
		return Loss
	case possible.loss[place] != never:
		return 0
	case possible.win[place] != never:
		return NotLoss
	}
	return Draw
}

func (r *region) remember(sure, possible lengths) {
	const bytesPerFate = 160 // with its share of the next region
	before := len(r.fates)
	for place, id := range r.ids {
		if fate := fateOf(int32(place), sure, possible); fate != 0 && fate != NotLoss {
			r.fates[fateKey{id, r.misere}] = fate
		}
	}
	r.bytes += int64(bytesPerFate * (len(r.fates) - before))
}

func (r *region) conclude(sure, possible lengths) (v Verdict, settled bool) {
	v.Fate = fateOf(0, sure, possible)
	v.Length = int(max(sure.win[0], sure.loss[0]))
	switch v.Fate {
	case Win:
		settled = r.goal != HowLong || sure.win[0] == possible.win[0]
	case Loss:
		settled = r.goal != HowLong || sure.loss[0] == possible.loss[0]
	default:
		settled = v.Fate == Draw || v.Fate == NotLoss && r.goal == IsItLost
	}
	for _, next := range r.movesOf(0) {
		wins := v.Fate == Win && sure.loss[next] != never && sure.loss[next] == sure.win[0]-1
		if wins || v.Fate == Draw && fateOf(next, sure, possible) == Draw {
			v.HasBest = true
			if id := r.ids[next]; id != gameOver {
				v.Best = []nat.Tuple{r.nodes[id].state}
			}
			break
		}
	}
	return v, settled
}
