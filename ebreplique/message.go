package ebreplique

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// Token names one stop of one runner, and answers it once. Tokens compare with
// ==. The zero Token answers nothing.
type Token struct {
	runner *Runner
	serial uint64
}

// Runner returns the runner that the token belongs to, or nil for the zero Token.
func (t Token) Runner() *Runner { return t.runner }

// Valid reports whether the token's runner still waits for it.
func (t Token) Valid() bool { return t.runner != nil && t == t.runner.Token() }

// Envelope is what every message carries.
type Envelope struct {
	// Runner is nil only in a [Failure] that no runner caused.
	Runner *Runner
	// Token answers the stop. In a [Finished] it is zero, and in a [Failure]
	// it is the one that the runner still waits for, if any.
	Token Token
	Cause Cause
}

// Line is a spoken line. [Plugin.Advance] goes on from it, unless it is NoWait
// and has gone on by itself.
type Line struct {
	Envelope
	dialogue.Line
}

// Choices is a group of choices, for [Plugin.Select]. If it has a time limit,
// the plugin picks its Default when the time is up.
type Choices struct {
	Envelope
	dialogue.Group
}

// Command tells of a command that a script gave, registered or not.
type Command struct {
	Envelope
	dialogue.Command
}

// Pause waits for [Plugin.Advance] or, if it has Seconds, at most that long.
type Pause struct {
	Envelope
	dialogue.Pause
}

// Clear empties a part of the stage. The dialogue has gone on by itself.
type Clear struct {
	Envelope
	Stage dialogue.Stage
}

// Restaged tells what is on the stage after a load, a reload, a rewind or a
// change of language. It comes before the stop, if that is shown again, and not
// at all where the stop is a line that replaces the stage.
type Restaged struct {
	Envelope
	// Lines is as [Runner.Staged] gives it. They have been played, and are only to be shown.
	Lines []dialogue.Line
}

// Finished tells, once, that a dialogue is over, however it ended.
type Finished struct {
	Envelope
	Ending Ending
}

// Ending says how a dialogue ended.
type Ending uint8

// The endings.
const (
	// Completed is the script's own end.
	Completed Ending = iota
	// Stopped is the game's doing.
	Stopped
	// Failed follows a fatal [Failure].
	Failed
)

func (e Ending) String() string { return [...]string{"completed", "stopped", "failed"}[e] }

// Failure is an error message. It has been logged too.
type Failure struct {
	Envelope
	Err *Error
	// Fatal says that the dialogue has ended, or could not begin. It is false
	// for a skipped command and for a refused answer.
	Fatal bool
}

// MessageKind says what a [Message] holds.
type MessageKind uint8

// The kinds of message.
const (
	LineMessage MessageKind = iota + 1
	ChoicesMessage
	CommandMessage
	PauseMessage
	ClearMessage
	FinishedMessage
	ResumptionMessage
	RestagedMessage
	ErrorMessage
)

func (k MessageKind) String() string {
	return [...]string{"none", "line", "choices", "command", "pause", "clear", "finished", "resumption", "restaged", "error"}[k]
}

// Message is a message of any kind. Only the fields of its Kind are set.
type Message struct {
	Envelope
	Kind MessageKind

	Line    dialogue.Line
	Group   dialogue.Group
	Command dialogue.Command
	Pause   dialogue.Pause
	Stage   dialogue.Stage
	Ending  Ending
	Err     *Error
	Fatal   bool

	Resumption *runner.Resumption
	// Lines belongs to a [RestagedMessage].
	Lines []dialogue.Line
}
