package wording

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/base/nat"
	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/game"
)

// The bounds on a condition that a person will still read.
const (
	mostClauses    = 4
	mostInClause   = 3
	mostPhrases    = 7
	mostExceptions = 4
)

// tested is a phrase with the set of the samples that it holds of, a bit for each.
type tested struct {
	phrase
	samples *big.Int
}

// clause is phrases that all hold.
type clause struct {
	phrases []*tested
	samples *big.Int
}

// search looks for clauses that together hold of just the losing positions. It fits them
// to samples, asks the solver for a position at which they are wrong, and fits again.
type search struct {
	*subject
	all     []*tested
	losing  *big.Int
	samples int
}

func (s *subject) asCondition() description {
	const mostTries = 12
	if s.of == claim.Values {
		return description{}
	}
	f, found := s.newSearch(), description{}
	for range mostTries {
		clauses := f.fit()
		if clauses == nil {
			break
		}
		wrong := f.wrongAt(clauses)
		if len(wrong) == 0 {
			found = f.describe(clauses, nil)
			break
		}
		for _, position := range wrong {
			f.add(position)
		}
	}
	for _, p := range f.all {
		if misses := count(new(big.Int).Xor(p.samples, f.losing)); 0 < misses && misses <= mostExceptions {
			alone := []clause{{phrases: []*tested{p}}}
			if wrong := f.wrongAt(alone); len(wrong) <= mostExceptions {
				if excepting := f.describe(alone, wrong); !found.isExact || len(excepting.words) < len(found.words) {
					found = excepting
				}
			}
		}
	}
	return found
}

// newSearch samples the small positions, and larger ones: at random, and by a walk that keeps a loss in reach.
func (s *subject) newSearch() *search {
	const small, large = 500, 200
	f := &search{subject: s, losing: new(big.Int)}
	for _, p := range s.phrases() {
		f.all = append(f.all, &tested{p, new(big.Int)})
	}
	for position := range s.smallPositions(small) {
		f.add(position)
	}
	random, losing := rand.New(rand.NewPCG(1, 2)), s.solver.Solve(s.has(0))
	dead := losing.Sink(0)
	for i := range large {
		var word []int32
		for state := int32(0); len(word) < 3+i%8; {
			letter := int32(random.IntN(losing.Letters))
			for try := 0; try < 4*losing.Letters && losing.Row(state)[letter] == dead; try++ {
				letter = int32(random.IntN(losing.Letters))
			}
			word, state = append(word, letter), losing.Row(state)[letter]
		}
		position := make([]int64, len(s.vars))
		if len(word) < len(s.System.Weights()) && s.System.ReadWord(word, position) {
			f.add(position)
			position[random.IntN(len(position))] += 1 + random.Int64N(4)
			f.add(position)
		}
	}
	return f
}

func (f *search) add(position []int64) {
	if !f.covers(position) {
		return
	}
	f.solver.Meter.Spend(20 * len(f.all))
	for _, p := range f.all {
		if p.holds(position) {
			p.samples.SetBit(p.samples, f.samples, 1)
		}
	}
	if f.entry(position) == 0 {
		f.losing.SetBit(f.losing, f.samples, 1)
	}
	f.samples++
}

func count(samples *big.Int) (ones int) {
	for _, word := range samples.Bits() {
		ones += bits.OnesCount(uint(word))
	}
	return ones
}

// fit covers the losing samples with the widest clause first. It returns nil if that takes too many words.
func (f *search) fit() (clauses []clause) {
	left, phrases := new(big.Int).Set(f.losing), 0
	for left.Sign() > 0 {
		widest, found := f.widestClause(left)
		phrases += len(widest.phrases)
		if !found || len(clauses) == mostClauses || phrases > mostPhrases {
			return nil
		}
		clauses = append(clauses, widest)
		left.AndNot(left, widest.samples)
	}
	return clauses
}

// widestClause is a beam search for the clause that holds of no winning sample, and of the most that are left.
func (f *search) widestClause(left *big.Int) (widest clause, found bool) {
	const beamWidth = 12
	type scored struct {
		from  clause
		with  *tested
		score int
	}
	everything := new(big.Int).Lsh(big.NewInt(1), uint(f.samples))
	beam, mostCovered := []clause{{samples: everything.Sub(everything, big.NewInt(1))}}, 0
	var both, part big.Int
	for range mostInClause {
		var longer []scored
		for _, c := range beam {
			f.solver.Meter.Spend(200 * len(f.all))
			for _, p := range f.all {
				both.And(c.samples, p.samples)
				covered, wrong := count(part.And(&both, left)), count(part.AndNot(&both, f.losing))
				switch {
				case covered <= mostCovered || both.Cmp(c.samples) == 0:
				case wrong == 0:
					widest, mostCovered = c.with(p), covered
				default:
					longer = append(longer, scored{c, p, covered * covered * 1000 / (covered + wrong)})
				}
			}
		}
		slices.SortStableFunc(longer, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
		longer = slices.CompactFunc(longer, func(a, b scored) bool { return a.score == b.score })
		beam = nil
		for _, next := range longer[:min(len(longer), beamWidth)] {
			beam = append(beam, next.from.with(next.with))
		}
	}
	return widest, mostCovered > 0
}

func (c clause) with(p *tested) clause {
	return clause{append(slices.Clip(c.phrases), p), new(big.Int).And(c.samples, p.samples)}
}

// wrongAt returns all the positions at which some clauses are wrong, or more than mostExceptions of them.
func (f *search) wrongAt(clauses []clause) (positions [][]int64) {
	var ways []*logic.Formula
	for _, c := range clauses {
		all := logic.True
		for _, p := range c.phrases {
			all = logic.And(all, p.formula())
		}
		ways = append(ways, all)
	}
	for wrong := f.differences(f.has(0), logic.Or(ways...)); len(positions) <= mostExceptions; {
		example, found := f.solver.Example(wrong, f.vars)
		if !found {
			break
		}
		if !example.Largest().Less(nat.New(logic.MostConstant)) {
			f.solver.Meter.Check(automaton.ErrSpent)
		}
		position, _ := game.AppendWords(nil, example)
		isThere := logic.True
		for i, v := range f.vars {
			isThere = logic.And(isThere, logic.Equal(v.Term(), logic.Number(position[i])))
		}
		positions = append(positions, position)
		wrong = f.solver.Combine(automaton.Without, wrong, f.solver.Solve(isThere))
	}
	return positions
}

func (f *search) describe(clauses []clause, exceptions [][]int64) description {
	var ways []string
	for _, c := range clauses {
		var all []string
		for _, p := range c.phrases {
			all = append(all, p.words)
		}
		ways = append(ways, strings.Join(all, " and "))
	}
	found := description{
		words: "the player to move loses exactly when " + strings.Join(ways, ", or when "), isExact: true,
	}
	if len(clauses) == 1 && len(clauses[0].phrases) == 1 && len(exceptions) == 0 {
		found.noun, found.simple = clauses[0].phrases[0].noun, clauses[0].phrases[0].rule
	}
	slices.SortFunc(exceptions, slices.Compare)
	for i, position := range exceptions {
		lead := ", and "
		if i == 0 {
			lead = ", except that "
		}
		found.words += fmt.Sprint(lead, format(position), []string{" loses", " wins"}[f.entry(position)])
	}
	if f.Game.Form().Shape == game.Row {
		found.words = strings.NewReplacer(
			"the numbers", "the heaps", "no number", "no heap", "some number", "some heap",
		).
			Replace(found.words)
	}
	return found
}
