package locale

import (
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/code/program"
)

// Line is a line or a choice.
type Line struct {
	// ID is unique, except that a pinned Markdown choice shares its own with the line that repeats it.
	ID string
	// File, Node and Line, from 1, say where it is written.
	File, Node string
	Line       int
	Choice     bool
	// Speaker is the name in the script. It is empty for narration. One that is computed goes by its variable, as in $guide.
	// A line that goes on with :> has the speaker of the one written above it.
	Speaker string
	// Source is the text as a translator is given it, in .rep form.
	Source string
	// Text is the same in the program's language. Language is the one that it is really in.
	Text, Language string
	// Stmt is its statement, and PC the instruction that has its text.
	Stmt, PC int32
}

// Lines returns every line and choice of a program, which may be a translation, in written order.
func Lines(p *program.Program) []Line {
	lines := unnamedLines(p)
	for i := range lines {
		line := &lines[i]
		line.ID = p.Locale.ID(line.Stmt)
		if wording := p.WordingAt(line.PC); wording != nil {
			line.Text, line.Language = p.Slice(wording.Template.Source), wording.Language
		}
	}
	return lines
}

// unnamedLines gives the scripts' own text, and no ids.
func unnamedLines(p *program.Program) []Line {
	lines, node := make([]Line, 0, len(p.Stmts)/2), -1
	var above speakersAbove
	for stmt := range int32(len(p.Stmts)) {
		pace.Tick()
		written := &p.Stmts[stmt]
		switch written.Kind {
		case program.StmtNode:
			node++
			above = above[:0]
		case program.StmtClear:
			above.add(p, written, "")
		}
		if pc := p.SpeechPC(stmt); pc != program.None {
			in := &p.Nodes[node]
			speaker, text := p.Speech(pc)
			if speaker == "" {
				speaker = unwrittenSpeaker(p, pc, above.of(written))
			}
			if written.Kind == program.StmtLine {
				above.add(p, written, speaker)
			}
			lines = append(lines, Line{
				File: p.Files[in.File].Path, Node: in.Name, Line: int(written.Line), Choice: written.Kind != program.StmtLine,
				Speaker: speaker, Source: text, Text: text, Language: p.Language, Stmt: stmt, PC: pc,
			})
		}
	}
	return lines
}

// pinOf returns the id that a script gives the speech at pc, or "".
func pinOf(p *program.Program, pc int32) string { return p.TemplateAt(pc).Extra.Pin }
