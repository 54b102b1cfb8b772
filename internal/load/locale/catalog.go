package locale

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/po"
)

// catalog is the file of one translation.
type catalog struct {
	language string
	source.Report
	// unreadable is the one diagnostic of a file that could not be read.
	unreadable *diag.Diagnostic
}

// open decodes a translation's file. One that is missing, or is no text, has no entries.
func (l *Locale) open(tag string) (c *catalog, data []byte) {
	name, data, failure := l.read(fileName(tag))
	c = &catalog{language: tag, unreadable: failure}
	if c.File, c.Diagnostics = source.Decode(name, data); failure != nil {
		c.Diagnostics = []diag.Diagnostic{*failure}
	}
	if len(c.Diagnostics) > 0 {
		c.File = source.New(name, "")
	}
	return c, data
}

// target is what an entry translates: the speeches at some instructions, or a speaker's name.
type target struct {
	source  string
	pcs     []int32
	speaker string
	// done says that an entry has been taken for it.
	done bool
}

// targets finds what each entry of a translation is for.
type targets struct {
	base     *program.Program
	lines    map[string]*target
	speakers map[po.Key]*target
}

func (l *Locale) targets() *targets {
	lines := Lines(l.base)
	t := &targets{base: l.base, lines: make(map[string]*target, len(lines)), speakers: map[po.Key]*target{}}
	made, pcs := make([]target, len(lines)), make([]int32, len(lines))
	for i := range lines {
		pace.Tick()
		line := &lines[i]
		if shared := t.lines[line.ID]; shared != nil {
			shared.pcs = append(shared.pcs, line.PC)
			continue
		}
		pcs[i], made[i] = line.PC, target{source: line.Source, pcs: pcs[i : i+1 : i+1]}
		t.lines[line.ID] = &made[i]
	}
	for pin, former := range l.ids().former {
		t.lines[former] = t.lines[pin]
	}
	for _, speaker := range l.speakers() {
		t.addSpeaker(speaker)
	}
	return t
}

func (t *targets) addSpeaker(name string) {
	key := nameKey(name)
	t.speakers[key] = &target{source: key.Source, pcs: []int32{program.None}, speaker: name}
}

// of returns nil for an entry whose line is gone.
func (t *targets) of(e *po.Entry) *target {
	line := t.lines[e.Context]
	if e.Context != speakerContext || line != nil && line.source == e.Source {
		return line
	}
	if t.speakers[e.Key] == nil { // a line may compute any speaker
		t.addSpeaker(strings.Clone(e.Source))
	}
	return t.speakers[e.Key]
}

// isCandidate reports whether an entry holds a translation that has not been set aside.
func isCandidate(e *po.Entry) bool { return !e.Obsolete && !e.IsHeader() && e.IsTranslated() }

// richBytes start all that is more than plain words in a text.
const richBytes = `[<\`

// parsed is a msgstr, read as the text of a line.
type parsed struct {
	tree.Text
	// report has no file if the text is plain.
	report source.Report
}

func (p *parsed) isBroken() bool { return diag.Count(p.report.Diagnostics, diag.Error) > 0 }

func (t *targets) parse(e *po.Entry, to *target) (p parsed) {
	text, start := e.Text, 0
	if t.isTrimmed(to) {
		text = strings.TrimSpace(text)
		start = strings.Index(e.Text, text)
	}
	if p.Source = text; !strings.ContainsAny(text, richBytes) && e.Plural == "" {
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
	}
	if strings.Contains(text, "$_") {
		originals := compile.OriginalsOf(t.base, to.pcs[0])
		p.walk(func(element tree.Element) {
			if v, isVariable := element.(*tree.Var); isVariable {
				if _, isNumber, exists := originals.Number(v.Name); isNumber && !exists {
					report.Errorf(v.Span, po.CodeBroken, "the source text inserts no `$%s`; use the numbers that it has", v.Name)
				}
			}
		})
	}
	p.report = *report
	return p
}

// isTrimmed reports whether blanks at the ends of a translation are a slip. In a part of a longer line they count.
func (t *targets) isTrimmed(to *target) bool {
	if to.pcs[0] == program.None {
		return true
	}
	extra := t.base.TemplateAt(to.pcs[0]).Extra
	return !extra.Append && !extra.NoWait && strings.TrimSpace(to.source) == to.source
}

// walk visits every expression of the text.
func (p *parsed) walk(visit func(tree.Element)) {
	tree.WalkElement(&tree.Line{Speech: tree.Speech{Text: p.Text}}, func(element tree.Element) bool {
		visit(element)
		return true
	})
}

// adopt reports at its place in the catalog what was found in an entry's text.
func (c *catalog) adopt(e *po.Entry, text *source.File, found []diag.Diagnostic) {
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

// bytesOf returns the size of a text's first characters.
func bytesOf(text string, characters int) int {
	for at := range text {
		if characters--; characters < 0 {
			return at
		}
	}
	return len(text)
}

// translate compiles a language. Each text comes from the first of the chain that has it in good order.
func (l *Locale) translate(chain []string) (*program.Program, error) {
	targets := l.targets()
	texts := make([]compile.Translated, 0, len(targets.lines))
	errors := slices.Clone(l.templateErrors)
	for _, tag := range chain {
		c, _ := l.open(tag)
		if d := c.unreadable; d != nil {
			return nil, &diag.Failure{Code: d.Code, Message: d.Message, File: d.File}
		}
		for e := range po.Scan(&c.Report) {
			if !isCandidate(e) || e.IsFuzzy() {
				continue
			}
			to := targets.of(e)
			if to == nil || to.done || to.source != e.Source {
				continue
			}
			for _, pc := range to.pcs { // compiling uses up a tree
				text := targets.parse(e, to)
				if text.isBroken() {
					c.adopt(e, text.report.File, diag.Errors(text.report.Diagnostics))
					break
				}
				to.done = true
				texts = append(texts, compile.Translated{PC: pc, Speaker: to.speaker, ID: e.Context + to.speaker, Language: tag, Text: text.Text, Source: text.report.File})
			}
		}
		errors = append(errors, diag.Detach(c.Diagnostics)...)
	}
	p, err := compile.Translate(l.base, chain[0], texts)
	if err != nil {
		return nil, &diag.Failure{Code: "project-too-large", Message: err.Error(), File: fileName(chain[0])}
	}
	p.Translation.Errors = errors
	return p, nil
}

// partsOf returns the plain runs and the inserts of a text that has no errors.
func partsOf(text string) []tree.Part {
	if strings.ContainsAny(text, richBytes) {
		if rich := rep.ParseText(&source.Report{File: source.New("", text)}, source.SpanOf(0, len(text))).Rich; rich != nil {
			return rich.Parts
		}
	}
	return []tree.Part{{Plain: text}}
}
