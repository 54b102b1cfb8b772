package ebreplique

import (
	"iter"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/retrace"
	"github.com/ebreplique/replique/runner"
)

// ObserveStops has the plugin tell of each line and each group of choices as play
// reaches it, in order with the commands' handlers. That includes the lines that
// a fast-forward drops, so state that depends on a line's tags can follow the story.
func (p *Plugin) ObserveStops(observer func(Message)) {
	p.stopObservers = append(p.stopObservers, observer)
}

// tellObservers tells of the core's stop, when the step ends.
func (r *Runner) tellObservers() {
	m := Message{Envelope: r.envelope()}
	switch r.core.State() {
	case runner.AtLine:
		m.Kind, m.Line = LineMessage, r.core.Line()
	case runner.AtChoices:
		m.Kind, m.Group = ChoicesMessage, r.core.Choices()
	default:
		return
	}
	for _, observer := range r.plugin.stopObservers {
		r.plugin.chores.push(func() { observer(m) })
	}
}

// Statement is a line or a command as the script has it, apart from any play.
type Statement struct {
	dialogue.Origin
	// Command is empty for a line. Among its Args, those that are computed are unset.
	Command string
	Args    []Value
	// Speaker is empty for narration, and where it is computed.
	Speaker string
	Tags    dialogue.Tags
}

func statementAt(p *program.Program, stmt int32) Statement {
	at := &p.Stmts[stmt]
	s := Statement{Origin: dialogue.Origin(program.OriginAt(p, at.Stop))}
	switch at.Kind {
	case program.StmtCommand:
		s.Command = p.CommandName(stmt)
		for _, arg := range p.Literals(p.SiteOf(stmt)) {
			s.Args = append(s.Args, Value(arg))
		}
	case program.StmtLine:
		template := p.TemplateAt(at.Stop)
		s.Tags = dialogue.Tags(template.Extra.Tags)
		if template.Extra.SpeakerParts.Len() == 0 {
			s.Speaker = p.Speakers[template.Speaker]
		}
	}
	return s
}

// Ahead yields the lines and commands that play may reach from a line, a choice or a command,
// the nearest first, so that a game can load what they will need. It takes every branch, and
// follows no computed jump, pool, or way back from a detour. Stop when you have enough.
func Ahead(from dialogue.Origin) iter.Seq[Statement] {
	return func(yield func(Statement) bool) {
		p, start := program.Origin(from).Statement()
		if start == program.None {
			return
		}
		for stmt := range p.Ahead(start) {
			if kind := p.Stmts[stmt].Kind; (kind == program.StmtLine || kind == program.StmtCommand) && !yield(statementAt(p, stmt)) {
				return
			}
		}
	}
}

// Retraced is a step of the way that [Plugin.Retrace] gives. For a group it has only an origin.
type Retraced struct {
	Statement
	// From is the index of the origin that it stands for, or -1 if it is new.
	From int
	// Edited says that it is new, or is written differently, tags apart.
	Edited bool
	// Lost says that its node is gone or renamed, so nothing is known but its old origin.
	Lost bool
}

// Retrace takes the lines, choices and commands that play has passed, in order, and returns
// that way through today's scripts. What an edit has deleted is left out. What it has added
// is included, if that is in a block that play was in. Nothing is run or tested.
//
// A reload runs no command again. With this, a game can rebuild what commands have set up.
func (p *Plugin) Retrace(played []dialogue.Origin) (way []Retraced) {
	if p.story == nil {
		return nil
	}
	origins := make([]program.Origin, len(played))
	for i, origin := range played {
		origins[i] = program.Origin(origin)
	}
	now := bridge.Program(p.story.Project()).Base()
	for _, step := range retrace.Follow(origins, now) {
		next := Retraced{From: step.From, Edited: step.Edited, Lost: step.Stmt == program.None}
		if next.Lost {
			next.Origin = played[step.From]
		} else {
			next.Statement = statementAt(now, step.Stmt)
		}
		way = append(way, next)
	}
	return way
}
