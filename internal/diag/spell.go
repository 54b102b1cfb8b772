package diag

import (
	"fmt"
	"strings"
)

// Names longer than this are no typos of each other, and comparing them is slow.
const longestSpelled = 80

// Closest returns the known name that name is most likely a typo of, or "".
func Closest(name string, known []string) string {
	typed := []rune(strings.ToLower(name))
	if len(typed) > longestSpelled {
		return ""
	}
	best, bestDistance := "", len(typed)/3+2
	for _, candidate := range known {
		if candidate == name || len(candidate) > 4*longestSpelled {
			continue
		}
		meant := []rune(strings.ToLower(candidate))
		if max(len(meant)-len(typed), len(typed)-len(meant)) > bestDistance {
			continue
		}
		distance := editDistance(typed, meant)
		if distance < max(len(typed), len(meant)) && (distance < bestDistance || distance == bestDistance && candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// DidYouMean returns "; did you mean `x`?" for the closest known name, or "".
func DidYouMean(name string, known []string) string {
	return Suggest(Closest(name, known))
}

// Suggest returns "; did you mean `x`?" for a name, or "" for none.
func Suggest(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean `%s`?", name)
}

// editDistance counts insertions, deletions, replacements and swaps of
// neighbours. a has at most longestSpelled runes.
func editDistance(a, b []rune) int {
	var rows [3][longestSpelled + 1]int16
	older, previous, row := &rows[0], &rows[1], &rows[2]
	for i := range len(a) + 1 {
		row[i] = int16(i)
	}
	for j := range b {
		older, previous, row = previous, row, older
		row[0] = int16(j + 1)
		for i := range a {
			replace := previous[i]
			if a[i] != b[j] {
				replace++
			}
			row[i+1] = min(replace, previous[i+1]+1, row[i]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[i+1] = min(row[i+1], older[i-1]+1)
			}
		}
	}
	return int(row[len(a)])
}
