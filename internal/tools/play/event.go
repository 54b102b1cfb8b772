package play

import (
	"encoding/json"
	"io"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// Kind says what an [Event] tells of.
type Kind string

// The kinds.
const (
	Line     Kind = "line"
	Choices  Kind = "choices"
	Command  Kind = "command"
	Pause    Kind = "pause"
	Clear    Kind = "clear"
	Finished Kind = "finished"
	Loaded   Kind = "loaded"
	Failed   Kind = "error"
)

// Event is one thing that happens in a play. Its JSON form is what `play --json`
// prints: the kind, and the keys of the one part that goes with it.
type Event struct {
	Kind Kind `json:"event"`
	*Speech
	Append bool `json:"append,omitempty"`

	Choices []Choice `json:"choices,omitempty"`
	Shuffle bool     `json:"shuffle,omitempty"`
	// Default, counted from 1, is picked after Seconds.
	Default int `json:"default,omitempty"`

	*Call
	Seconds float64 `json:"seconds,omitempty"`
	What    string  `json:"what,omitempty"`
	*Resumption
	*Failure
}

// Speech is what a line or a choice says.
type Speech struct {
	ID          string `json:"id,omitempty"`
	Speaker     string `json:"speaker"`
	SpeakerName string `json:"speaker_name,omitempty"`
	Text        string `json:"text"`
	Tags        []Tag  `json:"tags,omitempty"`
	Markup      []Span `json:"markup,omitempty"`
}

// Tag is a tag of a line or a choice.
type Tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Span is a markup over bytes of the text.
type Span struct {
	Tag
	Start int               `json:"start"`
	End   int               `json:"end"`
	Attrs map[string]string `json:"attrs"`
}

// Choice is one choice of a group.
type Choice struct {
	Speech
	Available bool `json:"available"`
	Hidden    bool `json:"hidden,omitempty"`
}

// Call is a command.
type Call struct {
	Name  string           `json:"name"`
	Args  []dialogue.Value `json:"args"`
	Await bool             `json:"await"`
}

// Failure is a run-time error, or a refused request.
type Failure struct {
	Code    dialogue.Code `json:"code"`
	Message string        `json:"message"`
	File    string        `json:"file,omitempty"`
	Line    int           `json:"line,omitempty"`
}

// Current returns the event for where a runner stands, which is at a stop or finished.
func Current(r *runner.Runner) Event {
	switch r.State() {
	case runner.AtLine:
		return LineEvent(r.Line())
	case runner.AtChoices:
		return GroupEvent(r.Choices())
	case runner.AtCommand:
		return CommandEvent(r.Command())
	case runner.AtPause:
		return Event{Kind: Pause, Seconds: r.Pause().Seconds}
	case runner.AtClear:
		return Event{Kind: Clear, What: r.Cleared().String()}
	}
	return Event{Kind: Finished}
}

// LineEvent returns the event for a line.
func LineEvent(line dialogue.Line) Event {
	return Event{Kind: Line, Speech: new(speechOf(line.Speech)), Append: line.Append}
}

// GroupEvent returns the event for a group of choices.
func GroupEvent(group dialogue.Group) Event {
	event := Event{Kind: Choices, Shuffle: group.Shuffle}
	if group.Seconds > 0 {
		event.Seconds, event.Default = group.Seconds, group.Default+1
	}
	for _, choice := range group.Choices {
		event.Choices = append(event.Choices, Choice{speechOf(choice.Speech), choice.Available, choice.Hidden})
	}
	return event
}

// CommandEvent returns the event for a command.
func CommandEvent(command dialogue.Command) Event {
	return Event{Kind: Command, Call: &Call{command.Name, append([]dialogue.Value{}, command.Args...), command.Await}}
}

// ErrorEvent returns the event for an error.
func ErrorEvent(err *dialogue.Error) Event {
	failure := &Failure{err.Code, err.Message, err.File, err.Line}
	if len(err.Diagnostics) > 0 {
		first := err.Diagnostics[0]
		failure.Message += ": " + first.String()
		failure.File, failure.Line = first.File, first.Line
	}
	return Event{Kind: Failed, Failure: failure}
}

func speechOf(speech dialogue.Speech) Speech {
	said := Speech{ID: speech.ID(), Speaker: speech.Speaker, SpeakerName: speech.SpeakerName, Text: speech.Text}
	for name, value := range speech.Tags.All() {
		said.Tags = append(said.Tags, Tag{name, value})
	}
	for span := range speech.Markup.All() {
		attrs := map[string]string{}
		for name := range span.Attrs.All() {
			attrs[name], _ = span.Attrs.Get(name) // the first of a repeated key
		}
		said.Markup = append(said.Markup, Span{Tag{span.Name, span.Value}, span.Start, span.End, attrs})
	}
	return said
}

// NewEncoder returns an encoder that writes one object a line, with text as it reads.
func NewEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
