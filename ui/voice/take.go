package voice

import (
	"errors"
	"io/fs"
	"log/slog"

	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/ui/internal/stream"
)

// take is one playing of one clip.
type take struct {
	packs []fs.FS
	// names is called off the frame, since the first id asked of a project works out them all.
	names func() []string
	gain  float64

	// stream is nil until the clips before this one have ended, and channel until enough is decoded to play.
	stream  *stream.Stream
	channel channel
	paused  bool
	// heard is how many bytes the device has taken, and stalled the ticks since that last grew.
	stalled int
	heard   int64
}

// update moves the take on, and reports whether it is over.
func (t *take) update(p *Player) (over bool) {
	if !p.device.ready() {
		return false
	}
	if t.stream == nil {
		t.stream = stream.Start(t.clip(p.talk.Logger()), p.device.sampleRate())
	}
	if p.talk.Paused() {
		if t.channel != nil && !t.paused {
			t.channel.Pause()
		}
		t.paused = true
		return false
	}
	t.stalled++
	if heard := t.stream.Delivered(); heard != t.heard {
		t.stalled, t.heard = 0, heard
	}
	starts := t.paused
	if t.channel == nil {
		if !t.stream.Primed() {
			return false
		}
		if !t.stream.Waiting() {
			return true
		}
		t.channel, starts = p.device.channel(t.stream), true
	}
	t.channel.SetVolume(p.Volume * t.gain)
	t.paused = false
	if starts {
		t.channel.Play()
	}
	return !t.channel.IsPlaying()
}

func (t *take) clip(logger *slog.Logger) stream.Clip {
	return stream.Clip{
		Open: func() (fs.File, string, error) { return openFirst(t.packs, t.names()) },
		Failed: func(path string, err error) {
			logger.Warn("voice: a clip cannot be played: save it as Ogg Vorbis, MP3 or WAV, to match its extension", "clip", path, "error", err)
		},
	}
}

// openFirst returns no file and no error for a line that has no clip.
func openFirst(packs []fs.FS, names []string) (fs.File, string, error) {
	for _, name := range names {
		for _, pack := range packs {
			pace.Yield()
			switch file, err := pack.Open(name); {
			case err == nil && clip.IsSilenced(packs, pack, name):
				_ = file.Close() // it was only read
			case err == nil:
				return file, name, nil
			case !errors.Is(err, fs.ErrNotExist):
				return nil, name, err
			}
		}
	}
	return nil, "", nil
}

func (t *take) close() {
	if t.channel != nil {
		_ = t.channel.Close() // it fails only the second time
	}
	if t.stream != nil {
		t.stream.Cancel()
	}
}
