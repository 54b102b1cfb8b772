package layout

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"
)

// segment finds the graphemes and the places where a row may end.
func (s *Shaper) segment() {
	s.readRunes()
	s.segmenter.Init(s.runes)
	s.findClusters()
	s.findBreaks()
	for i, r := range s.runes {
		switch {
		case r == '\t':
			s.runes[i] = ' '
		case unicode.IsControl(r), r == '\u2028', r == '\u2029':
			s.runes[i] = invisible
		}
	}
}

// readRunes decodes the text, less the marks that are too many for one character.
func (s *Shaper) readRunes() {
	shown := s.block.Text.Shown
	runes, offsets := slices.Grow(s.runes[:0], len(shown)), slices.Grow(s.offsets[:0], len(shown))
	marks := 0
	for at, r := range shown {
		marks++
		if !s.letter(r).isMark {
			marks = 0
		}
		if marks <= mostMarks {
			runes, offsets = append(runes, r), append(offsets, at)
		}
	}
	s.runes, s.offsets = runes, offsets
}

func (s *Shaper) findClusters() {
	most, runs := len(s.runes), s.block.Text.Runs
	items, clusters, clusterOf := slices.Grow(s.items[:0], most)[:most], slices.Grow(s.block.Clusters, most)[:most], slices.Grow(s.clusterOf[:0], most)[:most]
	clear(items)
	clear(clusters)
	count, run := 0, 0
	for graphemes := s.segmenter.GraphemeIterator(); graphemes.Next(); count++ {
		grapheme, it, cluster := graphemes.Grapheme(), &items[count], &clusters[count]
		it.first, it.end = grapheme.Offset, grapheme.Offset+len(grapheme.Text)
		for i := it.first; i < it.end; i++ {
			clusterOf[i] = count
		}
		for runs[run].End <= s.offsets[it.first] {
			run++
		}
		it.size = s.params.Size * runs[run].Size
		cluster.Start, cluster.Run, cluster.Blank = s.offsets[it.first], run, isBlank(grapheme.Text)
	}
	s.items, s.block.Clusters, s.clusterOf = items[:count], clusters[:count], clusterOf
}

func (s *Shaper) findBreaks() {
	for lines := s.segmenter.LineIterator(); lines.Next(); {
		line := lines.Line()
		if next := line.Offset + len(line.Text); next < len(s.runes) {
			if it := &s.items[s.clusterOf[next]]; it.first == next {
				it.mustBreak = line.IsMandatoryBreak
				it.mayBreak = it.mustBreak || !insideKoreanWord(s.runes[next-1], s.runes[next])
			}
		}
	}
}

// insideKoreanWord reports whether two characters must stay on one row. Unicode lets
// a row end between any two syllables, but Korean is written, and broken, in words.
func insideKoreanWord(before, after rune) bool {
	const zeroWidthSpace = '\u200B'
	if !unicode.Is(unicode.Hangul, before) && !unicode.Is(unicode.Hangul, after) {
		return false
	}
	return !unicode.IsSpace(before) && before != zeroWidthSpace && before != '…' && !unicode.Is(unicode.Pd, before)
}

// isBlank reports whether a grapheme is white space alone.
func isBlank(grapheme []rune) bool {
	return !slices.ContainsFunc(grapheme, func(r rune) bool { return !unicode.IsSpace(r) })
}

// resolveScripts gives punctuation and digits the script of the letters before them, or else after.
func (s *Shaper) resolveScripts() {
	current := language.Common
	for i := range s.items {
		if script := s.letter(s.runes[s.items[i].first]).script; script.Strong() && script != language.Unknown {
			if current == language.Common {
				for j := range i {
					s.items[j].script = script
				}
			}
			current = script
		}
		s.items[i].script = current
	}
}
