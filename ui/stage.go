package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/layout"
)

// stage holds the text that a box or a bubble shows, and types it. Most lines replace that
// text, but one may append to what its speaker said before, even after another has spoken:
//
//	Mira: "One,"   Tom: "Hm?" (appends)   Mira: "two." (appends)   shows   Mira: "One, two."
//
// So the stage keeps each speaker's text since the last line that did not append.
type stage struct {
	typewriter
	// line is the latest, part its text alone, and name its speaker's.
	line       dialogue.Line
	part, name *layout.Text
	portrait   *ebiten.Image
	// before is the speaker's text without the latest line, and others the other speakers' texts.
	before *layout.Text
	others map[string]*layout.Text
}

// Past these a script that only ever appends starts afresh, so that a line's cost stays bounded.
const (
	longestStage = 2048
	mostOnStage  = 64
)

// isEmpty reports whether there is nothing to show, not even a name.
func (s *stage) isEmpty() bool { return s.text.Shown == "" && s.line.Speaker == "" }

func (s *stage) clear() {
	clear(s.others)
	s.line, s.portrait, s.before = dialogue.Line{}, nil, &layout.Text{}
	s.part, s.name = s.before, s.before
	s.start(s.before)
}

// show puts up a line. With inPlace it is the latest line in other words, after a reload or
// a change of language. A line that a load or a rewind brings back reports no markers.
func (s *stage) show(line dialogue.Line, cause dialogue.Cause, inPlace bool, l *look) {
	part := l.metrics.Text(line.Speech)
	portrait, tagged := l.portrait(&line.Speech)
	switch {
	case inPlace:
		if !line.Append {
			s.before = &layout.Text{}
		}
		s.swap(s.before.Append(part, line.Spaced))
	case !line.Append || len(s.others) > mostOnStage || s.isFull():
		if cause == dialogue.Played {
			s.passMarkers()
		}
		s.clear()
		s.start(part)
	case line.Speaker == s.line.Speaker:
		s.before = s.text
		s.extend(s.before.Append(part, line.Spaced), !s.line.NoWait)
	default:
		s.changeSpeaker(line.Speaker)
		s.extend(s.before.Append(part, line.Spaced), true)
	}
	if !inPlace && cause != dialogue.Played {
		s.muted = len(s.text.Markers)
	}
	if tagged || s.before.Shown == "" || line.Speaker != s.line.Speaker {
		s.portrait = portrait
	}
	s.line, s.part, s.name = line, part, l.metrics.Name(line.Speech)
}

// restage puts up lines that have been played. With inPlace they reword what shows, and
// typing goes on from the same share of the text. Otherwise they show whole, as already read.
func (s *stage) restage(lines []dialogue.Line, inPlace bool, l *look) {
	writer := s.typewriter
	s.clear()
	for _, line := range lines {
		s.show(line, dialogue.Loaded, false, l)
	}
	if text := s.text; inPlace {
		s.typewriter = writer
		s.swap(text)
	} else {
		s.showEnd()
	}
}

// follow takes in a Restaged message, and returns all the lines on the stage.
// atLine says that the runner is stopped at a line, which the message does not list.
func (s *stage) follow(m *ebreplique.Message, atLine bool, l *look) []dialogue.Line {
	lines, inPlace := m.Lines, isRewording(m.Cause) && !s.isEmpty()
	if inPlace && atLine {
		latest := s.line
		latest.Append = true
		lines = append(slices.Clip(lines), latest)
	}
	s.restage(lines, inPlace, l)
	return lines
}

func (s *stage) isFull() bool {
	return len(s.text.Shown)+len(s.text.Markers) > longestStage
}

// changeSpeaker brings back what a speaker has on the stage, as already read.
func (s *stage) changeSpeaker(speaker string) {
	if s.others == nil {
		s.others = map[string]*layout.Text{}
	}
	s.passMarkers()
	s.others[s.line.Speaker] = s.text
	s.before = s.others[speaker]
	if s.before == nil || len(s.before.Shown) > longestStage {
		s.before = &layout.Text{}
	}
	s.start(s.before)
	s.showEnd()
}

func announceLine(s *stage) Announcement {
	return Announcement{Speaker: s.name.Plain, Text: s.part.Plain, Language: s.part.Language}
}

// isRewording reports whether a message repeats the last one in other words.
func isRewording(cause dialogue.Cause) bool {
	return cause == dialogue.Reloaded || cause == dialogue.Translated || cause == dialogue.Refreshed
}
