package staging

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // for image.Decode
	_ "image/png"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/pace"
)

// longestSide is what the graphics of every phone can hold.
const longestSide = 4096

// Picture reads and decodes the picture of an id. In a browser it lets the page draw meanwhile.
func (c *Catalog) Picture(id string) (*image.RGBA, error) {
	file, name, err := c.Open(id)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var head bytes.Buffer
	size, format, err := image.DecodeConfig(io.TeeReader(file, &head))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%s is neither PNG nor JPEG, in spite of its name; save it again as one", name)
	case err == nil && (max(size.Width, size.Height) > longestSide || min(size.Width, size.Height) < 1):
		return nil, fmt.Errorf("%s is %dx%d; scale it to at most %d pixels a side", name, size.Width, size.Height, longestSide)
	}
	var turn orientation
	if format == "jpeg" {
		turn = readOrientation(head.Bytes())
	}
	var decoded image.Image
	if err == nil {
		decoded, _, err = image.Decode(paced{bufio.NewReader(io.MultiReader(&head, file))})
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); save it again as PNG or JPEG", name, err)
	}
	pixels := image.NewRGBA(image.Rectangle{Max: turn.size(decoded.Bounds().Size())})
	row := image.NewRGBA(image.Rect(0, 0, size.Width, 1))
	for y := range size.Height {
		pace.Yield()
		draw.Draw(row, row.Rect, decoded, image.Pt(0, y), draw.Src)
		turn.putRow(pixels, y, row.Pix)
	}
	return pixels, nil
}

// UsualBackground returns the size that most of the first few backgrounds have, or zero if none can be listed.
func (c *Catalog) UsualBackground() (usual image.Point) {
	const few = 16
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(c.paths)), func(id string) bool { return !strings.HasPrefix(id, Backgrounds) })
	counts := map[image.Point]int{}
	for _, id := range ids[:min(len(ids), few)] {
		size := c.storedSize(id)
		if size == (image.Point{}) {
			continue
		}
		counts[size]++
		if counts[size] > counts[usual] || counts[size] == counts[usual] && size.Y < usual.Y {
			usual = size
		}
	}
	return usual
}

// storedSize reads only the start of a picture. It is zero for one that is damaged.
func (c *Catalog) storedSize(id string) image.Point {
	file, _, err := c.Open(id)
	if err != nil {
		return image.Point{}
	}
	defer file.Close()
	size, _, err := image.DecodeConfig(file)
	if err != nil || min(size.Width, size.Height) < 1 {
		return image.Point{}
	}
	return image.Pt(size.Width, size.Height)
}

// paced feeds a decoder in small steps, before each of which a browser may draw.
type paced struct{ io.Reader }

// stepBytes is small, since a byte of a plain picture can stand for a thousand.
const stepBytes = 64

func (p paced) Read(buffer []byte) (int, error) {
	pace.Yield()
	return p.Reader.Read(buffer[:min(len(buffer), stepBytes)])
}
