package survey

import (
	"slices"

	"example.com/takeaway/internal/engine/octal"
	"example.com/takeaway/internal/game"
	"example.com/takeaway/internal/game/builtin"
)

// member is a game of a chunk. Its heap n+shift is heap n of the chunk's first.
type member struct {
	name  string
	shift int
}

// groupShifts cuts a list of games into chunks, in the order of first appearance.
//
// Octal games with the same standard form have the same values but for a shift, so
// they share a chunk and one table serves them all. The least shifted comes first,
// because its table reaches every heap that the others need. Any other game is alone.
func groupShifts(names []string) (groups [][]member) {
	chunkOf := map[octal.Code]int{}
	for _, name := range names {
		g, _ := builtin.Parse(name) // a file of rules is no octal game
		coded, isOctal := g.(game.Coded)
		if !isOctal {
			groups = append(groups, []member{{name: name}})
			continue
		}
		standard, shift := coded.Code().Standard()
		chunk, known := chunkOf[standard]
		if !known {
			chunk = len(groups)
			chunkOf[standard] = chunk
			groups = append(groups, nil)
		}
		groups[chunk] = append(groups[chunk], member{name, shift})
	}
	for _, members := range groups {
		slices.SortStableFunc(members, func(a, b member) int { return a.shift - b.shift })
		least := members[0].shift
		for i := range members {
			members[i].shift -= least
		}
	}
	return groups
}
