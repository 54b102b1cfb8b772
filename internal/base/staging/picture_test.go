package staging

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// photograph is a black JPEG with a white corner at the top left.
func photograph(width, height int) []byte {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(picture, image.Rect(0, 0, 8, 8), image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, nil)
	return file.Bytes()
}

// exif has two entries, as few cameras put the orientation first.
func exif(mark string, order binary.ByteOrder, turn uint16) []byte {
	data := []byte("Exif\x00\x00" + mark)
	for _, field := range []any{
		uint16(42), uint32(8), uint16(2), [2]uint16{0x100, 3}, uint32(1), [2]uint16{32}, [2]uint16{0x112, 3}, uint32(1), [2]uint16{turn},
	} {
		data, _ = binary.Append(data, order, field)
	}
	return data
}

func withEXIF(file, exif []byte) []byte {
	return slices.Concat(file[:2], []byte{0xff, 0xe1, 0, byte(2 + len(exif))}, exif, file[2:])
}

func decode(file []byte) (*image.RGBA, error) {
	return List(fstest.MapFS{"Backgrounds/IMG 1.JPG": {Data: file}}).Picture("backgrounds/img_1")
}

func TestAPhotographStandsUpright(t *testing.T) {
	for turn, want := range []string{
		"(32,16) (0,0)", "(32,16) (0,0)", "(32,16) (31,0)", "(32,16) (31,15)", "(32,16) (0,15)",
		"(16,32) (0,0)", "(16,32) (15,0)", "(16,32) (15,31)", "(16,32) (0,31)", "(32,16) (0,0)",
	} {
		for mark, order := range map[string]binary.ByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			pixels, err := decode(withEXIF(photograph(32, 16), exif(mark, order, uint16(turn))))
			if err != nil {
				t.Fatal(err)
			}
			size := pixels.Rect.Size()
			got := fmt.Sprint(size)
			for _, corner := range []image.Point{{}, {size.X - 1, 0}, {0, size.Y - 1}, {size.X - 1, size.Y - 1}} {
				if pixels.RGBAAt(corner.X, corner.Y).R > 0x80 {
					got += fmt.Sprint(" ", corner)
				}
			}
			if got != want {
				t.Errorf("%s, orientation %d: the size and the white corner are %s, want %s", mark, turn, got, want)
			}
		}
	}
}

func TestDamagedEXIFLeavesThePictureWhole(t *testing.T) {
	whole := exif("MM", binary.BigEndian, 3)
	for i := range whole {
		spoilt := slices.Clone(whole)
		spoilt[i] = 0xff
		for _, damaged := range [][]byte{whole[:i], spoilt} {
			if pixels, err := decode(withEXIF(photograph(32, 16), damaged)); err != nil || pixels.Rect.Dx() != 32 {
				t.Fatalf("%q: %v", damaged, err)
			}
		}
	}
}

func TestAPictureThatCannotShowSaysWhy(t *testing.T) {
	whole := photograph(32, 16)
	for want, file := range map[string][]byte{
		"neither PNG nor JPEG": []byte("RIFF\x00\x00\x00\x00WEBPVP8 "), "damaged": whole[:len(whole)-9], "4097x8; scale it": photograph(4097, 8),
	} {
		if _, err := decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
