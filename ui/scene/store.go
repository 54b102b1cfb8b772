package scene

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/internal/base/staging"
	"github.com/ebreplique/replique/ui"
)

// picture is a file, which may or may not be in memory.
type picture struct {
	id string
	// image is nil until it is decoded, and after it is dropped. Its size, once known, stays.
	image *ebiten.Image
	size  image.Point
	// err is why it shows as a placeholder, and label that placeholder's name.
	err      error
	reported bool
	label    *ui.Label
	// stamp is the file's when it was read. stale says that it has changed since.
	stamp string
	stale bool
	// wantedIn is the last update in which it was on the stage or coming.
	wantedIn int
}

func (p *picture) bytes() int { return 4 * p.size.X * p.size.Y }

// isReady reports whether there is something to draw. No picture at all is ready too.
func (p *picture) isReady() bool { return p == nil || p.image != nil || p.err != nil }

// store decodes pictures one at a time, off the frame, and drops those that have been unwanted for longest.
type store struct {
	pictures map[string]*picture
	// needed holds what is on the stage, and ahead what may soon be, the nearest first.
	needed, ahead []*picture
	// held is the pictures in memory, whose bytes add up to used.
	held        []*picture
	used, limit int
	updates     int
	job         *job
}

// job is a picture on its way. A goroutine sets pixels, stamp and err, and closes decoded.
type job struct {
	picture *picture
	decoded chan struct{}
	pixels  *image.RGBA
	stamp   string
	err     error
	// image has had its first rows copied to it.
	image *ebiten.Image
	rows  int
}

func (s *store) get(id string) *picture {
	if s.pictures[id] == nil {
		s.pictures[id] = &picture{id: id}
	}
	return s.pictures[id]
}

func (s *store) expect(id string) {
	if p := s.get(id); !slices.Contains(s.ahead, p) {
		s.ahead = append(s.ahead, p)
	}
}

// recheck marks the pictures whose files have changed. They show as they were until they are decoded again.
func (s *store) recheck(catalog *staging.Catalog) {
	for _, p := range s.pictures {
		p.stale = p.stale || p.err != nil || p.image != nil && p.stamp != catalog.Stamp(p.id) || s.job != nil && s.job.picture == p
	}
}

func (s *store) update(catalog *staging.Catalog) {
	s.updates++
	if s.job != nil {
		s.work()
	}
	var next *picture
	wanted := 0
	want := func(p *picture) {
		if p.wantedIn != s.updates {
			wanted += p.bytes()
		}
		p.wantedIn = s.updates
		if next == nil && (!p.isReady() || p.stale) {
			next = p
		}
	}
	for _, p := range s.needed {
		want(p)
	}
	for _, p := range s.ahead {
		if p.wantedIn != s.updates && wanted+p.bytes() > s.limit {
			break
		}
		want(p)
	}
	s.trim()
	if next != nil && s.job == nil {
		s.start(next, catalog)
	}
}

func (s *store) start(p *picture, catalog *staging.Catalog) {
	j := &job{picture: p, decoded: make(chan struct{})}
	s.job = j
	p.stale = false
	go func() {
		defer close(j.decoded)
		j.stamp = catalog.Stamp(p.id)
		j.pixels, j.err = catalog.Picture(p.id)
	}()
}

// work sends a decoded picture to the graphics card, a strip in each update, so that no frame takes it all.
func (s *store) work() {
	const stripBytes = 1 << 20
	j := s.job
	select {
	case <-j.decoded:
	default:
		return
	}
	if j.err == nil {
		size := j.pixels.Rect.Size()
		if j.image == nil {
			// On a shared atlas it would be copied about, and its memory would outlast it.
			j.image = ebiten.NewImageWithOptions(j.pixels.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		}
		strip := image.Rect(0, j.rows, size.X, min(j.rows+stripBytes/j.pixels.Stride, size.Y))
		j.image.SubImage(strip).(*ebiten.Image).WritePixels(j.pixels.Pix[strip.Min.Y*j.pixels.Stride : strip.Max.Y*j.pixels.Stride])
		j.rows = strip.Max.Y
		if j.rows < size.Y {
			return
		}
	}
	p := j.picture
	s.job = nil
	s.drop(p)
	p.image, p.stamp, p.err, p.reported = j.image, j.stamp, j.err, false
	if j.err == nil {
		p.size = j.pixels.Rect.Size()
		s.used += p.bytes()
		s.held = append(s.held, p)
	}
}

func (s *store) trim() {
	for s.used > s.limit {
		oldest := slices.MinFunc(s.held, func(a, b *picture) int { return a.wantedIn - b.wantedIn })
		if oldest.wantedIn == s.updates {
			return
		}
		s.drop(oldest)
	}
}

func (s *store) drop(p *picture) {
	if p.image != nil {
		p.image.Deallocate()
		p.image = nil
		s.used -= p.bytes()
		s.held = slices.DeleteFunc(s.held, func(other *picture) bool { return other == p })
	}
}
