package recording

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/hajimehoshi/go-mp3"
	"github.com/jfreymuth/oggvorbis"

	"github.com/ebreplique/replique/internal/base/clip"
)

// tryToPlay decodes the start of a clip with the decoders that a game has, and returns why it cannot be played, or nil.
func tryToPlay(fsys fs.FS, name string) (problem error) {
	defer func() {
		if recover() != nil { // the decoders trust their input
			problem = errors.New("it is damaged")
		}
	}()
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	data := bufio.NewReader(file)
	if start, _ := data.Peek(64); bytes.Contains(start, []byte("version https://git-lfs")) {
		return errors.New("it is only a pointer of Git LFS; run `git lfs pull`")
	}
	format := clip.Format(name)
	rate, read, err := firstSound(data, format)
	switch {
	case read > 0:
		return clip.CheckRate(rate)
	case rate > 0 && (err == nil || errors.Is(err, io.EOF)):
		return errors.New("it holds no sound")
	}
	return fmt.Errorf("it cannot be decoded as %s (%w)", map[string]string{"ogg": "Ogg Vorbis", "mp3": "MP3", "wav": "WAV"}[format], err)
}

// firstSound returns a clip's sample rate, and how much one read of it gave.
func firstSound(data *bufio.Reader, format string) (rate, read int, err error) {
	var sound interface {
		io.Reader
		SampleRate() int
	}
	switch format {
	case "ogg":
		return firstVorbis(data)
	case "mp3":
		if err := clip.SkipTags(data); err != nil {
			return 0, 0, err
		}
		sound, err = mp3.NewDecoder(data)
	default:
		sound, err = clip.DecodeWAV(data)
	}
	if err != nil {
		return 0, 0, err
	}
	read, err = sound.Read(make([]byte, 64))
	return sound.SampleRate(), read, err
}

func firstVorbis(data io.Reader) (rate, read int, err error) {
	sound, err := oggvorbis.NewReader(data)
	if err != nil {
		return 0, 0, err
	}
	if sound.Channels() > 2 {
		return 0, 0, fmt.Errorf("it has %d channels, and not one or two", sound.Channels())
	}
	read, err = sound.Read(make([]float32, 64))
	return sound.SampleRate(), read, err
}
