package rep

import "strings"

// reach is how far a search looks past the stretch that it was asked about.
const reach = 2048

// lookout finds a byte that most lines lack, with one search for many lines.
// There is none from clearFrom up to clearTo.
type lookout struct{ clearFrom, clearTo int }

// find returns the first b from at, or end.
func (l *lookout) find(text string, b byte, at, end int) int {
	if l.clearFrom <= at && end <= l.clearTo {
		return end
	}
	return l.search(text, b, at, end)
}

func (l *lookout) search(text string, b byte, at, end int) int {
	if at < l.clearFrom || at > l.clearTo {
		l.clearFrom, l.clearTo = at, at
	}
	ahead := text[l.clearTo:min(end+reach, len(text))]
	if i := strings.IndexByte(ahead, b); i >= 0 {
		ahead = ahead[:i]
	}
	l.clearTo += len(ahead)
	return min(l.clearTo, end)
}

// lookouts watches for the bytes that make a line more than plain words.
type lookouts struct{ slash, hash, bracket, angle, backslash lookout }

// findRich returns the first [richByte], or end.
func (s *scanner) findRich(at, end int) int {
	end = s.bracket.find(s.text, '[', at, end)
	end = s.angle.find(s.text, '<', at, end)
	end = s.hash.find(s.text, '#', at, end)
	return s.backslash.find(s.text, '\\', at, end)
}
