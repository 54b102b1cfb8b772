package locale

import (
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/po"
)

// Target is what an entry translates: the speeches at some instructions, a speaker's name, or a term.
type Target struct {
	// Source is the text that a msgid must match, and PCs holds only [program.None] for a name.
	Source string
	PCs    []int32
	// Speaker is that of a line, and name the string that a name or a term is in the scripts.
	Speaker, name string
	// done says that an entry has been taken for it.
	done bool
}

// IsName reports whether it is a speaker's name or a term.
func (to *Target) IsName() bool { return to.PCs[0] == program.None }

// Targets finds what each entry of a translation is for.
type Targets struct {
	locale  *Locale
	program *program.Program
	lines   map[string]*Target
	names   map[po.Key]*Target
	// inserted holds the variables that any text reads, once that has been asked.
	inserted map[string]bool
}

// Targets returns what the entries of any translation can be for.
func (l *Locale) Targets() *Targets {
	lines := Lines(l.Base)
	t := &Targets{locale: l, program: l.Base, lines: make(map[string]*Target, len(lines)), names: map[po.Key]*Target{}}
	made, pcs := make([]Target, len(lines)), make([]int32, len(lines))
	for i := range lines {
		pace.Tick()
		line := &lines[i]
		if shared := t.lines[line.ID]; shared != nil {
			shared.PCs = append(shared.PCs, line.PC)
			continue
		}
		pcs[i] = line.PC
		made[i] = Target{Source: line.Source, Speaker: line.Speaker, PCs: pcs[i : i+1 : i+1]}
		t.lines[line.ID] = &made[i]
	}
	for pin, former := range l.FormerIDs() {
		t.lines[former] = t.lines[pin]
	}
	return t
}

// name makes a target for any name, since the game may give a line any speaker and any string.
func (t *Targets) name(key po.Key) *Target {
	if t.names[key] == nil {
		name, isConstant := constantText(ParseSource(key.Source))
		if !isConstant {
			name = key.Source
		}
		t.names[key] = &Target{Source: key.Source, PCs: []int32{program.None}, name: strings.Clone(name)}
	}
	return t.names[key]
}

// IDs returns those of the lines, in no order.
func (t *Targets) IDs() []string { return slices.Collect(maps.Keys(t.lines)) }

// Of returns what an entry translates, or nil if its line is gone.
func (t *Targets) Of(e *po.Entry) *Target {
	line := t.lines[e.Context]
	if !IsNameContext(e.Context) || line != nil && line.Source == e.Source { // a line may be pinned as `speaker`
		return line
	}
	return t.name(e.Key)
}

// IsCandidate reports whether an entry holds a translation that has not been set aside.
func IsCandidate(e *po.Entry) bool { return !e.Obsolete && !e.IsHeader() && e.IsTranslated() }

// richBytes are those that can start an insert, a markup or an escape.
const richBytes = `[<\`

// Parsed is a msgstr, read as the text of a line.
type Parsed struct {
	tree.Text
	// Forms is set for a name or a term that is written as a dict. Text is then its usual form.
	Forms value.Dict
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
	hasForms := to.IsName() && formsStart.MatchString(text)
	if !strings.ContainsAny(text, richBytes) && e.Plural == "" && !hasForms {
		return p
	}
	report := &source.Report{File: source.New("", e.Text)}
	switch {
	case e.Plural != "":
		report.Errorf(source.Span{}, po.CodeBroken, "gettext's plural forms are not used; write one `msgstr`, with `[plural($n, {one: \"…\", other: \"…\"})]` in it")
	case len(text) > source.MaxLineLength:
		report.Errorf(source.Span{}, po.CodeBroken, "the text is over the limit of %d KiB; shorten it", source.MaxLineLength>>10)
	case hasForms:
		p.readForms(report, source.SpanOf(start, start+len(text)))
	default:
		p.Text = rep.ParseText(report, source.SpanOf(start, start+len(text)))
		p.Resolve(report.File, &schema.Schema{})
	}
	if _, isConstant := constantText(p.Text); to.IsName() && e.Context == TermContext && !isConstant {
		report.Errorf(source.Span{}, po.CodeBroken, "a term holds no `[…]`; give it forms, as in `{text: \"clé\", plural: \"clés\"}`, and choose among them in the line")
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

// ParseSource reads and resolves a msgid. One with errors counts as plain.
func ParseSource(text string) tree.Text {
	if !strings.ContainsAny(text, richBytes) || len(text) > source.MaxLineLength {
		return tree.Text{Source: text}
	}
	p := Parsed{Report: source.Report{File: source.New("", text)}}
	p.Text = rep.ParseText(&p.Report, source.SpanOf(0, len(text)))
	if p.IsBroken() {
		return tree.Text{Source: text}
	}
	p.Resolve(p.Report.File, &schema.Schema{})
	return p.Text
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
	if to.IsName() {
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
