package clip

import (
	"bufio"
	"bytes"
	"slices"
	"testing"
)

func TestAnMP3ThatWouldBeGarbledIsRefused(t *testing.T) {
	// The third byte of a header has the bit rate, the sample rate and the padding.
	frame := func(third byte, size int) []byte { return append([]byte{0xFF, 0xF3, third}, make([]byte, size-3)...) }
	for name, c := range map[string]struct {
		file    []byte
		refused bool
	}{
		"32 kbit/s, padded": {slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x00\x00"), frame(0x40, 104), frame(0x42, 105)), true},
		"32 kbit/s, never padded, as at a variable rate": {slices.Concat(frame(0x40, 104), frame(0x40, 104)), false},
		"64 kbit/s, padded": {slices.Concat(frame(0x80, 208), frame(0x82, 209)), false},
		"24,000 Hz":         {slices.Concat(frame(0x44, 96), frame(0x44, 96)), false},
	} {
		if err := StartMP3(bufio.NewReader(bytes.NewReader(c.file))); (err != nil) != c.refused {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
