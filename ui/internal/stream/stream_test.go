package stream

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"os"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/ui/internal/fixture"
)

const rate = 48000

func clipOf(file []byte, format string, failure *error) Clip {
	return Clip{
		Open: func() (fs.File, string, error) {
			opened, err := fstest.MapFS{"clip": {Data: file}}.Open("clip")
			return opened, "clip." + format, err
		},
		Failed: func(_ string, err error) { *failure = err },
	}
}

// decodeAll returns how many bytes of sound a file gives.
func decodeAll(file []byte, format string) (size int, err error) {
	for chunk := range Start(clipOf(file, format, &err), rate).chunks {
		size += len(chunk)
	}
	return size, err
}

func TestTheSizeThatATagClaimsIsNotAllocated(t *testing.T) {
	tone, err := os.ReadFile("../../voice/testdata/tone.mp3")
	if err != nil {
		t.Fatal(err)
	}
	sound := append([]byte("ID3\x03\x00\x00\x00\x00\x01\x02"), make([]byte, 130)...)
	want, _ := decodeAll(tone, "mp3")
	if got, err := decodeAll(slices.Concat(sound, sound, tone), "mp3"); err != nil || got != want || got == 0 {
		t.Errorf("after two tags: %d bytes, not %d: %v", got, want, err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = decodeAll(slices.Concat(sound, []byte("ID3\x03\x00\x00\xff\xff\xff\xff"), tone), "mp3")
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; err == nil || spent > 10<<20 {
		t.Errorf("a damaged tag took %d bytes: %v", spent, err)
	}
}

func TestADamagedSampleRateIsRefused(t *testing.T) {
	for _, damaged := range []uint32{1, 1 << 30} {
		file := fixture.Level(1, 1)
		binary.LittleEndian.PutUint32(file[24:], damaged)
		if size, err := decodeAll(file, "wav"); err == nil || size > 0 {
			t.Errorf("at %d Hz: %d bytes, %v", damaged, size, err)
		}
	}
}

func TestACancelledClipIsNotSearchedToItsEnd(t *testing.T) {
	s := &Stream{cancelled: make(chan struct{})}
	s.Cancel()
	if err := s.decode(&source{Clip: clipOf(make([]byte, 1<<20), "mp3", nil), stream: s}, rate); !errors.Is(err, errCancelled) {
		t.Error(err)
	}
}

func TestALoopHasNoGapAndAnEmptyOneEnds(t *testing.T) {
	var failure error
	steady, empty := clipOf(fixture.Level(64, 3), "wav", &failure), clipOf(fixture.Level(64, 0), "wav", &failure)
	steady.Loops, empty.Loops = true, true
	s := Start(steady, 44100)
	defer s.Cancel()
	<-s.chunks // the resampler starts from silence
	for range 20 {
		for sample := range slices.Chunk(<-s.chunks, 4) {
			if level := math.Float32frombits(binary.LittleEndian.Uint32(sample)); level < 0.45 || level > 0.55 {
				t.Fatalf("the level jumps to %v", level)
			}
		}
	}
	if chunk := <-Start(empty, rate).chunks; chunk != nil {
		t.Errorf("an empty file gave %d bytes", len(chunk))
	}
}

func BenchmarkDecodeASecond(b *testing.B) {
	for _, format := range []string{"ogg", "mp3"} {
		b.Run(format, func(b *testing.B) {
			tone, _ := os.ReadFile("../../voice/testdata/tone." + format)
			for b.Loop() {
				_, _ = decodeAll(tone, format)
			}
		})
	}
}

// Run it with -fuzzminimizetime 10x: by default, shrinking each new clip takes a minute.
func FuzzDecode(f *testing.F) {
	f.Add(fixture.Level(1, 1), "wav")
	f.Add([]byte("ID3\x03\x00\x00\xff\xff\xff\xff"), "mp3")
	for _, format := range []string{"ogg", "mp3"} {
		file, _ := os.ReadFile("../../voice/testdata/tone." + format)
		f.Add(file[:len(file)-200], format)
	}
	f.Fuzz(func(t *testing.T, file []byte, format string) {
		s := Start(clipOf(file, format, new(error)), rate)
		defer s.Cancel()
		for range mostChunks {
			if chunk := <-s.chunks; len(chunk)%frameBytes != 0 {
				t.Fatalf("a chunk of %d bytes would swap the ears", len(chunk))
			}
		}
	})
}
