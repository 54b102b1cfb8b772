package project

import (
	"cmp"
	"strings"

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
	words := 0
	unread := len(src.Text) + src.Lines()*(marksPerLine-1) // the most marks that it can hold
	for line := range strings.Lines(src.Text) {
		if words/wordsPerMark+unread <= limit {
			return nil
		}
		unread -= len(line) + marksPerLine - 1
		for _, c := range []byte(strings.TrimLeft(line[source.Spaces(line):], "\t")) {
			words += int(inWords[c])
		}
	}
	report := source.Report{File: src}
	if words/wordsPerMark > limit {
		report.Errorf(source.Span{}, "file-too-large", "the script is over the limit of %d punctuation marks, where a line counts as two; split it", limit)
	}
	return report.Diagnostics
}

// inWords gives what each byte costs, as a number of words. A blank stands for the word before it.
var inWords = func() (costs [256]uint8) {
	for _, mark := range "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~" {
		costs[mark] = wordsPerMark
	}
	costs['\n'] = marksPerLine * wordsPerMark
	costs[' '], costs['\t'] = 1, 1
	return costs
}()
