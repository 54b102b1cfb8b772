// Package texts works out what translators and actors need to know of a
// project: each line with its notes and its neighbours in play, who can speak
// it and in which variants, and the strings that lines insert.
package texts

import (
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/project"
)

// Texts is all that a project with no errors can show.
type Texts struct {
	// Lines is in written order, as [locale.Lines] is.
	Lines []Line
	// Speakers is sorted. It has the names that a computed speaker can take.
	Speakers []string
	// Terms gives, for each string that lines insert, a variable that holds it, or "". It has no speaker's name.
	Terms map[string]string
}

// Line is a line or a choice.
type Line struct {
	locale.Line
	// Notes holds the lines of its node's note, and then those of its own.
	Notes []string
	// Before and After index the texts of its node that can play next to it.
	Before, After []int
	// Actors lists who can speak it, where that is computed and the scripts tell.
	Actors []string
	// Continues says that it has the speaker of the line before it.
	Continues bool
}

// Of reads the scripts, and the program that they link to.
func Of(files *project.Project, linked *program.Program) *Texts {
	t := &Texts{Terms: map[string]string{}}
	for _, line := range locale.Lines(linked) {
		t.Lines = append(t.Lines, Line{Line: line})
	}
	flow, o := newFlow(files, linked), &order{lines: t.Lines}
	for _, file := range files.Files {
		for _, node := range file.Tree().Nodes {
			o.node = node
			o.block(node.Body, nil)
		}
	}
	speakers := slices.AppendSeq(slices.Clone(linked.Speakers), maps.Keys(files.Schema.Speakers))
	inserted := flow.search(t.Terms)
	for i, speech := range o.speeches {
		if rich := speech.Text.Rich; rich != nil {
			for _, part := range rich.Parts {
				if part.Fork == tree.NoFork {
					inserted.shown(part.Expr)
				}
			}
		}
		if speech.ComputedSpeaker != nil {
			t.Lines[i].Actors = actors(linked, t.Lines[i].PC, speech.ComputedSpeaker, flow)
			speakers = append(speakers, t.Lines[i].Actors...)
		}
	}
	for _, term := range files.Schema.Terms {
		inserted.found(term, "")
	}
	slices.Sort(speakers)
	t.Speakers = slices.DeleteFunc(slices.Compact(speakers), func(name string) bool { return name == "" })
	for _, speaker := range t.Speakers {
		delete(t.Terms, speaker)
	}
	return t
}

// Tags returns the tags of a line but its id, each as name:value.
func (l *Line) Tags(p *program.Program) (tags []string) {
	extra := p.TemplateAt(l.PC).Extra
	for name, value := range extra.Tags.All() {
		if isPin := value == extra.Pin && (name == "line" || name == "shadow"); name != "id" && !isPin {
			tags = append(tags, strings.TrimSuffix(name+":"+value, ":"))
		}
	}
	return tags
}

// CountWords leaves out markup, and counts every branch and every form of a select. Any other value is one word.
func CountWords(text tree.Text) int {
	if text.Rich == nil {
		return source.CountWords(text.Source)
	}
	var words strings.Builder
	for _, part := range text.Rich.Parts {
		words.WriteString(part.Plain)
		if part.Fork != tree.NoFork {
			words.WriteByte(' ')
		} else if part.Expr != nil {
			words.WriteString(wordsOf(part.Expr))
		}
	}
	return source.CountWords(words.String())
}

func wordsOf(e tree.Expr) string {
	if word, isWord := tree.Word(e); isWord {
		return word
	}
	if sum, isBinary := e.(*tree.Binary); isBinary && sum.Op == value.Add {
		return wordsOf(sum.Left) + wordsOf(sum.Right)
	}
	_, forms := compile.Chooser(e)
	if forms == nil {
		return "x"
	}
	var all []string
	for _, entry := range forms.Entries {
		all = append(all, wordsOf(entry.Value))
	}
	return strings.Join(all, " ")
}
