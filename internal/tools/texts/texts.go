// Package texts works out what translators and actors need to know of a
// project: each line with its notes and its neighbours in play, who can speak
// it and in which variants, and the strings that lines insert.
package texts

import (
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/project"
)

// Texts is all that a project can show. Scripts with errors are left out.
type Texts struct {
	// Lines is in written order, as [locale.Lines] is.
	Lines []Line
	// Speakers is sorted. It has the names that a computed speaker can take.
	Speakers []string
	// Terms gives, for each string that lines insert, a variable that holds it, or "". It has no speaker's name.
	Terms map[string]string

	flow *flow
	// speeches holds that of each line.
	speeches []*tree.Speech
}

// Line is a line or a choice.
type Line struct {
	locale.Line
	// Notes holds the lines of its node's note, and then those of its own.
	Notes []string
	// Before and After index the texts of its node that can play next to it.
	Before, After []int
	// Heads indexes the lines that can be on the stage when a choice is offered, or when a line appends to them.
	Heads []int
	// Actors lists who can speak it, where that varies and the scripts tell.
	Actors []string
}

// Of reads the scripts, and the program that they link to.
func Of(files *project.Project, linked *program.Program) *Texts {
	t := &Texts{Terms: map[string]string{}}
	for _, line := range locale.Lines(linked) {
		t.Lines = append(t.Lines, Line{Line: line})
	}
	flow, o := newFlow(files, linked), &order{lines: t.Lines}
	for _, file := range playable(files) {
		for _, node := range file.Tree().Nodes {
			o.node = node
			o.block(node.Body, nil)
		}
	}
	t.flow, t.speeches = flow, o.speeches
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
		} else if linked.TemplateAt(t.Lines[i].PC).Extra.Continues {
			t.Lines[i].Actors = t.inheritedActors(i)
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

func playable(files *project.Project) []*project.File {
	return slices.DeleteFunc(slices.Clone(files.Files), (*project.File).Broken)
}

// inheritedActors returns who can speak a line that goes on with :>, unless that is always the speaker written above it.
func (t *Texts) inheritedActors(index int) (names []string) {
	for _, i := range t.Lines[index].Heads {
		if head := &t.Lines[i]; len(head.Actors) > 0 {
			names = append(names, head.Actors...)
		} else {
			names = append(names, head.Speaker)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if slices.Equal(names, []string{t.Lines[index].Speaker}) {
		return nil
	}
	return names
}

// Inserted returns, for each value and condition in the text of a line, the strings that the scripts can make it show.
func (t *Texts) Inserted(index int) (inserted [][]string) {
	rich := t.speeches[index].Text.Rich
	if rich == nil {
		return nil
	}
	for _, part := range rich.Parts {
		if part.Expr == nil {
			continue
		}
		found := map[string]string{}
		if part.Fork == tree.NoFork {
			t.flow.search(found).shown(part.Expr)
		}
		inserted = append(inserted, slices.Collect(maps.Keys(found)))
	}
	return inserted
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
