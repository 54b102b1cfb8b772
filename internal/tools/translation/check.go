package translation

import (
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
)

const codeStale diag.Code = "stale-translation"

// Check returns what is wrong with story.pot and with each translation in use.
func Check(project *program.Program) []diag.Diagnostic {
	l := locale.Of(project)
	tags := inUse(l)
	found := slices.Concat(l.TemplateErrors, unusedFiles(l, tags))
	if len(tags) == 0 {
		return found
	}
	targets := l.Targets()
	for _, tag := range tags {
		c := &checker{Locale: l, Catalog: l.Open(tag), language: tag, targets: targets, seen: map[po.Key]source.Span{}, forms: map[string][]string{
			"plural": lang.Of(tag).NeededCardinals(), "ordinal": lang.Of(tag).NeededOrdinals(),
		}}
		c.complete = !slices.ContainsFunc(l.Base.Files, func(file program.File) bool { return len(file.Errors) > 0 })
		for e := range po.Scan(&c.Report) {
			if locale.IsCandidate(e) {
				c.entry(e)
			}
		}
		found = append(found, c.Diagnostics...)
	}
	return found
}

func unusedFiles(l *locale.Locale, tags []string) (found []diag.Diagnostic) {
	for _, name := range l.TranslationFiles() {
		language := locale.LanguageOf(name)
		if slices.ContainsFunc(tags, func(tag string) bool { return lang.SameName(tag, language) }) {
			continue
		}
		report := source.Report{File: source.New(name, "")}
		report.Warnf(source.Span{}, "unused-translation", "no language of the project takes its texts from this file; list `%s` under `translations` in %s, or rename the file%s",
			language, schema.FileName, diag.DidYouMean(language, l.Schema.Translations))
		found = append(found, report.Diagnostics...)
	}
	return found
}

type checker struct {
	*locale.Locale
	*locale.Catalog
	language string
	targets  *locale.Targets
	// complete says that every script has compiled, so that all lines are known.
	complete bool
	seen     map[po.Key]source.Span
	// forms gives those that the language needs, for each function that takes them.
	forms map[string][]string
	// termForms holds the keys that any of its terms has, once that has been asked.
	termForms map[string]bool
	// spelled counts the names for which the closest has been sought, which is slow.
	spelled int
}

func (c *checker) entry(e *po.Entry) {
	if first, twice := c.seen[e.Key]; twice {
		d := c.Errorf(e.SourceAt, po.CodeBroken, "the file translates this twice; remove one, or run `replique strings` to keep one as a comment")
		d.Related = []diag.Note{{Place: c.File.Place(first), Message: "the other one is here"}}
		return
	}
	c.seen[e.Key] = e.SourceAt
	switch to := c.targets.Of(e); {
	case to == nil && !c.complete:
	case e.Context == "":
		c.Warnf(e.SourceAt, codeStale, "this has no `msgctxt`, which is the id of its line, so it is never shown; start from the entry that `replique strings` writes")
	case to == nil:
		c.Warnf(e.SourceAt, codeStale, "no line has the id `%s` now; run `replique strings` to set this aside%s", e.Context, c.didYouMean(e.Context, c.targets.IDs))
	default:
		c.current(e, to)
	}
}

// current checks an entry whose line is still there.
func (c *checker) current(e *po.Entry, to *locale.Target) {
	switch change := c.targets.Compare(e.Source, c.targets.SpeakerOf(e, to), to); {
	case change.Reworded:
		c.Warnf(e.SourceAt, codeStale, "the line now reads `%s`, so this is not shown; run `replique strings`, then review it", locale.OneLine(to.Source))
	case change.Recast:
		c.Warnf(e.SourceAt, codeStale, "the line has another speaker now, so this is not shown; run `replique strings`, then review it")
	case e.IsFuzzy():
		c.Warnf(e.SourceAt, codeStale, "this is marked `fuzzy`, so it is not shown; review it, and remove the mark")
	default:
		e.Text = locale.Rename(e.Text, change.Renamed)
		c.text(e, to)
	}
}

func (c *checker) didYouMean(name string, known func() []string) string {
	const most = 10
	c.spelled++
	if c.spelled > most {
		return ""
	}
	return diag.DidYouMean(name, known())
}

