// Package sound plays a stage's music and effects. A game that does not import it links no audio.
//
//	speakers := sound.New(talk, stage, nil)
//
//	func (g *Game) Update() error { g.box.Update(); g.talk.Update(); g.stage.Update(); g.speakers.Update(); return nil }
//
// Files are decoded off the frame, a little ahead of what is heard. On a machine
// with no sound, and while a browser keeps it locked, nothing plays and nothing waits.
package sound

import (
	"io"
	"math"
	"slices"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/internal/stream"
	"github.com/ebreplique/replique/ui/scene"
	"github.com/ebreplique/replique/ui/voice"
)

// Options configures a [Player]. The zero value works.
type Options struct {
	// Voices makes the music duck while a line is spoken.
	Voices *voice.Player
	// Duck is the share of its volume that the music keeps meanwhile: 0.3 by default.
	Duck float64
}

// Player is a stage's [scene.Audio].
type Player struct {
	// The volumes go from 0 to 1, where they start. A change is heard at the next Update.
	MusicVolume, EffectsVolume float64

	talk     *ebreplique.Plugin
	device   device
	speaking func() bool
	// ducked goes from 1 to duck while a line is spoken.
	duck, ducked   float64
	music, effects []*track
}

const (
	// The most that play at once. The oldest gives way.
	mostMusic, mostEffects = 4, 16
	duckSeconds            = 0.25
	// An effect that makes no progress for this long is dropped, so that no script waits for it.
	stalledSeconds = 2
)

// New returns a player, and gives it to the stage. The options may be nil.
func New(talk *ebreplique.Plugin, stage *scene.Stage, options *Options) *Player {
	p := &Player{MusicVolume: 1, EffectsVolume: 1, talk: talk, device: speakers{}, speaking: func() bool { return false }, duck: 0.3, ducked: 1}
	if options != nil && options.Voices != nil {
		p.speaking = options.Voices.AnySpeaking
	}
	if options != nil && options.Duck > 0 {
		p.duck = min(options.Duck, 1)
	}
	stage.SetAudio(p)
	return p
}

// PlayMusic implements [scene.Audio].
func (p *Player) PlayMusic(clip scene.Clip, seconds float64) {
	step := 1 / max(seconds, math.SmallestNonzeroFloat32)
	playsOn := clip.Name == ""
	for _, t := range p.music {
		t.fade = -step
		if t.clip.Name == clip.Name { // it was on its way out
			t.fade, playsOn = step, true
		}
	}
	if !playsOn {
		p.music = add(p.music, &track{clip: clip, loops: true, fade: step}, mostMusic)
	}
}

// PlayEffect implements [scene.Audio].
func (p *Player) PlayEffect(clip scene.Clip) {
	if p.device.sampleRate() > 0 {
		p.effects = add(p.effects, &track{clip: clip, level: 1}, mostEffects)
	}
}

func add(tracks []*track, t *track, most int) []*track {
	if len(tracks) == most {
		tracks[0].close()
		tracks = tracks[1:]
	}
	return append(tracks, t)
}

// EffectPlays implements [scene.Audio].
func (p *Player) EffectPlays() bool { return len(p.effects) > 0 }

// StopEffects implements [scene.Audio].
func (p *Player) StopEffects() {
	for _, t := range p.effects {
		t.close()
	}
	p.effects = nil
}

// Stop silences the music and the effects, as when the game is done with the stage.
func (p *Player) Stop() {
	p.StopEffects()
	for _, t := range p.music {
		t.close()
	}
	p.music = nil
}

// Update starts, fades and ends what plays. Call it once a tick, after the stage's Update.
func (p *Player) Update() {
	rate, seconds := p.device.sampleRate(), 1/float64(p.talk.TicksPerSecond())
	step := (1 - p.duck) * seconds / duckSeconds
	if p.speaking() {
		step = -step
	}
	p.ducked = min(max(p.ducked+step, p.duck), 1)
	p.music = slices.DeleteFunc(p.music, func(t *track) bool { return !p.play(t, rate, seconds, p.MusicVolume*p.ducked) })
	p.effects = slices.DeleteFunc(p.effects, func(t *track) bool { return !p.play(t, rate, seconds, p.EffectsVolume) })
}

// track is one playing of one clip.
type track struct {
	clip  scene.Clip
	loops bool
	// level goes from 0 to 1, by fade in each second.
	level, fade float64

	// stream is nil until there is a device, and channel until enough is decoded to play.
	stream  *stream.Stream
	channel channel
	// heard is how many bytes the device has taken, and stalled the seconds since that last grew.
	heard   int64
	stalled float64
}

// play moves a track on, and reports whether there is more of it.
func (p *Player) play(t *track, rate int, seconds, volume float64) bool {
	if t.channel != nil || t.fade < 0 {
		t.level = min(max(t.level+t.fade*seconds, 0), 1)
	}
	starts := false
	switch {
	case t.stream == nil && rate > 0:
		logger := p.talk.Logger()
		t.stream = stream.Start(stream.Clip{Open: t.clip.Open, Loops: t.loops, Failed: func(path string, err error) {
			logger.Warn("ebreplique: " + path + " cannot be played: " + err.Error())
		}}, rate)
	case t.stream != nil && t.channel == nil && t.stream.Primed():
		t.channel, starts = p.device.channel(t.stream), true
	}
	t.stalled += seconds
	if t.channel != nil {
		// On a quarter of a sine, two tracks that cross are as loud together as either alone.
		t.channel.SetVolume(min(max(volume, 0), 1) * math.Sin(t.level*math.Pi/2))
		if starts {
			t.channel.Play()
		}
		if heard := t.stream.Delivered(); heard != t.heard {
			t.heard, t.stalled = heard, 0
		}
	}
	if t.fade < 0 && t.level == 0 || t.channel != nil && !t.channel.IsPlaying() || !t.loops && t.stalled > stalledSeconds {
		t.close()
		return false
	}
	return true
}

func (t *track) close() {
	if t.channel != nil {
		_ = t.channel.Close() // it fails only the second time
	}
	if t.stream != nil {
		t.stream.Cancel()
	}
}

// device is where sound goes.
type device interface {
	// sampleRate is 0 until sound can be played.
	sampleRate() int
	channel(samples io.Reader) channel
}

// channel is the part of Ebitengine's audio player that a track needs.
type channel interface {
	Play()
	IsPlaying() bool
	SetVolume(float64)
	Close() error
}

type speakers struct{}

func (speakers) sampleRate() int {
	if context := voice.AudioContext(); context != nil && context.IsReady() {
		return context.SampleRate()
	}
	return 0
}

func (speakers) channel(samples io.Reader) channel {
	player, _ := voice.AudioContext().NewPlayerF32(samples) // it never fails
	return player
}
