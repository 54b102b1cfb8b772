// Package audition tries a sound file with the decoders that a game has. It links no audio device.
package audition

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/hajimehoshi/go-mp3"
	"github.com/jfreymuth/oggvorbis"

	"github.com/ebreplique/replique/internal/base/clip"
)

// Start returns why the file of this name cannot start to play, or nil.
func Start(file io.Reader, name string) error { return try(file, name, 64) }

// Whole returns why the file of this name cannot play to its end, or nil.
func Whole(file io.Reader, name string) error { return try(file, name, math.MaxInt64) }

var formatNames = map[string]string{"ogg": "Ogg Vorbis", "mp3": "MP3", "wav": "WAV"}

func try(file io.Reader, name string, mostBytes int64) (problem error) {
	defer func() {
		if recover() != nil { // the decoders trust their input
			problem = errors.New("it is damaged")
		}
	}()
	data := bufio.NewReader(file)
	switch start, _ := data.Peek(64); {
	case bytes.Contains(start, []byte("version https://git-lfs")):
		return errors.New("it is only a pointer of Git LFS; run `git lfs pull`")
	case bytes.Contains(start, []byte("OpusHead")):
		return errors.New("it is Opus; save it again as Ogg Vorbis")
	}
	format := clip.Format(name)
	sound, err := decoder(data, format)
	var heard int64
	if err == nil {
		heard, err = io.Copy(io.Discard, io.LimitReader(sound, mostBytes))
	}
	switch {
	case err != nil:
		return fmt.Errorf("it cannot be decoded as %s (%w)", formatNames[format], err)
	case heard == 0:
		return errors.New("it holds no sound")
	}
	return clip.CheckRate(sound.SampleRate())
}

type samples interface {
	io.Reader
	SampleRate() int
}

func decoder(file *bufio.Reader, format string) (samples, error) {
	switch format {
	case "ogg":
		reader, err := oggvorbis.NewReader(file)
		if err == nil && reader.Channels() > 2 {
			return nil, fmt.Errorf("it has %d channels, and not one or two", reader.Channels())
		}
		return vorbis{reader, make([]float32, 4096)}, err
	case "mp3":
		if err := clip.StartMP3(file); err != nil {
			return nil, err
		}
		return mp3.NewDecoder(file)
	}
	return clip.DecodeWAV(file)
}

// vorbis counts a byte for each sample, and keeps none.
type vorbis struct {
	*oggvorbis.Reader
	buffer []float32
}

func (v vorbis) Read(p []byte) (int, error) {
	return v.Reader.Read(v.buffer[:min(len(p), len(v.buffer))])
}
