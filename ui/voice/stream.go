package voice

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"github.com/ebreplique/replique/internal/clip"
	"github.com/ebreplique/replique/internal/pace"
)

const (
	// frameBytes is a float32 for each ear.
	frameBytes = 8
	// A chunk is about 20 ms of sound, which a browser decodes well within a frame.
	chunkBytes = 1024 * frameBytes
	// A clip starts once leadChunks are decoded, and decoding stays at most mostChunks ahead.
	leadChunks, mostChunks = 12, 64
)

// stream is a clip that a goroutine of its own decodes. The mixer reads it, and
// is never kept waiting or given an error, which would end the game.
type stream struct {
	chunks    chan []byte
	cancelled chan struct{}
	decoded   atomic.Bool
	delivered atomic.Int64
	// rest is what the mixer left of a chunk.
	rest []byte
}

func startStream(packs []fs.FS, names func() []string, sampleRate int, logger *slog.Logger) *stream {
	s := &stream{chunks: make(chan []byte, mostChunks), cancelled: make(chan struct{})}
	go func() {
		defer close(s.chunks)
		defer s.decoded.Store(true)
		file, name, err := openFirst(packs, names())
		if file != nil {
			defer file.Close()
			err = s.decode(file, clip.Format(name), sampleRate)
		}
		if err != nil {
			logger.Warn("voice: a clip cannot be played: save it as Ogg Vorbis, MP3 or 16-bit WAV, to match its extension", "clip", name, "error", err)
		}
	}()
	return s
}

// openFirst returns no file and no error for a line that has no clip.
func openFirst(packs []fs.FS, names []string) (fs.File, string, error) {
	for _, name := range names {
		for _, pack := range packs {
			pace.Yield()
			switch file, err := pack.Open(name); {
			case err == nil:
				return file, name, nil
			case !errors.Is(err, fs.ErrNotExist):
				return nil, name, err
			}
		}
	}
	return nil, "", nil
}

func (s *stream) decode(file io.Reader, format string, sampleRate int) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the decoders trust their input
			err = fmt.Errorf("damaged file: %v", cause)
		}
	}()
	// Given a reader that can seek, two of the decoders would first scan the whole file.
	source, err := newDecoder(bufio.NewReader(paced{file}), format)
	if err != nil {
		return err
	}
	samples := audio.ResampleReaderF32(source, 0, source.SampleRate(), sampleRate)
	for {
		pace.Yield()
		chunk := make([]byte, chunkBytes)
		n, err := io.ReadFull(samples, chunk)
		if n -= n % frameBytes; n > 0 {
			select {
			case s.chunks <- chunk[:n]:
			case <-s.cancelled:
				return nil
			}
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

type decoder interface {
	io.Reader
	SampleRate() int
}

func newDecoder(file io.Reader, format string) (decoder, error) {
	switch format {
	case "ogg":
		return vorbis.DecodeF32(file)
	case "mp3":
		return mp3.DecodeF32(file)
	}
	return wav.DecodeF32(file)
}

// paced lets a browser draw while a decoder reads through a long header.
type paced struct{ io.Reader }

func (p paced) Read(buffer []byte) (int, error) {
	pace.Yield()
	return p.Reader.Read(buffer)
}

// primed reports whether playing can begin without a gap.
func (s *stream) primed() bool { return s.decoded.Load() || len(s.chunks) >= leadChunks }

// Read gives what has been decoded, which may be nothing yet.
func (s *stream) Read(buffer []byte) (n int, err error) {
	defer func() { s.delivered.Add(int64(n)) }()
	for n < len(buffer) {
		if len(s.rest) == 0 {
			select {
			case s.rest = <-s.chunks:
				if s.rest == nil {
					return n, io.EOF
				}
			default:
				return n, nil
			}
		}
		copied := copy(buffer[n:], s.rest)
		n, s.rest = n+copied, s.rest[copied:]
	}
	return n, nil
}
