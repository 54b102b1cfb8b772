package voice

import (
	"io/fs"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/clip"
)

// Options configures a [Player]. The zero value works.
type Options struct {
	// Language is the first value of [Player.Language].
	Language string
	// Gain multiplies the volume of a line, by speaker or by distance for
	// example. It is asked once, as the line appears. At 0 the clip is not opened.
	Gain func(ebreplique.Line) float64
}

// Player speaks the lines of all of a plugin's runners, each runner one clip at
// a time. It belongs to the goroutine that updates the plugin.
type Player struct {
	// Language names the folder of clips, whatever the text's language. If empty,
	// it is that of the scripts. A change takes effect at the next line.
	Language string
	// Volume goes from 0 to 1, where it starts. A change is heard at the next Update.
	Volume float64

	talk   *ebreplique.Plugin
	gain   func(ebreplique.Line) float64
	packs  []fs.FS
	device device
	// read is the count of the plugin's updates at the last reading.
	read     int64
	speeches map[*ebreplique.Runner]*speech
}

// speech is what one runner has still to say.
type speech struct {
	takes []*take
	// token names the line or choices that the player must answer to cut the speech short.
	// It is zero after a line that does not wait, so that its clip plays on into what follows.
	token ebreplique.Token
	// line is the latest line spoken. shown differs from it once a reload or a new language has replaced that line.
	line, shown dialogue.Origin
}

// mostTakes bounds the clips that lines which do not wait can pile up.
const mostTakes = 32

// New returns a player of the clips in files. Both files and the options may be nil.
func New(talk *ebreplique.Plugin, files fs.FS, options *Options) *Player {
	p := &Player{Volume: 1, talk: talk, device: &speakers{logger: talk.Logger}, speeches: map[*ebreplique.Runner]*speech{}}
	if options != nil {
		p.Language, p.gain = options.Language, options.Gain
	}
	p.AddPack(files)
	return p
}

// AddPack adds more clips, such as a zip file that has just been downloaded. The latest pack is searched first.
func (p *Player) AddPack(files fs.FS) {
	if files != nil {
		p.packs = slices.Concat([]fs.FS{files}, p.packs) // a new slice, since takes read the old one
	}
}

// Update starts and stops clips. Call it once a tick, after the plugin's Update.
func (p *Player) Update() {
	if updates := p.talk.Updates(); updates != p.read {
		p.read = updates
		for message := range p.talk.Messages() {
			p.receive(&message)
		}
	}
	// A browser unlocks sound only on a press that comes after the context is made, so this cannot wait for a clip.
	p.device.open()
	for runner, s := range p.speeches {
		if s.token.Runner() != nil && !s.token.Valid() || s.isReplaced() {
			s.cut()
		}
		for len(s.takes) > 0 && s.takes[0].update(p) {
			s.takes[0].close()
			s.takes = s.takes[1:]
		}
		if len(s.takes) == 0 {
			delete(p.speeches, runner)
		}
	}
}

// Speaking reports whether a runner's line is being heard, or is about to be. It
// suits HoldAuto, in the options of a box and of bubbles. It is false while a
// browser keeps sound locked, and once a clip has made no progress for two seconds.
func (p *Player) Speaking(runner *ebreplique.Runner) bool {
	s := p.speeches[runner]
	return s != nil && len(s.takes) > 0 && p.device.ready() && s.takes[0].stalled < 2*p.talk.TicksPerSecond()
}

// AnySpeaking is [Player.Speaking] for all runners, as for music that ducks.
func (p *Player) AnySpeaking() bool {
	for runner := range p.speeches {
		if p.Speaking(runner) {
			return true
		}
	}
	return false
}

// Stop silences every line that is showing. Later ones are spoken.
func (p *Player) Stop() {
	for _, s := range p.speeches {
		s.cut()
	}
}

func (p *Player) receive(m *ebreplique.Message) {
	s := p.speeches[m.Runner]
	inOtherWords := m.Cause == ebreplique.Reloaded || m.Cause == ebreplique.Translated
	switch {
	case m.Kind == ebreplique.LineMessage && !inOtherWords:
		p.say(ebreplique.Line{Envelope: m.Envelope, Line: m.Line})
	case s == nil:
	case m.Kind == ebreplique.FinishedMessage && m.Ending != ebreplique.Completed:
		s.cut()
	case m.Kind == ebreplique.LineMessage:
		s.shown = m.Line.Origin
	case m.Kind == ebreplique.ChoicesMessage || m.Kind == ebreplique.PauseMessage:
		if s.goesOnInto(m.Cause) {
			s.token = m.Token
		} else if m.Token != s.token {
			s.cut()
		}
	}
}

func (p *Player) say(line ebreplique.Line) {
	s := p.speeches[line.Runner]
	if s == nil {
		s = &speech{}
		p.speeches[line.Runner] = s
	}
	if !s.goesOnInto(line.Cause) {
		s.cut()
	}
	s.token = line.Token
	s.line, s.shown = line.Origin, line.Origin
	if line.NoWait {
		s.token = ebreplique.Token{}
	}
	gain, language := 1.0, p.Language
	if p.gain != nil {
		gain = p.gain(line)
	}
	if language == "" {
		language = p.talk.Project().Languages()[0]
	}
	if gain > 0 && len(s.takes) < mostTakes {
		packs := p.packs
		names := func() []string {
			actor, variant := line.Recording(language)
			return clip.Line{ID: line.ID(), Actor: actor, Variant: variant}.Names(clip.Folders(language, packs...))
		}
		s.takes = append(s.takes, &take{packs: packs, names: names, gain: gain})
	}
}

// goesOnInto reports whether the speech lasts into a new stop, as it does from a line that did not wait.
func (s *speech) goesOnInto(cause ebreplique.Cause) bool {
	return s.token.Runner() == nil && cause == ebreplique.Played
}

// isReplaced reports whether a reload has put a different line in place of the one being spoken.
// It is false until both ids have been worked out, since asking sooner would stall the frame.
func (s *speech) isReplaced() bool {
	return s.shown != s.line && s.shown.IDReady() && s.line.IDReady() && s.shown.ID() != s.line.ID()
}

func (s *speech) cut() {
	for _, t := range s.takes {
		t.close()
	}
	s.takes = nil
}
