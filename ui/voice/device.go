package voice

import (
	"io"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2/audio"
)

// device is where sound goes. Until it is ready, only open may be called.
type device interface {
	open()
	ready() bool
	sampleRate() int
	channel(samples io.Reader) channel
}

// channel is the part of [audio.Player] that a take needs.
type channel interface {
	Play()
	Pause()
	IsPlaying() bool
	SetVolume(float64)
	Close() error
}

// ownSampleRate is that of a context made here: the usual one for recorded speech.
const ownSampleRate = 48000

// speakers is Ebitengine's audio.
type speakers struct {
	logger  func() *slog.Logger
	context *audio.Context
	probe   sync.Once
	found   atomic.Bool
}

// open takes the game's context, or makes one. A context on a machine with no
// sound makes RunGame fail, so it looks for some first, off the frame.
func (s *speakers) open() {
	if s.context != nil {
		return
	}
	s.context = audio.CurrentContext()
	if s.context != nil {
		return
	}
	s.probe.Do(func() {
		logger := s.logger()
		go func() {
			s.found.Store(hasSound())
			if !s.found.Load() {
				logger.Warn("voice: this machine has no sound device, so lines are not spoken")
			}
		}()
	})
	if s.found.Load() {
		s.context = audio.NewContext(ownSampleRate)
	}
}

var gameSpeakers = speakers{logger: func() *slog.Logger { return slog.New(slog.DiscardHandler) }}

// AudioContext returns the game's audio context, for sounds of its own such as blips. If there is
// none it makes one, but only once it has found a sound device, since without one a context makes
// RunGame fail. Until then, and for ever on a silent machine, it returns nil. Call it each tick.
func AudioContext() *audio.Context {
	gameSpeakers.open()
	return gameSpeakers.context
}

func (s *speakers) ready() bool { return s.context != nil && s.context.IsReady() }

func (s *speakers) sampleRate() int { return s.context.SampleRate() }

func (s *speakers) channel(samples io.Reader) channel {
	player, _ := s.context.NewPlayerF32(samples) // it never fails
	return player
}
