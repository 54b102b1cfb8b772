package ebreplique

import "iter"

// queues holds the messages of one update by kind, and order their kinds as they came.
type queues struct {
	order    []MessageKind
	lines    []Line
	choices  []Choices
	commands []Command
	pauses   []Pause
	clears   []Clear
	finished []Finished
	failures []Failure

	resumptions []Resumption
	restaged    []Restaged
}

func (q *queues) reset() {
	if len(q.order) == 0 {
		return
	}
	q.order = q.order[:0]
	empty(&q.lines)
	empty(&q.choices)
	empty(&q.commands)
	empty(&q.pauses)
	empty(&q.clears)
	empty(&q.finished)
	empty(&q.failures)
	empty(&q.resumptions)
	empty(&q.restaged)
}

// empty keeps a list's room, and lets go of what it held.
func empty[T any](list *[]T) {
	if len(*list) > 0 {
		clear(*list)
		*list = (*list)[:0]
	}
}

// post adds a blank message to one of q's lists, for the caller to fill.
func post[T any](q *queues, kind MessageKind, list *[]T) *T {
	q.order = append(q.order, kind)
	*list = append(*list, make([]T, 1)...)
	return &(*list)[len(*list)-1]
}

// each yields copies, so that no message that the game keeps is written over.
func each[T any](list *[]T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < len(*list); i++ {
			if !yield((*list)[i]) {
				return
			}
		}
	}
}

// Lines yields the lines of the last update. Reading a queue consumes nothing.
func (p *Plugin) Lines() iter.Seq[Line] { return each(&p.queues.lines) }

// Choices yields the groups of choices of the last update.
func (p *Plugin) Choices() iter.Seq[Choices] { return each(&p.queues.choices) }

// Commands yields the commands of the last update. Their handlers have run.
func (p *Plugin) Commands() iter.Seq[Command] { return each(&p.queues.commands) }

// Pauses yields the pauses that scripts began in the last update.
func (p *Plugin) Pauses() iter.Seq[Pause] { return each(&p.queues.pauses) }

// Clears yields the clears of the last update.
func (p *Plugin) Clears() iter.Seq[Clear] { return each(&p.queues.clears) }

// Restaged yields the stages that the last update has set anew.
func (p *Plugin) Restaged() iter.Seq[Restaged] { return each(&p.queues.restaged) }

// Finished yields the ends of dialogues in the last update.
func (p *Plugin) Finished() iter.Seq[Finished] { return each(&p.queues.finished) }

// Errors yields the errors of the last update.
func (p *Plugin) Errors() iter.Seq[Failure] { return each(&p.queues.failures) }

// Messages yields all that the last update produced, in the order that it happened.
func (p *Plugin) Messages() iter.Seq[Message] {
	return func(yield func(Message) bool) {
		var seen [ErrorMessage + 1]int
		for i := 0; i < len(p.queues.order); i++ {
			kind := p.queues.order[i]
			var message Message
			if !p.queues.read(&message, kind, seen[kind]) || !yield(message) {
				return
			}
			seen[kind]++
		}
	}
}

// read fills in m from the list of a kind, if that is long enough: an update
// in the midst of reading starts the lists afresh.
func (q *queues) read(m *Message, kind MessageKind, i int) bool {
	m.Kind = kind
	switch {
	case kind == LineMessage && i < len(q.lines):
		m.Envelope, m.Line = q.lines[i].Envelope, q.lines[i].Line
	case kind == ChoicesMessage && i < len(q.choices):
		m.Envelope, m.Group = q.choices[i].Envelope, q.choices[i].Group
	case kind == CommandMessage && i < len(q.commands):
		m.Envelope, m.Command = q.commands[i].Envelope, q.commands[i].Command
	case kind == PauseMessage && i < len(q.pauses):
		m.Envelope, m.Pause = q.pauses[i].Envelope, q.pauses[i].Pause
	case kind == ClearMessage && i < len(q.clears):
		m.Envelope, m.Stage = q.clears[i].Envelope, q.clears[i].Stage
	case kind == FinishedMessage && i < len(q.finished):
		m.Envelope, m.Ending = q.finished[i].Envelope, q.finished[i].Ending
	case kind == ResumptionMessage && i < len(q.resumptions):
		m.Envelope, m.Resumption = q.resumptions[i].Envelope, new(q.resumptions[i].Resumption)
	case kind == RestagedMessage && i < len(q.restaged):
		m.Envelope, m.Lines = q.restaged[i].Envelope, q.restaged[i].Lines
	case kind == ErrorMessage && i < len(q.failures):
		m.Envelope, m.Err, m.Fatal = q.failures[i].Envelope, q.failures[i].Err, q.failures[i].Fatal
	default:
		return false
	}
	return true
}
