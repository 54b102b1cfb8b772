package ebreplique

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
)

// ReadMarks is the lines and choices that a player has read, with Has, Add, Save and Load.
type ReadMarks = dialogue.ReadMarks

// ReadMarks returns what the player has read. From the first call on, the plugin
// marks each line that is advanced from, or that went on by itself, and each
// choice that is picked. A fast-forward marks nothing.
//
// Loading a save leaves the marks alone: store them apart, once for each player.
func (p *Plugin) ReadMarks() *ReadMarks {
	if p.marks == nil {
		p.marks = &ReadMarks{}
		p.whenLoaded(p.prepareIDs)
	}
	return p.marks
}

// prepareIDs starts on the lines' ids, so that they are likely to be there for the first line.
func (p *Plugin) prepareIDs() {
	if locale := bridge.Program(p.story.Project()).Locale; locale != nil {
		locale.Ready()
	}
}

// markPassed marks the lines that went on by themselves, now that the game has had an update to show them as new.
func (p *Plugin) markPassed() {
	for i := range p.queues.lines {
		if line := &p.queues.lines[i]; line.NoWait {
			p.marks.Add(line.Speech)
		}
	}
}
