package project

import (
	"cmp"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/syntax"
)

// maxMarks holds the load of one script to under a gigabyte. Its size alone does
// not: a line of one letter takes two bytes on disk, and hundreds as a tree.
const maxMarks = 1_500_000

// A line costs the tools more than a mark does. Words can be operands, but most are prose, which costs next to nothing.
const (
	marksPerLine = 2
	wordsPerMark = 4
)

// CheckDensity refuses a script with too many lines and punctuation marks, before it is parsed.
func CheckDensity(src *source.File) []diag.Diagnostic {
	limit := cmp.Or(syntax.Of(src.Path).MaxMarks, maxMarks)
	if len(src.Text)*marksPerLine <= limit {
		return nil
	}
	marks, words := 0, 0
	for i := 1; i < len(src.Text); i++ {
		switch c := src.Text[i]; {
		case c == '\n':
			marks += marksPerLine
		case isPunctuation(c):
			marks++
		case (c == ' ' || c == '\t') && src.Text[i-1] > ' ':
			words++
		}
	}
	report := source.Report{File: src}
	if marks+words/wordsPerMark > limit {
		report.Errorf(source.Span{}, "file-too-large", "the script is over the limit of %d punctuation marks, where a line counts as two; split it", limit)
	}
	return report.Diagnostics
}

func isPunctuation(c byte) bool {
	return '!' <= c && c <= '/' || ':' <= c && c <= '@' || '[' <= c && c <= '`' || '{' <= c && c <= '~'
}
