package learn

import (
	"math/rand/v2"
	"slices"

	"example.com/takeaway/internal/engine/automaton"
	"example.com/takeaway/internal/engine/logic"
	"example.com/takeaway/internal/engine/numeral"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/prove/proof"
)

// learner is Angluin's method for one numeration, with Rivest and Schapire's use of a counterexample.
//
// Prefixes of words are one state until some ending gives them different entries. A word on which the
// automaton is wrong yields one more ending that does, so the states only ever grow towards the true ones.
// It may be abandoned at any point, and then goes on from what it has.
type learner struct {
	*oracle
	system *numeral.System
	fold   fold // may be nil
	meter  *automaton.Meter
	solver *logic.Solver
	random *rand.Rand

	endings [][]int32
	empty   *prefix
	// classes numbers the lists of entries: each is a shorter list and one more entry.
	classes map[[2]int32]int32
	doubts  [][]int32 // words on which a guess was wrong

	// The latest guess, its states, and what is known to be wrong with it. Each is nil until it has been found.
	latest *automaton.Automaton
	states []*prefix
	flawed game.State
	wrong  []int32

	word    []int32 // scratch
	numbers []int64
}

type prefix struct {
	word   []int32
	longer []prefix // by letter, once this has been a state
	entry  int32
	// class stands for its entries with the first so many endings.
	class, endings int32
}

// notGreedy is the entry of a word that writes no position. As a win, it is often one state with others.
const notGreedy = 1

func newLearner(o *oracle, system *numeral.System, f fold) *learner {
	meter := &automaton.Meter{Work: o.total.Work}
	return &learner{
		oracle: o, system: system, fold: f, meter: meter,
		solver: logic.NewSolver(system, meter), random: rand.New(rand.NewPCG(1, 2)),
		endings: [][]int32{nil}, empty: &prefix{}, classes: map[[2]int32]int32{},
		numbers: make([]int64, o.rules.Tracks),
	}
}

// learn returns only an automaton whose entries agree with the moves.
func (l *learner) learn() *automaton.Automaton {
	for {
		switch {
		case l.latest == nil:
			l.latest = l.guess()
		case l.wrong != nil:
			l.endings, l.doubts = append(l.endings, l.ending(l.wrong)), append(l.doubts, l.wrong)
			l.latest, l.flawed, l.wrong = nil, nil, nil
		case l.flawed != nil:
			l.wrong = l.wrongNear(l.latest, l.flawed)
		default:
			if l.wrong = l.test(l.latest); l.wrong != nil {
				continue
			}
			guess := automaton.Minimize(l.meter, l.latest)
			flaw, isFlawed := proof.NewEntries(l.solver, l.rules, l.of, guess).Flaw()
			if !isFlawed {
				return guess
			}
			l.flawed = flaw.Position
		}
	}
}

// ask returns the true entry of a prefix and an ending.
func (l *learner) ask(prefix, ending []int32) int32 {
	l.word = append(append(l.word[:0], prefix...), ending...)
	l.meter.Spend(60 + 12*len(l.word)*len(l.numbers))
	if len(l.word) >= len(l.system.Weights()) {
		l.meter.Check(errTooFar)
	}
	if !l.system.ReadWord(l.word, l.numbers) {
		return notGreedy
	}
	if slices.Max(l.numbers) > farthest {
		l.meter.Check(errTooFar)
	}
	l.fold.apply(l.numbers)
	return l.entry(l.numbers)
}

func (l *learner) classOf(p *prefix) int32 {
	for ; int(p.endings) < len(l.endings); p.endings++ {
		entry := l.ask(p.word, l.endings[p.endings])
		if p.endings == 0 {
			p.entry = entry
		}
		longer := [2]int32{p.class, entry}
		if l.classes[longer] == 0 {
			l.classes[longer] = int32(len(l.classes) + 1)
		}
		p.class = l.classes[longer]
	}
	return p.class
}

// guess makes a state of the first prefix of each class. Short prefixes come first, since they are cheap to ask about.
func (l *learner) guess() *automaton.Automaton {
	const cellsPerPrefix = 8
	a := &automaton.Automaton{Letters: l.system.Letters(l.rules.Tracks)}
	l.states = []*prefix{l.empty}
	numbers := map[int32]int32{l.classOf(l.empty): 0}
	for i := 0; i < len(l.states); i++ {
		state := l.states[i]
		l.meter.Grow(len(l.states), cellsPerPrefix*len(a.Next)+len(l.classes), 30*a.Letters)
		for letter := len(state.longer); letter < a.Letters; letter++ {
			state.longer = append(state.longer, prefix{word: append(slices.Clip(state.word), int32(letter))})
		}
		a.Output = append(a.Output, state.entry)
		for letter := range state.longer {
			class := l.classOf(&state.longer[letter])
			if _, isKnown := numbers[class]; !isKnown {
				numbers[class], l.states = int32(len(l.states)), append(l.states, &state.longer[letter])
			}
			a.Next = append(a.Next, numbers[class])
		}
	}
	return a
}

// test looks for a wrong entry where that is cheaper than the check: among words no longer than
// those asked about so far.
func (l *learner) test(guess *automaton.Automaton) (wrong []int32) {
	for _, word := range l.doubts {
		if guess.Run(word) != l.ask(word, nil) {
			return word
		}
	}
	longest := slices.MaxFunc(l.endings, func(a, b []int32) int { return len(a) - len(b) })
	lengths, largest := len(l.states[len(l.states)-1].word)+len(longest)+2, l.largest
	if l.fold != nil { // with which a long word costs no more
		lengths, largest = lengths+4, farthest
	}
	weights, position := l.system.Weights(), make([]int64, l.rules.Tracks)
	for length := range min(lengths, len(weights)-1) {
		for range (30 + 2*guess.States()) * len(position) {
			for i := range position {
				own := length
				if l.random.IntN(3) == 0 { // for a number that the rules keep small
					own = l.random.IntN(min(length, 3) + 1)
				}
				position[i] = l.random.Int64N(min(weights[own], largest+1))
			}
			if word := l.system.AppendWord(nil, position); guess.Run(word) != l.ask(word, nil) {
				return word
			}
		}
	}
	return nil
}

// wrongNear returns the word of a position or of one of its moves, given that their entries do not agree.
func (l *learner) wrongNear(guess *automaton.Automaton, flawed game.State) []int32 {
	isWrong := func(position []int64) (word []int32, is bool) {
		if slices.Max(position) > farthest {
			l.meter.Check(errTooFar)
		}
		word = l.system.AppendWord(nil, position)
		return word, l.ask(word, nil) != guess.Run(word)
	}
	position, fits := game.AppendWords(nil, flawed)
	if !fits {
		l.meter.Check(errTooFar)
	}
	if word, is := isWrong(position); is {
		return word
	}
	for parts := range l.movesFrom(position).All {
		for _, part := range parts {
			if word, is := isWrong(part); is {
				return word
			}
		}
	}
	if l.fold != nil {
		l.meter.Check(errWrongFold)
	}
	l.meter.Check(errMistranslated)
	return nil
}

// ending returns the shortest one of a wrong word that tells apart two prefixes of one state. With all of the
// word replaced by its state's prefix, the entry is the guess's; with none of it, the true one.
func (l *learner) ending(wrong []int32) []int32 {
	guessed := l.latest.Run(wrong)
	at := len(wrong) - 1
	for l.ask(l.states[l.latest.After(0, wrong[:at])].word, wrong[at:]) == guessed {
		at--
	}
	return wrong[at+1:]
}
