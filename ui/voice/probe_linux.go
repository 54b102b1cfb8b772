//go:build !android

package voice

import (
	"path/filepath"
	"slices"

	"github.com/jfreymuth/pulse"
	"golang.org/x/sys/unix"
)

// hasSound looks where Ebitengine will: for a PulseAudio or PipeWire server, then for a card that ALSA may play on.
func hasSound() bool {
	if client, err := pulse.NewClient(); err == nil {
		defer client.Close()
		if _, err := client.DefaultSink(); err == nil {
			return true
		}
	}
	cards, _ := filepath.Glob("/dev/snd/pcmC*D*p")
	return slices.ContainsFunc(cards, func(card string) bool { return unix.Access(card, unix.W_OK) == nil })
}
