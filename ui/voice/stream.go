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

	"github.com/ebreplique/replique/internal/base/clip"
	"github.com/ebreplique/replique/internal/base/pace"
)

const (
	// frameBytes is a float32 for each ear.
	frameBytes = 8
	// stepBytes is the most that is decoded or resampled between two chances for a browser to draw.
	stepBytes = 128 * frameBytes
	// A chunk is about 20 ms of sound.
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
		if err != nil && !errors.Is(err, errCancelled) {
			logger.Warn("voice: a clip cannot be played: save it as Ogg Vorbis, MP3 or WAV, to match its extension", "clip", name, "error", err)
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
	source, err := newDecoder(bufio.NewReader(s.paced(file)), format)
	if err != nil {
		return err
	}
	if err := clip.CheckRate(source.SampleRate()); err != nil {
		return err
	}
	samples := s.paced(audio.ResampleReaderF32(s.paced(source), 0, source.SampleRate(), sampleRate))
	for {
		chunk := make([]byte, chunkBytes)
		n, err := io.ReadFull(samples, chunk)
		n -= n % frameBytes
		if n > 0 {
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

func newDecoder(file *bufio.Reader, format string) (decoder, error) {
	switch format {
	case "ogg":
		return vorbis.DecodeF32(file)
	case "mp3":
		if err := clip.SkipTags(file); err != nil {
			return nil, err
		}
		return mp3.DecodeF32(file)
	}
	return clip.DecodeWAV(file)
}

var errCancelled = errors.New("the clip is no longer wanted")

// paced goes between the stages of decoding. It reads in small steps, before
// each of which a browser may draw and the stream may be cancelled.
type paced struct {
	source    io.Reader
	cancelled <-chan struct{}
}

func (s *stream) paced(source io.Reader) paced { return paced{source, s.cancelled} }

func (p paced) Read(buffer []byte) (int, error) {
	pace.Yield()
	select {
	case <-p.cancelled:
		return 0, errCancelled
	default:
		return p.source.Read(buffer[:min(len(buffer), stepBytes)])
	}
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
