package diag

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Names longer than this are no typos of each other. It is the bits of a word.
const longestSpelled = 64

// Closest returns the known name that name is most likely a typo of, or "".
func Closest(name string, known []string) string {
	typed := spell(name)
	length := len(typed.letters)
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
		distance := typed.distanceTo(candidate)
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

// spelling is a name in lower case, and a bit for each place of each ASCII letter in it.
type spelling struct {
	letters []rune
	ascii   [utf8.RuneSelf]uint64
}

func spell(name string) (s spelling) {
	s.letters = []rune(strings.ToLower(name))
	for i, letter := range s.letters {
		if letter < utf8.RuneSelf {
			s.ascii[letter] |= 1 << i
		}
	}
	return s
}

func (s *spelling) placesOf(letter rune) (places uint64) {
	if letter < utf8.RuneSelf {
		return s.ascii[letter]
	}
	for i, own := range s.letters {
		if own == letter {
			places |= 1 << i
		}
	}
	return places
}

// distanceTo counts insertions, deletions, replacements and swaps of neighbours.
// It is Hyyrö's method (2003), which keeps a whole column of the usual table as
// two sets of bits: where it rises from the cell above, and where it falls.
func (s *spelling) distanceTo(other string) int {
	distance, last := len(s.letters), uint(len(s.letters)-1)
	var rises, falls, level, matchedBefore uint64 = math.MaxUint64, 0, 0, 0
	for _, letter := range other {
		matched := s.placesOf(unicode.ToLower(letter))
		swapped := (matched &^ level) << 1 & matchedBefore
		level = ((matched&rises + rises) ^ rises) | matched | falls | swapped
		gained, lost := falls|^(level|rises), level&rises
		distance += int(gained>>last&1) - int(lost>>last&1)
		gained, lost = gained<<1|1, lost<<1
		rises, falls, matchedBefore = lost|^(level|gained), gained&level, matched
	}
	return distance
}
