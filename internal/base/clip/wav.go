package clip

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// WAV reads a WAV file as a mixer wants it: a little-endian float32 for each ear.
// Ebitengine's own decoder takes only 8 and 16 bits, and studios deliver 24, or floats.
type WAV struct {
	format waveFormat
	data   *bufio.Reader
	// frame holds one sample of each channel as it is stored, and sample decodes one of them.
	frame  []byte
	sample func([]byte) float32
	// unread is the part of decoded that no Read has taken.
	decoded [8]byte
	unread  []byte
}

// waveFormat is how a "fmt " chunk starts.
type waveFormat struct {
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	FrameBytes, Bits     uint16
	// What follows is there only if Encoding is extensible. SubEncoding is then the real one.
	_           [8]byte
	SubEncoding uint16
}

const integers, floats, extensible = 1, 3, 0xFFFE

var little = binary.LittleEndian

// DecodeWAV reads a file up to its sound.
func DecodeWAV(file io.Reader) (*WAV, error) {
	var start struct{ Kind, _, Form [4]byte }
	_ = binary.Read(file, little, &start) // too short a file is no WAV either
	if kind := string(start.Kind[:]); kind != "RIFF" && kind != "RF64" && kind != "BW64" || string(start.Form[:]) != "WAVE" {
		return nil, errors.New("it is no WAV file")
	}
	w := &WAV{}
	for {
		var chunk struct {
			Name [4]byte
			Size uint32
		}
		if binary.Read(file, little, &chunk) != nil {
			return nil, errors.New("it ends before its sound")
		}
		if string(chunk.Name[:]) == "data" {
			w.data = bufio.NewReader(io.LimitReader(file, int64(chunk.Size)))
			return w, w.chooseDecoding()
		}
		body := io.LimitReader(file, int64(chunk.Size)+int64(chunk.Size%2)) // chunks start on even bytes
		if string(chunk.Name[:]) == "fmt " {
			padded := make([]byte, binary.Size(w.format))
			_, _ = io.ReadFull(body, padded) // most are shorter than the extensible kind
			_, _ = binary.Decode(padded, little, &w.format)
		}
		if _, err := io.Copy(io.Discard, body); err != nil {
			return nil, err
		}
	}
}

func (w *WAV) chooseDecoding() error {
	f := &w.format
	if f.Encoding == extensible {
		f.Encoding = f.SubEncoding
	}
	if f.Channels != 1 && f.Channels != 2 {
		return fmt.Errorf("it has %d channels, and not one or two", f.Channels)
	}
	switch size := (f.Bits + 7) / 8; {
	case f.Encoding == integers && size == 1:
		w.sample = func(b []byte) float32 { return float32(int(b[0])-128) / 128 }
	case f.Encoding == integers && size >= 2 && size <= 4:
		w.sample = signedSample
	case f.Encoding == floats && size == 4:
		w.sample = func(b []byte) float32 { return bounded(math.Float32frombits(little.Uint32(b))) }
	case f.Encoding == floats && size == 8:
		w.sample = func(b []byte) float32 { return bounded(float32(math.Float64frombits(little.Uint64(b)))) }
	default:
		return fmt.Errorf("it is compressed (format %d, %d bits), and not PCM or floats", f.Encoding, f.Bits)
	}
	w.frame = make([]byte, (f.Bits+7)/8*f.Channels)
	return nil
}

func signedSample(b []byte) float32 {
	var wide [4]byte
	copy(wide[4-len(b):], b)
	return float32(int32(little.Uint32(wide[:]))) / (1 << 31)
}

// bounded keeps one wild float from drowning all that is mixed with it.
func bounded(sample float32) float32 {
	if math.IsNaN(float64(sample)) {
		return 0
	}
	return min(max(sample, -1), 1)
}

// SampleRate returns the frames in a second.
func (w *WAV) SampleRate() int { return int(w.format.Rate) }

func (w *WAV) Read(buffer []byte) (n int, err error) {
	for n < len(buffer) {
		if len(w.unread) == 0 {
			if _, err := io.ReadFull(w.data, w.frame); errors.Is(err, io.ErrUnexpectedEOF) {
				return n, io.EOF
			} else if err != nil {
				return n, err
			}
			size := len(w.frame) / int(w.format.Channels)
			little.PutUint32(w.decoded[:4], math.Float32bits(w.sample(w.frame[:size])))
			little.PutUint32(w.decoded[4:], math.Float32bits(w.sample(w.frame[len(w.frame)-size:])))
			w.unread = w.decoded[:]
		}
		copied := copy(buffer[n:], w.unread)
		w.unread = w.unread[copied:]
		n += copied
	}
	return n, nil
}
