package locale

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/load/po"
)

// Catalog is the file of one translation, or story.pot. Of one with conflicts, it is the first version.
type Catalog struct {
	source.Report
	// Data is the file as it is stored.
	Data []byte
	// theirs is the second version, if there is one.
	theirs *source.File
	// unreadable is the one diagnostic of a file that could not be read.
	unreadable *diag.Diagnostic
}

// Open decodes a translation's file. One that is missing, or is no text, has no entries.
func (l *Locale) Open(tag string) *Catalog { return l.open(fileName(tag)) }

func (l *Locale) open(name string) *Catalog {
	c := &Catalog{}
	name, c.Data, c.unreadable = l.Read(name)
	c.File, c.Diagnostics = source.Decode(name, c.Data)
	if c.unreadable != nil {
		c.Diagnostics = []diag.Diagnostic{*c.unreadable}
	}
	if len(c.Diagnostics) > 0 {
		c.File = source.New(name, "")
	}
	if sides := c.File.Sides(); len(sides) > 1 {
		marker, _ := c.File.FirstConflict()
		c.Errorf(marker, source.CodeConflict, "git left two versions in this file; run `replique strings`, which keeps the work of both")
		c.File, c.theirs = sides[0], sides[1]
	}
	return c
}

// Sides returns the catalog's report and, if the file has conflicts, one for its second version.
func (c *Catalog) Sides() []*source.Report {
	if c.theirs == nil {
		return []*source.Report{&c.Report}
	}
	return []*source.Report{&c.Report, {File: c.theirs}}
}

// Adopt reports at its place in the catalog what was found in an entry's text.
func (c *Catalog) Adopt(e *po.Entry, text *source.File, found []diag.Diagnostic) {
	for _, d := range found {
		start := int(text.LineSpan(d.Line).Start)
		start += bytesOf(text.Text[start:], d.Column-1)
		at := source.Span{Start: e.Locate(c.File, start), End: e.Locate(c.File, start+bytesOf(text.Text[start:], d.Length))}
		if d.Severity == diag.Error {
			c.Errorf(at, po.CodeBroken, "%s", d.Message)
			return // one is enough to leave the entry out
		}
		c.Add(d.Severity, at, d.Code, d.Message)
	}
}

// bytesOf returns how many bytes the first characters of a text take.
func bytesOf(text string, characters int) int {
	for at := range text {
		if characters == 0 {
			return at
		}
		characters--
	}
	return len(text)
}
