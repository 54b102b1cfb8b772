// Package stream decodes sound off the frame, for voices, music and effects.
package stream

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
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

// Stream is a clip that a goroutine of its own decodes. The mixer reads it, and
// is never kept waiting or given an error, which would end the game.
type Stream struct {
	chunks    chan []byte
	cancelled chan struct{}
	decoded   atomic.Bool
	delivered atomic.Int64
	// rest is what the mixer left of a chunk.
	rest []byte
}

// Clip says what to decode. Its funcs are called off the frame.
type Clip struct {
	// Open gives the file and its path. With no file and no error, the stream is empty.
	Open   func() (fs.File, string, error)
	Failed func(path string, err error)
	// Loops starts it again at its end, with no gap.
	Loops bool
}

// Start begins to decode a clip, as two channels of float32 at a sample rate.
func Start(c Clip, sampleRate int) *Stream {
	s := &Stream{chunks: make(chan []byte, mostChunks), cancelled: make(chan struct{})}
	go func() {
		defer close(s.chunks)
		defer s.decoded.Store(true)
		from := &source{Clip: c, stream: s}
		defer from.close()
		if err := s.decode(from, sampleRate); err != nil && !errors.Is(err, errCancelled) {
			c.Failed(from.path, err)
		}
	}()
	return s
}

// source gives a clip's samples, at its own rate.
type source struct {
	Clip
	decoder
	stream *Stream
	file   fs.File
	path   string
	// gave says that there has been sound since the file was opened, so that an empty one does not loop.
	gave bool
}

func (s *source) open() (err error) {
	s.close()
	s.gave = false
	s.file, s.path, err = s.Open()
	if err != nil || s.file == nil {
		return err
	}
	// Given a reader that can seek, two of the decoders would first scan the whole file.
	s.decoder, err = newDecoder(bufio.NewReader(s.stream.paced(s.file)), clip.Format(s.path))
	return err
}

func (s *source) close() {
	if s.file != nil {
		s.file.Close()
	}
}

func (s *source) Read(buffer []byte) (int, error) {
	n, err := s.decoder.Read(buffer)
	s.gave = s.gave || n > 0
	if !s.Loops || !s.gave || !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return n, err
	}
	if err := s.open(); err != nil || n > 0 {
		return n, err
	}
	return s.Read(buffer) // the resampler takes an empty read for silence
}

func (s *Stream) decode(from *source, sampleRate int) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the decoders trust their input
			err = fmt.Errorf("damaged file: %v", cause)
		}
	}()
	if err := from.open(); err != nil || from.file == nil {
		return err
	}
	if err := clip.CheckRate(from.SampleRate()); err != nil {
		return err
	}
	samples := s.paced(audio.ResampleReaderF32(s.paced(from), 0, from.SampleRate(), sampleRate))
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
		if err := clip.StartMP3(file); err != nil {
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

func (s *Stream) paced(source io.Reader) paced { return paced{source, s.cancelled} }

func (p paced) Read(buffer []byte) (int, error) {
	pace.Yield()
	select {
	case <-p.cancelled:
		return 0, errCancelled
	default:
		return p.source.Read(buffer[:min(len(buffer), stepBytes)])
	}
}

// Primed reports whether playing can begin without a gap.
func (s *Stream) Primed() bool { return s.decoded.Load() || len(s.chunks) >= leadChunks }

// Waiting reports whether there is decoded sound that the mixer has not read.
func (s *Stream) Waiting() bool { return len(s.chunks) > 0 }

// Delivered counts the bytes that the mixer has read.
func (s *Stream) Delivered() int64 { return s.delivered.Load() }

// Cancel stops the decoding. Call it once.
func (s *Stream) Cancel() { close(s.cancelled) }

// Read gives what has been decoded, which may be nothing yet.
func (s *Stream) Read(buffer []byte) (n int, err error) {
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
