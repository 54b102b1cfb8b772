package recipes

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/voice"
)

// pitches gives each speaker a note, in hertz. Anyone else is silent.
var pitches = map[string]float64{"Mouse": 880, "Bear": 110}

func blip(typed ui.Typed) {
	context := voice.AudioContext()
	pitch, speaks := pitches[typed.Speaker]
	if context != nil && speaks && typed.Index%2 == 0 {
		context.NewPlayerF32FromBytes(beep(pitch, context.SampleRate())).Play()
	}
}

// beep returns a twentieth of a second of a note that dies away, in stereo.
func beep(pitch float64, sampleRate int) (samples []byte) {
	length := sampleRate / 20
	for i := range length {
		volume := 0.2 * float64(length-i) / float64(length)
		level := math.Float32bits(float32(volume * math.Sin(2*math.Pi*pitch*float64(i)/float64(sampleRate))))
		samples = binary.LittleEndian.AppendUint32(samples, level)
		samples = binary.LittleEndian.AppendUint32(samples, level)
	}
	return samples
}

func TestEachSpeakerWithAPitchIsTyped(t *testing.T) {
	heard := map[string]int{}
	g := newGame(t, "blips.rep", &ui.BoxOptions{OnType: func(typed ui.Typed) {
		blip(typed)
		heard[typed.Speaker]++
	}})
	g.talk.Attach(nil, "blips.rep", nil).Start("start")
	g.readsToTheEnd("Is anyone at home?", "Nobody at all.")
	for speaker := range pitches {
		if heard[speaker] == 0 {
			t.Errorf("%s was never heard, only %v", speaker, heard)
		}
	}
}