func (c *checker) text(e *po.Entry, to *locale.Target) {
	text := c.targets.Parse(e, to)
	report := &text.Report
	if text.IsBroken() {
		c.Adopt(e, report.File, diag.Errors(report.Diagnostics))
		return
	}
	original := locale.ParseSource(to.Source)
	if !to.IsName() {
		c.droppedValues(e, &text, original, to)
	}
	if text.Rich == nil {
		return
	}
	c.markup(&text, original)
	enums := map[string][]string{} // those that the text reads, unless a local of the line's node hides them
	text.Walk(func(element tree.Element) {
		switch element := element.(type) {
		case *tree.Call:
			c.pluralForms(report, element)
			c.termForm(report, element)
		case *tree.Var:
			c.variable(report, element, to)
			if words := c.Schema.Enums[element.Name]; words != nil && c.Base.LocalAt(to.PCs[0], element.Name) == program.None {
				enums[element.Name] = words
			}
		case *tree.Literal:
			bracketInString(report, element)
		}
	})
	declared := &schema.Schema{Functions: c.Schema.Functions, Features: c.Schema.Features, Enums: enums}
	_, names := check.File(text.Resolve(report.File, declared), declared)
	for i := range names {
		if names[i].Code == "not-in-enum" { // the entry is shown all the same
			names[i].Severity = diag.Warning
		}
	}
	// Its other errors are about nodes, which a text alone does not have.
	names = slices.DeleteFunc(names, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	c.Adopt(e, report.File, append(report.Diagnostics, names...))
}

// variable finds the commonest slip of all: a variable's name that was translated too.
func (c *checker) variable(report *source.Report, v *tree.Var, to *locale.Target) {
	if _, known := c.Base.Slots[v.Name]; known || c.Schema.Variables == nil || !c.complete || c.Base.LocalAt(to.PCs[0], v.Name) != program.None {
		return
	}
	if _, isNumber, _ := compile.OriginalsOf(c.Base, to.PCs[0]).Number(v.Name); !isNumber {
		report.Warnf(v.Span, "never-assigned", "no script has `$%s`, and %s does not declare it; a variable's name is not translated%s",
			v.Name, schema.FileName, c.didYouMean(v.Name, func() []string { return slices.Collect(maps.Keys(c.Base.Slots)) }))
	}
}

func (c *checker) pluralForms(report *source.Report, call *tree.Call) {
	if _, isTheGames := c.Schema.Functions[call.Name]; isTheGames || len(call.Args) != 2 {
		return
	}
	dict, isWrittenOut := call.Args[1].(*tree.Dict)
	if !isWrittenOut {
		return
	}
	missing := slices.DeleteFunc(slices.Clone(c.forms[call.Name]), func(form string) bool {
		return slices.ContainsFunc(dict.Entries, func(entry tree.Entry) bool { return entry.Key.Name == form })
	})
	if len(missing) > 0 {
		report.Warnf(call.NameSpan, "missing-plural-form", "in `%s`, `%s` has the forms %s; add %s",
			c.language, call.Name, strings.Join(c.forms[call.Name], ", "), strings.Join(missing, ", "))
	}
}

// termForm finds a misspelt form, which would quietly give the term's usual text.
// A form that is like none of the terms' may only be one that no term needs yet.
func (c *checker) termForm(report *source.Report, call *tree.Call) {
	if _, isTheGames := c.Schema.Functions[call.Name]; isTheGames || call.Name != "term" || len(call.Args) != 2 {
		return
	}
	form, isWrittenOut := tree.Word(call.Args[1])
	if !isWrittenOut || c.knownTermForms()[form] {
		return
	}
	if closest := diag.Closest(form, slices.Sorted(maps.Keys(c.termForms))); closest != "" {
		report.Warnf(call.Args[1].Where(), "unknown-key", "no term has the form `%s`, so this gives the usual text%s", form, diag.Suggest(closest))
	}
}

func (c *checker) knownTermForms() map[string]bool {
	if c.termForms != nil {
		return c.termForms
	}
	c.termForms = map[string]bool{}
	if p, err := c.Translate(c.language); err == nil && p.Translation != nil { // the catalog tells of a file that cannot be read
		for _, forms := range p.Translation.Terms {
			for form := range forms.All() {
				c.termForms[form] = true
			}
		}
	}
	return c.termForms
}
