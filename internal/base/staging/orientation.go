package staging

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation says how to stand a picture upright. A phone stores a photograph as its
// sensor saw it, and notes the turn in EXIF, which every viewer obeys and Go's decoder does not.
// Rows and columns are swapped first, and then the result is mirrored.
type orientation struct{ swapped, mirroredX, mirroredY bool }

// orientations is indexed by EXIF's number. 6, say, is a phone held upright.
var orientations = map[uint16]orientation{
	2: {mirroredX: true},
	3: {mirroredX: true, mirroredY: true},
	4: {mirroredY: true},
	5: {swapped: true},
	6: {swapped: true, mirroredX: true},
	7: {swapped: true, mirroredX: true, mirroredY: true},
	8: {swapped: true, mirroredY: true},
}

// readOrientation takes the start of a JPEG. Its EXIF is a TIFF: a byte order, the
// place of a table, and there a count of entries, each a tag, a type, a length and a value.
func readOrientation(head []byte) orientation {
	const headerBytes, entryBytes, orientationTag = 8, 12, 0x112
	tiff := exifOf(head)
	if len(tiff) < headerBytes {
		return orientation{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	table := tiff[min(order.Uint32(tiff[4:]), uint32(len(tiff)-2)):]
	count, entries := order.Uint16(table), table[2:]
	for ; count > 0 && len(entries) >= entryBytes; count, entries = count-1, entries[entryBytes:] {
		if order.Uint16(entries) == orientationTag {
			return orientations[order.Uint16(entries[8:])]
		}
	}
	return orientation{}
}

// exifOf finds the segment, which starts with its length in two bytes and then its name.
func exifOf(head []byte) []byte {
	const name = "Exif\x00\x00"
	before, rest, found := bytes.Cut(head, []byte(name))
	if !found || len(before) < 2 {
		return nil
	}
	length := int(binary.BigEndian.Uint16(before[len(before)-2:])) - 2 - len(name)
	return rest[:min(max(length, 0), len(rest))]
}

// size returns the upright size of a stored picture.
func (o orientation) size(stored image.Point) image.Point {
	if o.swapped {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// putRow writes row y of a stored picture to where it belongs in the upright one.
func (o orientation) putRow(upright *image.RGBA, y int, row []byte) {
	if o == (orientation{}) {
		copy(upright.Pix[y*upright.Stride:], row)
		return
	}
	for x := range len(row) / 4 {
		at := o.size(image.Pt(x, y))
		if o.mirroredX {
			at.X = upright.Rect.Max.X - 1 - at.X
		}
		if o.mirroredY {
			at.Y = upright.Rect.Max.Y - 1 - at.Y
		}
		copy(upright.Pix[upright.PixOffset(at.X, at.Y):], row[4*x:4*x+4])
	}
}
