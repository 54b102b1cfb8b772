package locale

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/po"
)

// Conflict is the code of a file in which git has left two versions.
const Conflict diag.Code = "conflict-marker"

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
		at := strings.Index("\n"+c.File.Text, "\n<<<<<<<")
		c.Errorf(source.SpanOf(at, at+len("<<<<<<<")), Conflict, "git left two versions in this file; run `replique strings`, which keeps the work of both")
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

// translate compiles a language. Each text comes from the first language of the chain
// (such as pt-BR, then pt) whose entry for it is up to date and has no errors.
func (l *Locale) translate(chain []string) (*program.Program, error) {
	targets := l.Targets()
	texts := make([]compile.Translated, 0, len(targets.lines))
	errors := slices.Clone(l.TemplateErrors)
	terms := map[string]value.Dict{}
	for _, tag := range chain {
		c := l.Open(tag)
		if d := c.unreadable; d != nil {
			return nil, &diag.Failure{Code: d.Code, Message: d.Message, File: d.File}
		}
		for e := range po.Scan(&c.Report) {
			to := targets.claim(e)
			if to == nil {
				continue
			}
			for _, pc := range to.PCs { // compiling changes a tree, so each needs its own
				text := targets.Parse(e, to)
				if text.IsBroken() {
					c.Adopt(e, text.Report.File, diag.Errors(text.Report.Diagnostics))
					break
				}
				to.done = true
				if to.IsName() {
					addTerm(terms, e.Context, to.name, &text)
				}
				if !to.IsName() || e.Context == SpeakerContext {
					texts = append(texts, compile.Translated{PC: pc, Speaker: to.name, ID: e.Context + to.name, Language: tag, Text: text.Text, Source: text.Report.File})
				}
			}
		}
		errors = append(errors, diag.Detach(c.Diagnostics)...)
	}
	p, err := l.compile(chain[0], texts, terms)
	if err == nil {
		p.Translation.Errors = errors
	}
	return p, err
}

// claim returns what an entry is to be shown for, if anything, and gives its variables today's names.
func (t *Targets) claim(e *po.Entry) *Target {
	if !IsCandidate(e) || e.IsFuzzy() {
		return nil
	}
	to := t.Of(e)
	if to == nil || to.done {
		return nil
	}
	change := t.Compare(e.Source, t.SpeakerOf(e, to), to)
	if change.IsStale() {
		return nil
	}
	e.Text = Rename(e.Text, change.Renamed)
	return to
}

// addTerm lets a term's entry go before that of a speaker with the same name.
func addTerm(terms map[string]value.Dict, context, name string, text *Parsed) {
	if forms, ok := text.forms(); ok && (context == TermContext || terms[name].Len() == 0) {
		terms[name] = forms
	}
}

func (l *Locale) compile(tag string, texts []compile.Translated, terms map[string]value.Dict) (*program.Program, error) {
	p, err := compile.Translate(l.Base, tag, texts)
	if err != nil {
		return nil, &diag.Failure{Code: "project-too-large", Message: err.Error(), File: fileName(tag)}
	}
	p.Translation.Terms = terms
	return p, nil
}
