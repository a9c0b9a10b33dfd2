// Package solve is the one place that chooses how a question is answered. The command
// line, the server, the contests and the library all ask a Solver.
//
// For a position, the order is: the game's theorem on who wins; nim values, from a
// formula, a period or a table; a search, by turns with the prover; and, only if that is allowed, a
// conjecture. For a pattern it is: a theorem, a proven period, a table, a proof, a list of losing heaps.
package solve

import (
	"example.com/takeaway/internal/engine/search"
	"example.com/takeaway/internal/game"
)

// Solver keeps what it has computed about the games it has met. The zero value
// is ready. It is not safe for concurrent use; games and positions are.
type Solver struct {
	owned map[any]game.Game // by identity, the copies that hold the tables

	proofs map[proofKey]*knownProof
	// standIns has, by identity, the games that the question at hand asks through their proofs.
	standIns map[any]game.Game

	search *search.Search
	packed packedSearches
	// inherited says that the search holds states of earlier questions, which may make way.
	inherited bool
	// movesDropped counts the moves that were seen by searches which have been dropped.
	movesDropped int64
	// dearValues has the games, by identity, of which some value has taken more than a short search.
	dearValues map[any]bool
	// The question at hand may have no use for a value, or need one whatever that costs.
	winnerOnly, needsValue bool
}

// beginQuestion is called for each question from outside. A long run of questions
// about ever new games must not keep all their tables.
func (s *Solver) beginQuestion() {
	const mostGames = 300
	searched := len(s.packed.byKey) + len(s.packed.refusals)
	if s.search != nil {
		searched = max(searched, s.search.Games())
	}
	if max(len(s.owned), searched, len(s.dearValues), len(s.proofs)) > mostGames {
		s.Forget()
	}
	s.inherited = s.search != nil || s.packed.byKey != nil
}

// Forget drops every table.
func (s *Solver) Forget() {
	s.owned, s.dearValues, s.proofs = nil, nil, nil
	s.dropSearch()
}

// Trim drops the tables if there are many, for a run of unrelated questions that should stay small.
func (s *Solver) Trim() {
	const mostGames, mostBytes = 16, 64 << 20
	if max(len(s.owned), len(s.proofs)) > mostGames {
		s.Forget()
	}
	if s.searchBytes() > mostBytes {
		s.owned, s.dearValues = nil, nil // the proofs are small, and dear
		s.dropSearch()
	}
}

// own returns the copy of a game that holds this solver's tables.
func (s *Solver) own(g game.Game) game.Game {
	if s.standIns != nil && s.standIns[game.Identity(g)] != nil {
		return s.standIns[game.Identity(g)]
	}
	cacher, caches := g.(game.Cacher)
	if !caches {
		return g
	}
	identity := game.Identity(g)
	if s.owned[identity] == nil {
		if s.owned == nil {
			s.owned = map[any]game.Game{}
		}
		s.owned[identity] = cacher.Fresh()
	}
	return s.owned[identity]
}
