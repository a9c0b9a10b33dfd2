package takeaway

import (
	"runtime"
	"sync"
	"weak"

	"example.com/takeaway/internal/base/claim"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/pattern"
)

// knownPattern is what a Pattern needs in order to be asked. It holds slices, so it is
// behind a pointer. Released programs may compare Patterns with ==, so equal Patterns must
// share that pointer, which is all that this file is for.
type knownPattern struct {
	pattern.Pattern
	rules game.Game
}

// patternKey settles a knownPattern, since the same cases of one game always give the same rule.
type patternKey struct {
	game   any
	of     claim.Subject
	fields Pattern
}

// inUse has the knownPatterns that some caller still holds.
var inUse = struct {
	sync.Mutex
	patterns map[patternKey]weak.Pointer[knownPattern]
}{patterns: map[patternKey]weak.Pointer[knownPattern]{}}

// share returns the knownPattern that is in use for a key, or else the fresh one.
func share(key patternKey, fresh *knownPattern) *knownPattern {
	inUse.Lock()
	defer inUse.Unlock()
	earlier := inUse.patterns[key].Value()
	if earlier != nil {
		return earlier
	}
	inUse.patterns[key] = weak.Make(fresh)
	runtime.AddCleanup(fresh, release, key)
	return fresh
}

func release(key patternKey) {
	inUse.Lock()
	defer inUse.Unlock()
	if inUse.patterns[key].Value() == nil { // it may have been found again meanwhile
		delete(inUse.patterns, key)
	}
}
