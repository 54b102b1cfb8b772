package voice

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"slices"
	"testing"
)

// decodeAll returns how many bytes of sound a file gives.
func decodeAll(file []byte, format string) (size int, err error) {
	s := &stream{chunks: make(chan []byte), cancelled: make(chan struct{})}
	go func() {
		defer close(s.chunks)
		err = s.decode(bytes.NewReader(file), format, rate)
	}()
	for chunk := range s.chunks {
		size += len(chunk)
	}
	return size, err
}

func TestTheSizeThatATagClaimsIsNotAllocated(t *testing.T) {
	tone, err := os.ReadFile("testdata/tone.mp3")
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
		file := level(1, 1)
		binary.LittleEndian.PutUint32(file[24:], damaged)
		if size, err := decodeAll(file, "wav"); err == nil || size > 0 {
			t.Errorf("at %d Hz: %d bytes, %v", damaged, size, err)
		}
	}
}

func TestACancelledClipIsNotSearchedToItsEnd(t *testing.T) {
	s, file := &stream{cancelled: make(chan struct{})}, bytes.NewReader(make([]byte, 1<<20))
	close(s.cancelled)
	if err := s.decode(file, "mp3", rate); !errors.Is(err, errCancelled) || file.Len() == 0 {
		t.Errorf("%d bytes are left: %v", file.Len(), err)
	}
}
