package translation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/gettext"
)

// boxMarkup lists the names that the dialogue box knows.
var boxMarkup = []string{"b", "i", "u", "s", "color", "size", "wave", "shake", "speed", "pause", "br", "ruby", "link", "image"}

// parse reads a text that has no errors.
func parse(text string) locale.Parsed {
	parsed := locale.Parsed{Text: tree.Text{Source: text}}
	if strings.ContainsAny(text, `[<\`) {
		parsed.Report.File = source.New("", text)
		parsed.Text = rep.ParseText(&parsed.Report, source.SpanOf(0, len(text)))
		if !parsed.IsBroken() {
			parsed.Resolve(parsed.Report.File, &schema.Schema{})
		}
	}
	return parsed
}

func markupOf(text tree.Text) []tree.Markup {
	if text.Rich == nil {
		return nil
	}
	return text.Rich.Markup
}

func (c *checker) markup(text, original *locale.Parsed) {
	known := slices.Clone(boxMarkup)
	for _, mark := range markupOf(original.Text) {
		known = append(known, mark.Name)
	}
	for _, mark := range markupOf(text.Text) {
		if !slices.Contains(known, mark.Name) {
			text.Report.Warnf(mark.Span, "translation-markup", "neither the source line nor the box has `<%s>`; a markup's name is not translated%s",
				mark.Name, diag.DidYouMean(mark.Name, known))
		}
	}
}

func bracketInString(report *source.Report, literal *tree.Literal) {
	if word, _ := tree.Word(literal); strings.Contains(word, "[$") {
		report.Warnf(literal.Span, "bracket-in-string", "inside quotes, `[$…]` prints as it is; choose the words with `[if …]…[else]…[/if]`")
	}
}

// droppedValues warns of the variables that the source inserts, and that the translation reads nowhere.
func (c *checker) droppedValues(e *po.Entry, text, original *locale.Parsed, to *locale.Target) {
	if original.Rich == nil {
		return
	}
	read := map[string]bool{}
	text.Walk(func(element tree.Element) {
		if v, isVariable := element.(*tree.Var); isVariable {
			read[v.Name] = true
		}
	})
	template := c.Base.TemplateAt(to.PCs[0])
	inserts := c.Base.InsertsOf(&template)[template.Extra.FirstOfText():]
	parts := slices.DeleteFunc(slices.Clone(original.Rich.Parts), func(part tree.Part) bool { return part.Expr == nil })
	// A translation may name a value by its number, and a numbered one by its variable.
	for i := range inserts {
		if inserts[i].Numbered && slices.ContainsFunc(namesIn(c.Base, &inserts[i]), func(name string) bool { return read[name] }) {
			read["_"+strconv.Itoa(i+1)] = true
		}
	}
	for i, part := range parts {
		if part.Fork != tree.NoFork || i < len(inserts) && !inserts[i].Numbered && read["_"+strconv.Itoa(i+1)] {
			continue
		}
		for _, name := range shownVariables(part.Expr) {
			if !read[name] {
				read[name] = true
				c.Warnf(e.TextAt, "translation-drops-value", "the source shows `$%s`, and this does not; write `[$%[1]s]`, with these very brackets", name)
			}
		}
	}
}

// shownVariables leaves out those that only choose among words, which another language may not need.
func shownVariables(e tree.Expr) (names []string) {
	tree.WalkElement(e, func(element tree.Element) bool {
		if v, isVariable := element.(*tree.Var); isVariable {
			names = append(names, v.Name)
		}
		inner, _ := element.(tree.Expr)
		_, forms := compile.Chooser(inner)
		if forms != nil {
			names = append(names, shownVariables(forms)...)
		}
		return forms == nil
	})
	return names
}

// CheckKeys returns the keys that translations read and a declared dict lacks.
// It needs the scripts, since they may add keys.
func CheckKeys(files *project.Project, linked *program.Program) (found []diag.Diagnostic) {
	l := locale.Of(linked)
	tags := inUse(l)
	if len(tags) == 0 {
		return nil
	}
	targets := l.Targets()
	for _, tag := range tags {
		c := l.Open(tag)
		var entries []*po.Entry
		var sources []*source.File
		var facts []*check.Facts
		for _, e := range gettext.Read(&c.Report) {
			to := targets.Of(e)
			if to == nil || !locale.IsCandidate(e) || e.IsFuzzy() || !strings.Contains(e.Text, "$") {
				continue
			}
			if text := targets.Parse(e, to); text.Rich != nil && !text.IsBroken() {
				own, _ := check.File(text.Resolve(text.Report.File, l.Schema), l.Schema)
				entries, sources, facts = append(entries, e), append(sources, text.Report.File), append(facts, own)
			}
		}
		c.Diagnostics = nil // Check has told of them
		for i, list := range files.CheckBeside(facts) {
			c.Adopt(entries[i], sources[i], slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return d.Code != "unknown-key" }))
		}
		found = append(found, c.Diagnostics...)
	}
	return found
}
