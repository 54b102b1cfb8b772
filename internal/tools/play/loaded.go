package play

import (
	"strings"

	"github.com/ebreplique/replique/runner"
)

// Resumption is how a save was found again in today's scripts.
type Resumption struct {
	Resumed string `json:"resumed"`
	// Interrupted names the command that was waited for, and Skipped those that an edit has moved out of the way.
	Interrupted string   `json:"interrupted,omitempty"`
	Skipped     []string `json:"skipped,omitempty"`
	// Assigned names the variables that a new assignment above the stop has given a value.
	Assigned []string `json:"assigned,omitempty"`
}

// LoadedEvent returns the event that opens a play from a save.
func LoadedEvent(report runner.Resumption) Event {
	resumption := &Resumption{Resumed: report.Resumed.String(), Assigned: report.Assigned}
	if report.Interrupted != nil {
		resumption.Interrupted = report.Interrupted.Name
	}
	for _, command := range report.Skipped {
		resumption.Skipped = append(resumption.Skipped, command.Name)
	}
	return Event{Kind: Loaded, Resumption: resumption}
}

func (r *Resumption) describe() string {
	text := r.Resumed
	if r.Interrupted != "" {
		text += "; interrupted " + r.Interrupted
	}
	if len(r.Skipped) > 0 {
		text += "; skipped " + strings.Join(r.Skipped, ", ")
	}
	if len(r.Assigned) > 0 {
		text += "; assigned " + strings.Join(r.Assigned, ", ")
	}
	return text
}
