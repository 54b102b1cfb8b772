package main

import (
	"encoding/binary"
	"math"

	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/ebreplique/replique/ui"
	"github.com/ebreplique/replique/ui/voice"
)

// pitches gives each speaker a note, in hertz. Narration is silent.
var pitches = map[string]float64{"Guard": 196, "Pim": 440, "Rook": 147}

// blips holds a sound for each speaker, once there is a device to play it on.
type blips map[string]*audio.Player

// listen is called every tick, so that the context exists by the first press, which a browser needs to allow sound.
func (b blips) listen() {
	if context := voice.AudioContext(); context != nil && len(b) == 0 {
		for speaker, pitch := range pitches {
			b[speaker] = context.NewPlayerF32FromBytes(squareWave(pitch, context.SampleRate()))
		}
	}
}

// play is the box's OnType. A blip at every third character is enough to sound like speech.
func (b blips) play(typed ui.Typed) {
	if sound := b[typed.Speaker]; sound != nil && typed.Index%3 == 0 && sound.Rewind() == nil {
		sound.Play()
	}
}

// squareWave returns a twentieth of a second of a note that dies away, in stereo.
func squareWave(pitch float64, sampleRate int) (samples []byte) {
	const volume = 0.08
	length := sampleRate / 20
	for i := range length {
		level := math.Copysign(volume*float64(length-i)/float64(length), math.Sin(2*math.Pi*pitch*float64(i)/float64(sampleRate)))
		for range 2 {
			samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(float32(level)))
		}
	}
	return samples
}
