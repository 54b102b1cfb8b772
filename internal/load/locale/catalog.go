package locale

import (
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/po"
)

// Catalog is the file of one translation.
type Catalog struct {
	Language string
	source.Report
	// unreadable is the one diagnostic of a file that could not be read.
	unreadable *diag.Diagnostic
}

// Open decodes a translation's file. One that is missing, or is no text, has no entries.
func (l *Locale) Open(tag string) (c *Catalog, data []byte) {
	name, data, failure := l.Read(fileName(tag))
	c = &Catalog{Language: tag, unreadable: failure}
	c.File, c.Diagnostics = source.Decode(name, data)
	if failure != nil {
		c.Diagnostics = []diag.Diagnostic{*failure}
	}
	if len(c.Diagnostics) > 0 {
		c.File = source.New(name, "")
	}
	return c, data
}

// Target is what an entry translates: the speeches at some instructions, or a speaker's name.
type Target struct {
	// Source is the text that a msgid must match, and PCs holds only [program.None] for a name.
	Source  string
	PCs     []int32
	speaker string
	// done says that an entry has been taken for it.
	done bool
}

// Targets finds what each entry of a translation is for.
type Targets struct {
	program  *program.Program
	lines    map[string]*Target
	speakers map[po.Key]*Target
}

// Targets returns what the entries of any translation can be for.
func (l *Locale) Targets() *Targets {
	lines := Lines(l.Base)
	t := &Targets{program: l.Base, lines: make(map[string]*Target, len(lines)), speakers: map[po.Key]*Target{}}
	made, pcs := make([]Target, len(lines)), make([]int32, len(lines))
	for i := range lines {
		pace.Tick()
		line := &lines[i]
		if shared := t.lines[line.ID]; shared != nil {
			shared.PCs = append(shared.PCs, line.PC)
			continue
		}
		pcs[i] = line.PC
		made[i] = Target{Source: line.Source, PCs: pcs[i : i+1 : i+1]}
		t.lines[line.ID] = &made[i]
	}
	for pin, former := range l.FormerIDs() {
		t.lines[former] = t.lines[pin]
	}
	for _, speaker := range l.Speakers() {
		t.addSpeaker(speaker)
	}
	return t
}

func (t *Targets) addSpeaker(name string) {
	key := NameKey(name)
	t.speakers[key] = &Target{Source: key.Source, PCs: []int32{program.None}, speaker: name}
}

// IDs returns those of the lines, in no order.
func (t *Targets) IDs() []string { return slices.Collect(maps.Keys(t.lines)) }

// Of returns what an entry translates, or nil if its line is gone.
func (t *Targets) Of(e *po.Entry) *Target {
	line := t.lines[e.Context]
	if e.Context != SpeakerContext || line != nil && line.Source == e.Source {
		return line
	}
	if t.speakers[e.Key] == nil { // a line may compute any speaker
		t.addSpeaker(strings.Clone(e.Source))
	}
	return t.speakers[e.Key]
}

// IsCandidate reports whether an entry holds a translation that has not been set aside.
func IsCandidate(e *po.Entry) bool { return !e.Obsolete && !e.IsHeader() && e.IsTranslated() }

// richBytes are those that can start an insert, a markup or an escape.
const richBytes = `[<\`

// Parsed is a msgstr, read as the text of a line.
type Parsed struct {
	tree.Text
	// Report has no file if the text is plain.
	Report source.Report
}

// IsBroken reports whether the text has errors.
func (p *Parsed) IsBroken() bool { return diag.Count(p.Report.Diagnostics, diag.Error) > 0 }

// Parse reads an entry's text as a translation of its target.
func (t *Targets) Parse(e *po.Entry, to *Target) (p Parsed) {
	text, start := e.Text, 0
	if t.IsTrimmed(to) {
		text = strings.TrimSpace(text)
		start = strings.Index(e.Text, text)
	}
	p.Source = text
	if !strings.ContainsAny(text, richBytes) && e.Plural == "" {
		return p
	}
	report := &source.Report{File: source.New("", e.Text)}
	switch {
	case e.Plural != "":
		report.Errorf(source.Span{}, po.CodeBroken, "gettext's plural forms are not used; write one `msgstr`, with `[plural($n, {one: \"…\", other: \"…\"})]` in it")
	case len(text) > source.MaxLineLength:
		report.Errorf(source.Span{}, po.CodeBroken, "the text is over the limit of %d KiB; shorten it", source.MaxLineLength>>10)
	default:
		p.Text = rep.ParseText(report, source.SpanOf(start, start+len(text)))
		p.Resolve(report.File, &schema.Schema{})
	}
	if strings.Contains(text, "$_") {
		originals := compile.OriginalsOf(t.program, to.PCs[0])
		p.Walk(func(element tree.Element) {
			if v, isVariable := element.(*tree.Var); isVariable {
				if _, isNumber, exists := originals.Number(v.Name); isNumber && !exists {
					report.Errorf(v.Span, po.CodeBroken, "the source text inserts no `$%s`; use the numbers that it has", v.Name)
				}
			}
		})
	}
	p.Report = *report
	return p
}

// Resolve resolves the text's names, as the only line of a file, and returns that file.
func (p *Parsed) Resolve(src *source.File, declared *schema.Schema) *tree.File {
	line := &tree.Line{Speech: tree.Speech{Text: p.Text}}
	file := &tree.File{Source: src, Nodes: []*tree.Node{{Body: []tree.Stmt{line}}}}
	resolve.File(file, declared) // it reports only gotos, which no text has
	return file
}

// IsTrimmed reports whether blanks at the ends of a translation are dropped as a typing mistake.
// They are kept where the text is a piece of a longer line, or its source has some too.
func (t *Targets) IsTrimmed(to *Target) bool {
	if to.PCs[0] == program.None {
		return true
	}
	extra := t.program.TemplateAt(to.PCs[0]).Extra
	return !extra.Append && !extra.NoWait && strings.TrimSpace(to.Source) == to.Source
}

// Walk visits every expression of the text.
func (p *Parsed) Walk(visit func(tree.Element)) {
	tree.WalkElement(&tree.Line{Speech: tree.Speech{Text: p.Text}}, func(element tree.Element) bool {
		visit(element)
		return true
	})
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
	for _, tag := range chain {
		c, _ := l.Open(tag)
		if d := c.unreadable; d != nil {
			return nil, &diag.Failure{Code: d.Code, Message: d.Message, File: d.File}
		}
		for e := range po.Scan(&c.Report) {
			if !IsCandidate(e) || e.IsFuzzy() {
				continue
			}
			to := targets.Of(e)
			if to == nil || to.done || to.Source != e.Source {
				continue
			}
			for _, pc := range to.PCs { // compiling changes a tree, so each needs its own
				text := targets.Parse(e, to)
				if text.IsBroken() {
					c.Adopt(e, text.Report.File, diag.Errors(text.Report.Diagnostics))
					break
				}
				to.done = true
				texts = append(texts, compile.Translated{PC: pc, Speaker: to.speaker, ID: e.Context + to.speaker, Language: tag, Text: text.Text, Source: text.Report.File})
			}
		}
		errors = append(errors, diag.Detach(c.Diagnostics)...)
	}
	p, err := compile.Translate(l.Base, chain[0], texts)
	if err != nil {
		return nil, &diag.Failure{Code: "project-too-large", Message: err.Error(), File: fileName(chain[0])}
	}
	p.Translation.Errors = errors
	return p, nil
}
