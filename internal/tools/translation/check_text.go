package translation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
)

// boxMarkup lists the names that the dialogue box knows.
var boxMarkup = []string{"b", "i", "u", "s", "color", "size", "wave", "shake", "speed", "pause", "br", "ruby", "link", "image"}

func markupOf(text tree.Text) []tree.Markup {
	if text.Rich == nil {
		return nil
	}
	return text.Rich.Markup
}

func (c *checker) markup(text *locale.Parsed, original tree.Text) {
	known := slices.Clone(boxMarkup)
	for _, mark := range markupOf(original) {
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
func (c *checker) droppedValues(e *po.Entry, text *locale.Parsed, original tree.Text, to *locale.Target) {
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
