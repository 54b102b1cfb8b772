package play

import (
	"fmt"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/world"
)

// String returns the event as a writer reads it, on one line or, for a group,
// one a choice. Hidden choices are left out, and the others keep their numbers.
func (e Event) String() string {
	switch e.Kind {
	case Line:
		if e.Append {
			return "… " + e.Speech.String()
		}
		return e.Speech.String()
	case Choices:
		var lines []string
		for i, choice := range e.Choices {
			switch {
			case choice.Available:
				lines = append(lines, fmt.Sprintf("%3d. %s", i+1, choice.Speech))
			case !choice.Hidden:
				lines = append(lines, fmt.Sprintf("%3d. %s (not available)", i+1, choice.Speech))
			}
		}
		if e.Seconds > 0 {
			lines = append(lines, fmt.Sprintf("     (%d after %g s)", e.Default, e.Seconds))
		}
		return strings.Join(lines, "\n")
	case Command:
		marker := ">> "
		if e.Await {
			marker += "await "
		}
		return marker + diag.Printable(world.SpellCall(e.Name, bridge.Values(e.Args)))
	case Pause:
		if e.Seconds > 0 {
			return fmt.Sprintf("(pause %g s)", e.Seconds)
		}
		return "(pause)"
	case Clear:
		return "(clear " + e.What + ")"
	case Loaded:
		return diag.Printable("(loaded: " + e.describe() + ")")
	case Failed:
		return diag.Printable(fmt.Sprintf("%s:%d: %s: %s", e.File, e.Line, e.Code, e.Message))
	}
	return "(" + string(e.Kind) + ")"
}

// String returns the speaker, the text and the tags, with nothing in them that could steer a terminal.
func (s Speech) String() string {
	text := s.Text
	if s.SpeakerName != "" {
		text = s.SpeakerName + ": " + text
	}
	for _, tag := range s.Tags {
		text += " #" + tag.Name
		if tag.Value != "" {
			text += ":" + tag.Value
		}
	}
	return diag.Printable(strings.ReplaceAll(text, "\n", " "))
}
