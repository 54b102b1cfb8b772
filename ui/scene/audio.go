package scene

import "io/fs"

// Audio plays a stage's music and effects. Package sound has one, and a game
// with a mixer of its own can give the stage that instead.
type Audio interface {
	// PlayMusic fades from the music that plays to a clip, which loops. The zero Clip is silence.
	PlayMusic(clip Clip, seconds float64)
	PlayEffect(clip Clip)
	// EffectPlays reports whether an effect is being heard, or is about to be.
	EffectPlays() bool
	StopEffects()
}

// Clip is a piece of music or an effect.
type Clip struct {
	// Name is as in [State].
	Name string
	// Open returns its file, and that file's path. Any goroutine may call it.
	Open func() (fs.File, string, error)
}

// SetAudio makes the stage heard, from the music that should be playing now.
func (s *Stage) SetAudio(audio Audio) {
	s.audio = audio
	s.shown.Music = ""
}

func (s *Stage) clip(folder, name string) Clip {
	if name == "" {
		return Clip{}
	}
	catalog := s.catalog
	return Clip{name, func() (fs.File, string, error) { return catalog.Open(folder + name) }}
}

type silence struct{}

func (silence) PlayMusic(Clip, float64) {}
func (silence) PlayEffect(Clip)         {}
func (silence) EffectPlays() bool       { return false }
func (silence) StopEffects()            {}
