package voice

import "io/fs"

// take is one playing of one clip.
type take struct {
	packs []fs.FS
	// names is called off the frame, since the first id asked of a project works out them all.
	names func() []string
	gain  float64

	// stream is nil until the clips before this one have ended, and channel until enough is decoded to play.
	stream  *stream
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
		t.stream = startStream(t.packs, t.names, p.device.sampleRate(), p.talk.Logger())
	}
	if p.talk.Paused() {
		if t.channel != nil && !t.paused {
			t.channel.Pause()
		}
		t.paused = true
		return false
	}
	t.stalled++
	if heard := t.stream.delivered.Load(); heard != t.heard {
		t.stalled, t.heard = 0, heard
	}
	starts := t.paused
	if t.channel == nil {
		if !t.stream.primed() {
			return false
		}
		if len(t.stream.chunks) == 0 {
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

func (t *take) close() {
	if t.channel != nil {
		_ = t.channel.Close() // it fails only the second time
	}
	if t.stream != nil {
		close(t.stream.cancelled)
	}
}
