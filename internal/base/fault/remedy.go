package fault

// Remedy is what the user can do about a failure. Its text is the "remedy" of a JSON error.
type Remedy string

// The remedies that raise a limit.
const (
	RaiseTime   Remedy = "raise-time"
	RaiseMemory Remedy = "raise-memory"
	// RaiseSteps is for a search, whose steps are allowed in proportion to the memory.
	RaiseSteps Remedy = "raise-steps"
	RaiseReach Remedy = "raise-reach"
)

// The remedies that ask another question.
const (
	SeeGames    Remedy = "see-games"    // look up the names of the games
	GiveHeaps   Remedy = "give-heaps"   // a game was named with no heaps
	NarrowRange Remedy = "narrow-range" // ask about fewer heaps at a time
	ListLosing  Remedy = "list-losing"  // there is no period, but the losing positions can be listed
	TryGuess    Remedy = "try-guess"    // there is no proof, but there may be a conjecture
	CountHeaps  Remedy = "count-heaps"  // say how many heaps a proof is for
	SolveStarts Remedy = "solve-starts" // a ring can only be solved, and only alone
)

// Remedies lists every remedy, so that a test can hold a Wording to them all.
func Remedies() []Remedy {
	return []Remedy{
		RaiseTime, RaiseMemory, RaiseSteps, RaiseReach,
		SeeGames, GiveHeaps, NarrowRange, ListLosing, TryGuess, CountHeaps, SolveStarts,
	}
}

// Wording is how one front end says each remedy.
type Wording map[Remedy]string

// Message returns the text of err, followed by its remedy.
func (w Wording) Message(err error) string {
	advice := w[RemedyOf(err)]
	if advice == "" {
		return err.Error()
	}
	return err.Error() + ": " + advice
}
