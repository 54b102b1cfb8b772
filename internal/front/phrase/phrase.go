// Package phrase reads .phrases files. Links may cross files, so whether they
// lead anywhere is left to the checker.
package phrase

import (
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Parse returns a tree that has phrases and no nodes, and at most one diagnostic a line.
func Parse(src *source.File) (*tree.File, []diag.Diagnostic) {
	file, report := &tree.File{Source: src}, &source.Report{File: src}
	p := &parser{src: src, found: &source.Report{File: src}}
	p.conditions = rep.NewExprReader(p.found)
	for number := 1; number <= src.Lines(); number++ {
		pace.Tick()
		line := trimmed(src, src.LineSpan(number))
		if text := src.Slice(line); text == "" || strings.HasPrefix(text, "//") {
			continue
		}
		if phrase := p.line(report, line); phrase != nil {
			file.Phrases = append(file.Phrases, phrase)
		}
	}
	return file, report.Diagnostics
}

func (p *parser) line(report *source.Report, line tree.Span) *tree.Phrase {
	src := report.File
	colon := int32(strings.IndexByte(src.Slice(line), ':'))
	if colon < 0 {
		report.Errorf(line, "phrase-bad-line", "this line has no `:`; write each phrase on one line, as `key:text`, and start a comment with `//`")
		return nil
	}
	phrase := &tree.Phrase{Span: line, KeySpan: trimmed(src, tree.Span{Start: line.Start, End: line.Start + colon})}
	phrase.Key = src.Slice(phrase.KeySpan)
	if phrase.Key == "" || leadingKey(phrase.Key) != phrase.Key {
		report.Errorf(phrase.KeySpan, "phrase-bad-line", "what comes before the first `:` is the key, which is made of ASCII letters, digits and `_`")
		return nil
	}
	p.quotesEnd, p.fault, p.warnings = false, nil, nil
	phrase.Body = p.body(trimmed(src, tree.Span{Start: line.Start + colon + 1, End: line.End}))
	if p.fault != nil {
		report.Add(diag.Error, p.fault.at, p.fault.code, p.fault.message)
		phrase.Body, phrase.Faulty = nil, true
	} else if len(p.warnings) > 0 && len(report.Diagnostics) < source.MaxDiagnostics {
		report.Diagnostics = append(report.Diagnostics, p.warnings[0])
	}
	return phrase
}

func trimmed(src *source.File, span tree.Span) tree.Span {
	text := strings.TrimLeftFunc(src.Slice(span), unicode.IsSpace)
	start := int(span.End) - len(text)
	return source.SpanOf(start, start+len(strings.TrimRightFunc(text, unicode.IsSpace)))
}

// leadingKey returns the characters of a key that text starts with.
func leadingKey(text string) string {
	for at := range len(text) {
		if b := text[at]; b != '_' && (b < '0' || b > '9') && (b|0x20 < 'a' || b|0x20 > 'z') {
			return text[:at]
		}
	}
	return text
}
