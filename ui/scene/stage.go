package scene

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/staging"
	"github.com/ebreplique/replique/ui"
)

// Options configures a [Stage]. The zero value works. What tools need to know
// too, such as places and the commands' names, is in the file scene.toml.
type Options struct {
	// Settings is the box's, for ReducedMotion.
	Settings *ui.Settings
	// Input tells of the press that finishes a transition. The default is [ui.NewDevices].
	Input ui.Input
	// Filter says whether a runner's lines set the speaker and moods. Leave out barks and menus.
	Filter func(*ebreplique.Runner) bool
	// Memory is how many bytes of decoded pictures are kept: 128 MiB by default.
	// What is on the screen is kept whatever its size.
	Memory int
}

// Stage shows what scripts put on it. It belongs to the goroutine that updates the plugin.
type Stage struct {
	talk    *ebreplique.Plugin
	files   fs.FS
	options Options
	config  *staging.Config
	catalog *staging.Catalog
	// grid is the size of a usual background in pixel art, and otherwise zero.
	grid image.Point

	story story
	trail trail
	// shown is the state that the view is moving to.
	shown State
	view  view
	store store
	audio Audio

	waits []wait
	// at is the latest stop, and lookedFrom the one from which pictures were last sought ahead.
	at, lookedFrom dialogue.Origin
	// readIn is the plugin's update in which the controls were last read.
	readIn               int64
	wasPressed, skipping bool
}

// story is what the plugin saves and rewinds.
type story struct {
	State
	// Steps is how far along the trail the state is. A load makes it 0.
	Steps position `json:"steps"`
}

// position is rewound, but not saved, since the trail is not.
type position int

func (position) MarshalJSON() ([]byte, error) { return []byte("0"), nil }

// wait is a command that a script waits for.
type wait struct {
	token   ebreplique.Token
	seconds float64
	// forSound makes it last until the effects have ended.
	forSound bool
}

// New returns a stage, and registers its commands and its state with the plugin. The files
// hold the folders backgrounds, characters, music and sounds. The options may be nil.
func New(talk *ebreplique.Plugin, files fs.FS, options *Options) *Stage {
	const usualMemory = 128 << 20
	s := &Stage{talk: talk, files: files, audio: silence{}}
	if options != nil {
		s.options = *options
	}
	if s.options.Settings == nil {
		s.options.Settings = &ui.Settings{}
	}
	if s.options.Input == nil {
		s.options.Input = ui.NewDevices()
	}
	s.store = store{pictures: map[string]*picture{}, limit: max(cmp.Or(s.options.Memory, usualMemory), 0)}
	ebreplique.State(talk, "ui.scene", &s.story, &ebreplique.StateOptions{Restored: func(ebreplique.Cause) { s.jump() }})
	talk.ObserveStops(s.observe)
	s.Reload()
	return s
}

// Reload reads scene.toml and the folders again, and replaces each picture whose file has changed.
func (s *Stage) Reload() {
	config, problems := staging.ReadConfig(s.files)
	for _, problem := range problems {
		s.talk.Logger().Warn("ebreplique: " + problem.String())
	}
	s.config, s.catalog = config, staging.List(s.files)
	s.grid = image.Point{}
	if config.Pixelated {
		s.grid = s.catalog.UsualBackground()
	}
	for name, verb := range config.Verbs {
		s.talk.Command(name, func(call ebreplique.Call, args ...ebreplique.Value) (ebreplique.Flow, error) {
			return s.serve(call, verb, args)
		}, ebreplique.Resumable, ebreplique.Reversible)
	}
	s.store.recheck(s.catalog)
	s.lookedFrom = dialogue.Origin{}
	s.trail.project = dialogue.Project{} // a new picture may make a mood of a tag that has been played
	s.jump()
}

// State returns what is on the stage, or will be when it has stopped moving.
func (s *Stage) State() State { return s.story.clone() }

// Moving reports whether a transition is under way, or a picture that should show is still being decoded.
func (s *Stage) Moving() bool { return s.view.moving() || !s.view.isReady() }

// Finish ends every transition at once, as a press does.
func (s *Stage) Finish() {
	s.view.advance(forever)
	for _, w := range s.waits {
		s.release(w)
	}
	s.waits = s.waits[:0]
}

// Update moves the stage on. Call it once a tick, after the plugin's Update.
func (s *Stage) Update() {
	s.followEdits()
	if !s.shown.equal(&s.story.State) {
		s.jump() // a load while the plugin is paused tells nobody yet
	}
	s.followPress()
	if s.at != s.lookedFrom {
		s.lookAhead()
	}
	s.view.need(&s.store)
	s.store.update(s.catalog)
	s.reportPlaceholders()
	s.view.settle()
	switch {
	case s.talk.Paused():
	case s.skipping:
		s.Finish()
	case s.view.isReady(): // a transition waits for its picture
		s.pass(1 / float64(s.talk.TicksPerSecond()))
	}
}

// followPress finishes the transitions at a press. It comes before an update's first
// cue, so that the press which leads to a line or a command does not also finish that.
func (s *Stage) followPress() {
	if s.readIn == s.talk.Updates() {
		return
	}
	s.readIn = s.talk.Updates()
	controls := s.options.Input.Read()
	pressed := controls.Held&ui.Confirm != 0 || controls.PointerDown
	if pressed && !s.wasPressed && !s.talk.Paused() {
		s.Finish()
	}
	s.wasPressed, s.skipping = pressed, controls.Held&ui.Skip != 0
}

// reportPlaceholders logs, once for each, why a picture on the stage is not shown, and where a script asked for it.
func (s *Stage) reportPlaceholders() {
	for _, p := range s.store.needed {
		if p.err == nil || p.reported {
			continue
		}
		p.reported = true
		place := ""
		for _, step := range s.trail.steps {
			if s.needs(step.cue) == p.id {
				file, _, line := step.origin.Position()
				place = fmt.Sprintf("%s:%d: ", file, line)
			}
		}
		s.talk.Logger().Warn("ebreplique: " + place + p.err.Error())
	}
}

func (s *Stage) pass(seconds float64) {
	s.view.advance(seconds)
	for i := range s.waits {
		s.waits[i].seconds -= seconds
	}
	s.waits = slices.DeleteFunc(s.waits, func(w wait) bool {
		over := w.seconds <= 0 && (!w.forSound || !s.audio.EffectPlays())
		if over {
			s.release(w)
		}
		return over || !w.token.Valid()
	})
}

func (s *Stage) release(w wait) {
	if w.token.Valid() {
		s.talk.Advance(w.token)
	}
}

// jump shows the state with no transition, as after a load.
func (s *Stage) jump() {
	const musicSeconds = 0.3 // so that it does not click
	s.story.limit()
	s.audio.StopEffects()
	s.show(staging.Cue{}, musicSeconds)
	s.view.advance(forever)
}

// show makes the view and the music follow the state, in the manner of a cue.
func (s *Stage) show(cue staging.Cue, musicSeconds float64) {
	if s.story.Music != s.shown.Music {
		s.audio.PlayMusic(s.clip(staging.Tracks, s.story.Music), musicSeconds)
	}
	s.shown = s.story.clone()
	s.aim(cue)
}
