package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Names longer than this are no typos of each other.
const longestSpelled = 64

// Closest returns the known name that name is most likely a typo of, or "".
func Closest(name string, known []string) string {
	typed := []rune(strings.ToLower(name))
	length := len(typed)
	if length == 0 || length > longestSpelled {
		return ""
	}
	best, bestDistance := "", length/3+2
	for _, candidate := range known {
		if candidate == name || len(candidate) > 4*longestSpelled {
			continue
		}
		meant := utf8.RuneCountInString(candidate)
		if max(meant-length, length-meant) > bestDistance {
			continue
		}
		distance := editDistance(typed, []rune(strings.ToLower(candidate)))
		if distance < max(length, meant) && (distance < bestDistance || distance == bestDistance && candidate < best) {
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

// editDistance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b. From "glod" to "gold" it is 1.
func editDistance(a, b []rune) int {
	// row[j] is the distance from a[:i] to b[:j]. above is the row for i-1, and twoAbove for i-2.
	row, above, twoAbove := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for i := range len(a) + 1 {
		row, above, twoAbove = twoAbove, row, above
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(above[j], row[j-1], twoAbove[j-2])
			default:
				row[j] = 1 + min(above[j], row[j-1], above[j-1])
			}
		}
	}
	return row[len(b)]
}
