package report

import (
	"strings"

	"github.com/ebreplique/replique/internal/front/tree"
)

// row is a line of a script, or a whole table, code block or front matter.
type row struct {
	Line      int       `json:"line"`
	Runs      []run     `json:"runs,omitempty"`
	Aid       *aid      `json:"aid,omitempty"`
	Unreached bool      `json:"unreached,omitempty"`
	Says      []*speech `json:"says,omitempty"`
	// Continues is set for the later rows of a wrapped speech, to the line of its first.
	Continues int `json:"continues,omitempty"`
	// Sets and Reads name variables.
	Sets  []string `json:"sets,omitempty"`
	Reads []string `json:"reads,omitempty"`
	Route *route   `json:"route,omitempty"`
}

// run is a stretch of a line in one colour. A jump and a variable are links, to the node To and to Variable.
type run struct {
	Text     string `json:"text"`
	Ink      string `json:"ink"`
	To       *int   `json:"to,omitempty"`
	Variable string `json:"variable,omitempty"`
}

type aid struct {
	// Caption is "front matter", or a code block's language.
	Caption string     `json:"caption"`
	Text    string     `json:"text"`
	Rows    [][]string `json:"rows,omitempty"`
}

// ink is a class of syntax highlighting. The style sheet gives each a colour.
type ink uint8

const (
	inkQuiet ink = iota
	inkHeading
	inkWords
	inkChoice
	inkSpeaker
	inkTag
	inkLogic
	inkCommand
	inkJump
	inkVariable
)

var inkNames = [...]string{"quiet", "heading", "words", "choice", "speaker", "tag", "logic", "command", "jump", "variable"}

// painting holds the ink of each byte of a file.
type painting []ink

func (p painting) fill(span tree.Span, with ink) {
	for at := span.Start; at < span.End; at++ {
		p[at] = with
	}
}

// list gives each node its lines of the file.
func (f *file) list() {
	inks, aids := f.paint(), f.tree.Aids
	variables := f.paintVariables(inks)
	for line := 1; line <= f.source.Lines(); line++ {
		n, r := f.nodeAt(line), &row{Line: line}
		span := f.source.LineSpan(line)
		if len(aids) > 0 && aids[0].Start <= span.End {
			r.Aid = newAid(aids[0])
			line = max(line, f.source.LineOf(aids[0].End))
			aids = aids[1:]
		} else {
			r.Runs = f.runs(span, inks, variables)
		}
		if r.Aid != nil || r.Runs != nil {
			n.Rows = append(n.Rows, r)
			f.rowAt[r.Line] = r
		}
	}
	for _, n := range f.nodes {
		f.addSpeeches(n)
	}
	f.listUses()
}

func newAid(a tree.Aid) *aid {
	if a.Kind == tree.AidFrontMatter {
		a.Language = "front matter"
	}
	return &aid{a.Language, a.Text, a.Rows}
}

func (f *file) runs(line tree.Span, inks painting, variables map[int32]string) (runs []run) {
	line.End = line.Start + int32(len(strings.TrimRight(f.source.Slice(line), " \t\r")))
	for start, end := line.Start, line.Start; start < line.End; start = end {
		for end < line.End && inks[end] == inks[start] {
			end++
		}
		r := run{Text: f.source.Text[start:end], Ink: inkNames[inks[start]], Variable: variables[start]}
		if to, isLink := f.links[start]; isLink {
			r.To = &to
		}
		runs = append(runs, r)
	}
	return runs
}

// paintVariables returns the name of the variable that starts at each offset that it paints.
func (f *file) paintVariables(inks painting) map[int32]string {
	names := map[int32]string{}
	for _, u := range f.uses {
		if span, isSpelled := u.written(f.source.Text); isSpelled {
			names[span.Start] = u.name
			inks.fill(span, inkVariable)
		}
	}
	return names
}

// paint lets inner elements paint over those around them.
func (f *file) paint() painting {
	inks := make(painting, len(f.source.Text))
	header := func(span tree.Span, with ink) {
		span.End = min(span.End, f.source.LineSpan(f.source.LineOf(span.Start)).End)
		inks.fill(span, with)
	}
	speech := func(s *tree.Speech) {
		inks.fill(s.SpeakerSpan, inkSpeaker)
		for _, tag := range s.Tags {
			if strings.HasPrefix(f.source.Slice(tag.Span), "#") {
				inks.fill(tag.Span, inkTag)
			}
		}
	}
	for _, phrase := range f.tree.Phrases {
		inks.fill(phrase.Span, inkWords)
		inks.fill(phrase.KeySpan, inkSpeaker)
	}
	for _, n := range f.tree.Nodes {
		var endings []tree.Expr
		tree.WalkElement(n, func(element tree.Element) bool {
			switch e := element.(type) {
			case *tree.Line:
				if e.End > e.Start && inks[e.Start] != inkChoice {
					inks.fill(e.Span, inkWords)
				}
				speech(&e.Speech)
			case *tree.Choice:
				header(e.Span, inkChoice)
				speech(&e.Speech)
			case *tree.Command:
				inks.fill(e.Span, inkCommand)
				return false
			case *tree.Jump, *tree.Goto, *tree.End:
				inks.fill(e.Where(), inkJump)
				return false
			case *tree.Label:
				header(e.Span, inkHeading)
			case tree.Expr:
				inks.fill(e.Where(), inkLogic)
				return false
			case *tree.Group, *tree.Offer, *tree.Node:
			case *tree.Branch:
				if e.Cond != nil && len(e.Body) == 1 && e.Body[0].Where().Start == e.Start {
					endings = append(endings, e.Cond) // the statement will paint over it
				}
				if len(e.Body) > 0 || e.Cond != nil { // a Markdown list has an unwritten else, placed at its first choice
					header(e.Span, inkLogic)
				}
			default:
				header(e.Where(), inkLogic)
			}
			return true
		})
		for _, cond := range endings {
			inks.fill(cond.Where(), inkLogic)
		}
		header(n.Span, inkHeading)
	}
	return inks
}
