package clip

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFolders(t *testing.T) {
	pack := fstest.MapFS{"voice/zh/a.ogg": {}, "voice/zh-Hant/a.ogg": {}, "voice/pt_BR/a.ogg": {}, "voice/nb/a.ogg": {}}
	for language, want := range map[string]string{"zh-TW": "zh-Hant zh-TW", "pt": "pt_BR pt", "no": "nb no", "da": "da", "fr-CA": "fr-CA fr"} {
		if got := strings.ReplaceAll(strings.Join(Folders(language, pack), " "), "voice/", ""); got != want {
			t.Errorf("%s: got %s, want %s", language, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	names := Line{"hi", "Old Tom/é", "2-f"}.Names([]string{"v"})
	got := fmt.Sprint(slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, ".ogg") }))
	if want := "[v/hi.Old_Tom_é.2-f.ogg v/hi.Old_Tom_é.ogg v/hi.2-f.ogg v/hi.ogg]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func packed(values ...any) (data []byte) {
	for _, v := range values {
		data, _ = binary.Append(data, little, v)
	}
	return data
}

func chunk(name string, body []byte) []byte {
	return slices.Concat([]byte(name), packed(uint32(len(body))), body, make([]byte, len(body)%2))
}

// wave has the chunks that a studio's tools put around the sound.
func wave(encoding, channels, bits uint16, extended bool, sound []byte) []byte {
	format := packed(encoding, channels, uint32(48000), uint32(0), channels*bits/8, bits)
	if extended {
		format = slices.Concat(packed(uint16(extensible)), format[2:], packed(uint16(22), bits, uint32(4), encoding), make([]byte, 14))
	}
	return chunk("RIFF", slices.Concat([]byte("WAVE"), chunk("bext", []byte("odd")), chunk("fmt ", format), chunk("data", sound), chunk("iXML", []byte("<take/>"))))
}

func decoded(file []byte) string {
	w, err := DecodeWAV(bytes.NewReader(file))
	if err != nil {
		return err.Error()
	}
	data, _ := io.ReadAll(w)
	samples := make([]float32, len(data)/4)
	_, _ = binary.Decode(data, little, samples)
	return fmt.Sprint(w.SampleRate(), samples)
}

func TestWAV(t *testing.T) {
	for _, c := range []struct {
		encoding, bits uint16
		sound          []byte
	}{
		{integers, 8, []byte{192, 0}}, {integers, 16, packed(int16(1<<14), int16(-1<<15))}, {integers, 24, []byte{0, 0, 0x40, 0, 0, 0x80}},
		{integers, 32, packed(int32(1<<30), int32(-1<<31))}, {floats, 32, packed(float32(0.5), float32(-7))}, {floats, 64, packed(0.5, math.Inf(-1))},
	} {
		for _, extended := range []bool{false, true} {
			got := decoded(wave(c.encoding, 1, c.bits, extended, c.sound)) + decoded(wave(c.encoding, 2, c.bits, extended, c.sound))
			if got != "48000 [0.5 0.5 -1 -1]48000 [0.5 -1]" {
				t.Errorf("format %d, %d bits: got %s", c.encoding, c.bits, got)
			}
		}
	}
	for want, file := range map[string][]byte{
		"no WAV": []byte("OggS"), "compressed": wave(2, 1, 4, false, nil), "6 channels": wave(integers, 6, 16, true, nil), "ends before": wave(integers, 1, 16, false, nil)[:30],
	} {
		if got := decoded(file); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(wave(integers, 2, 24, true, make([]byte, 13)))
	f.Fuzz(func(_ *testing.T, file []byte) { decoded(file) })
}
