package solve

import (
	"errors"

	"example.com/takeaway/internal/base/budget"
	"example.com/takeaway/internal/base/fault"
	"example.com/takeaway/internal/engine/packed"
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
)

// A game that can give its moves as words is searched by package packed, which is about a hundred
// times as fast. The general search stays the definition: it is asked whatever that one cannot answer.

// packedKey is one question about one game.
type packedKey struct {
	game     any
	question packed.Question
	misere   bool
}

// packedSearches are a solver's. The zero value has none.
type packedSearches struct {
	byKey map[packedKey]*packed.Search
	// refusals has the reason why a question cannot be put to one.
	refusals map[packedKey]error

	lastKey packedKey
	last    *packed.Search
	words   []int64 // scratch
}

func (p *packedSearches) bytes() (total int64) {
	for _, one := range p.byKey {
		total += one.Bytes()
	}
	return total
}

// movesSeen counts a move for the time that the general search takes for one.
func (p *packedSearches) movesSeen() (total int64) {
	const stepsPerMove = 128
	for _, one := range p.byKey {
		total += one.Steps()
	}
	return total / stepsPerMove
}

func isPackable(g game.Game) bool {
	_, packs := g.(game.Packer)
	return packs
}

func (s *Solver) packedSearch(g game.Game, key packedKey) (*packed.Search, error) {
	p := &s.packed
	if p.last != nil && p.lastKey == key {
		return p.last, nil
	}
	if refusal := p.refusals[key]; refusal != nil {
		return nil, refusal
	}
	if p.byKey == nil {
		p.byKey, p.refusals = map[packedKey]*packed.Search{}, map[packedKey]error{}
	}
	if p.byKey[key] == nil {
		p.byKey[key] = packed.New(g.(game.Packer).Packed(), key.question, key.misere, s.searchBytes)
	}
	p.lastKey, p.last = key, p.byKey[key]
	return p.last, nil
}

// packedQuestion is put to a search, about a state as words.
type packedQuestion func(known *packed.Search, words []int64) (uint32, error)

// askPacked returns errors.ErrUnsupported if the game or the state does not fit words. Like
// searching, it never leaves the memory full, and tries again if other searches had some of it.
func (s *Solver) askPacked(g game.Game, state game.State, key packedKey, ask packedQuestion) (uint32, error) {
	words, fits := game.AppendWords(s.packed.words[:0], state)
	s.packed.words = words
	if !fits || !isPackable(g) {
		return 0, errors.ErrUnsupported
	}
	for {
		known, err := s.packedSearch(g, key)
		if err != nil {
			return 0, err
		}
		entry, err := ask(known, words)
		if err == nil {
			return entry, nil
		}
		if errors.Is(err, packed.ErrSplits) || errors.Is(err, errors.ErrUnsupported) {
			s.packed.refusals[key], s.packed.last = err, nil
			delete(s.packed.byKey, key)
		}
		if limit, reached := errors.AsType[search.LimitError](err); !reached || !limit.Full {
			return 0, err
		}
		const negligible = 8
		wasShared := s.inherited || s.searchBytes()-known.Bytes() > known.Bytes()/negligible
		s.dropSearch()
		if !wasShared {
			return 0, err
		}
	}
}

// entryByPacked returns a state's entry for a question.
func (s *Solver) entryByPacked(work *budget.Work, g game.Game, state game.State, key packedKey) (uint32, error) {
	return s.askPacked(g, state, key, func(known *packed.Search, words []int64) (uint32, error) {
		return known.Entry(work, words)
	})
}

// afterPacked returns the result of the general search, if that may do better than the packed one
// that failed. It goes through the moves in their order, so a mistake in the rules is reported as it
// meets it; and where not every state need be visited, it may pass by what stopped the other.
func afterPacked[T any](
	work *budget.Work, failure error, visitsAll bool, general func(*budget.Work) (T, error),
) (result T, err error) {
	isUndecided := errors.Is(failure, fault.Undecided)
	switch {
	case errors.Is(failure, errors.ErrUnsupported) || errors.Is(failure, packed.ErrSplits):
		return general(work)
	case work.Cancelled() || isUndecided && visitsAll:
		return result, failure
	case isUndecided && !search.ReachedLimit(failure):
		work = shortAttempt(work)
	}
	result, err = general(work)
	if errors.Is(err, fault.Undecided) {
		err = failure
	}
	return result, err
}

// movesByPacked returns the moves after which a question's entry is the wanted one. It reports false
// if there are fewer moves than some number, or if they must be found by trying each in turn.
func (s *Solver) movesByPacked(
	work *budget.Work, u unit, question packed.Question, misere bool, wanted uint32, fewest int64,
) (moves game.MoveSeq, found bool) {
	var options [][]game.State
	key := packedKey{game.Identity(u.game), question, misere}
	_, err := s.askPacked(u.game, u.state, key, func(known *packed.Search, words []int64) (uint32, error) {
		options = nil
		return 0, known.MovesTo(work, words, wanted, fewest, func(parts [][]int64) {
			options = append(options, game.StatesOf(parts))
		})
	})
	if err != nil {
		return nil, false
	}
	return u.game.(game.Packer).Ordered(u.state, options), true
}
