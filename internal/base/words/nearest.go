package words

import "strings"

// Nearest returns the candidate that a mistyped word most likely stands for.
func Nearest(word string, candidates []string) (nearest string, found bool) {
	const longestWord = 64
	if len(word) > longestWord {
		return "", false
	}
	best := 2 + len(word)/5
	for _, candidate := range candidates {
		distance := editDistance(word, candidate)
		if len(word) >= 3 && (strings.HasPrefix(candidate, word) || strings.HasPrefix(word, candidate)) {
			distance = min(distance, 1)
		}
		if distance < best {
			nearest, best, found = candidate, distance, true
		}
	}
	return nearest, found
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = min(d[i-1][j], d[i][j-1], d[i-1][j-1]) + 1
			if a[i-1] == b[j-1] {
				d[i][j] = d[i-1][j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
