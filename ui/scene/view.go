package scene

import (
	"math"
	"slices"

	"github.com/ebreplique/replique/internal/base/staging"
)

// forever is longer than any transition.
const forever = math.MaxFloat32

// tween is a number on its way to another.
type tween struct{ from, to, elapsed, seconds float64 }

func still(at float64) tween { return tween{from: at, to: at} }

func (t *tween) moving() bool { return t.elapsed < t.seconds }

func (t *tween) value() float64 {
	if !t.moving() {
		return t.to
	}
	share := t.elapsed / t.seconds
	return t.from + (t.to-t.from)*share*share*(3-2*share) // it starts and ends gently
}

// aim sets off from where it is, unless it is on its way there already.
func (t *tween) aim(to, seconds float64) {
	if to != t.to {
		*t = tween{from: t.value(), to: to, seconds: seconds}
	}
}

// change is one picture giving way to another, as progress goes from 0 to 1. Either may be nil.
type change struct {
	old, new *picture
	progress tween
}

// aim reports whether the picture is another. Of a change that it cuts short, the picture that showed most stays.
func (c *change) aim(to *picture, seconds float64) bool {
	if to == c.new {
		return false
	}
	if c.share() >= 0.5 {
		c.old = c.new
	}
	c.new, c.progress = to, tween{to: 1, seconds: seconds}
	return true
}

// share is 0 until the new picture is decoded, even in a cut, so that the screen is never blank.
func (c *change) share() float64 {
	if !c.new.isReady() {
		return 0
	}
	return c.progress.value()
}

// figure is a character on the screen, who may be leaving.
type figure struct {
	name string
	face change
	// place is a share of the stage's width, and aside goes from 0 there to 1 beyond the nearer edge.
	place, aside tween
	opacity      tween
	// facing is 1 for right and -1 for left. light is 1 for whoever stands out, and 0 for the others.
	facing, light tween
	leaving       bool
}

func (f *figure) tweens() [6]*tween {
	return [...]*tween{&f.face.progress, &f.place, &f.aside, &f.opacity, &f.facing, &f.light}
}

func (f *figure) isSeen() bool { return f.opacity.value() > 0 && f.aside.value() < 1 }

// view is the stage as it looks at this moment.
type view struct {
	background change
	transition staging.Transition
	figures    []*figure
	tint       [3]tween
	// shake goes from 1 to 0.
	shake tween
}

// aim sets the view moving to the state, in the manner of a cue.
func (s *Stage) aim(cue staging.Cue) {
	v := &s.view
	var background *picture
	if s.story.Background != "" {
		background = s.store.get(staging.Backgrounds + s.story.Background)
	}
	if v.background.aim(background, cue.Seconds) {
		v.transition = cue.Transition
	}
	tint, _ := staging.Color(s.story.Tint)
	for i, level := range [...]uint8{tint.R, tint.G, tint.B} {
		v.tint[i].aim(float64(level)/0xff, cue.Seconds)
	}
	if cue.Verb == staging.Shake {
		v.shake = tween{from: 1, seconds: cue.Seconds}
	}
	for _, f := range v.figures {
		if s.story.find(f.name) == nil && !f.leaving {
			f.leave(cue)
		}
	}
	for _, who := range s.story.Characters {
		s.aimFigure(who, cue)
	}
	// Whoever entered later is in front, however the stage came to be so.
	slices.SortStableFunc(v.figures, func(a, b *figure) int { return s.rank(a) - s.rank(b) })
}

func (s *Stage) rank(f *figure) int {
	if f.name == s.story.Speaker {
		return len(s.story.Characters)
	}
	return slices.IndexFunc(s.story.Characters, func(who Character) bool { return who.Name == f.name })
}

func (f *figure) leave(cue staging.Cue) {
	f.leaving = true
	if cue.Transition == staging.Slide {
		f.aside.aim(1, cue.Seconds)
	} else {
		f.opacity.aim(0, cue.Seconds)
	}
}

func (s *Stage) aimFigure(who Character, cue staging.Cue) {
	v := &s.view
	at := slices.IndexFunc(v.figures, func(f *figure) bool { return f.name == who.Name })
	if at < 0 {
		at = len(v.figures)
		v.figures = append(v.figures, &figure{name: who.Name})
		if cue.Transition == staging.Slide {
			v.figures[at].aside, v.figures[at].opacity = still(1), still(1)
		}
	}
	f := v.figures[at]
	// Someone who is about to enter does so already turned and in place.
	seconds := cue.Seconds
	if !f.isSeen() {
		seconds = 0
	}
	place, known := s.config.Places[who.Place]
	if !known { // it is from a save, and has since been taken out of scene.toml
		place = 0.5
	}
	facing, light := 1.0, 1.0
	if who.Mirrored {
		facing = -1
	}
	if who.Name != s.story.Speaker && s.story.find(s.story.Speaker) != nil && !s.config.Props[who.Name] {
		light = 0
	}
	f.leaving = false
	f.face.aim(s.store.get(s.catalog.Face(who.Name, who.Mood)), min(seconds, lineSeconds))
	f.place.aim(place, seconds)
	f.facing.aim(facing, seconds)
	f.light.aim(light, min(seconds, lineSeconds))
	f.aside.aim(0, cue.Seconds)
	f.opacity.aim(1, cue.Seconds)
}

func (v *view) eachTween(visit func(*tween)) {
	for _, t := range [...]*tween{&v.background.progress, &v.tint[0], &v.tint[1], &v.tint[2], &v.shake} {
		visit(t)
	}
	for _, f := range v.figures {
		for _, t := range f.tweens() {
			visit(t)
		}
	}
}

func (v *view) eachChange(visit func(*change)) {
	visit(&v.background)
	for _, f := range v.figures {
		visit(&f.face)
	}
}

func (v *view) advance(seconds float64) {
	v.eachTween(func(t *tween) { t.elapsed = min(t.elapsed+seconds, t.seconds) })
	v.settle()
}

// settle lets go of what has left the screen.
func (v *view) settle() {
	v.figures = slices.DeleteFunc(v.figures, func(f *figure) bool { return f.leaving && !f.isSeen() })
	v.eachChange(func(c *change) {
		if c.share() == 1 {
			c.old = nil
		}
	})
}

func (v *view) moving() (moving bool) {
	v.eachTween(func(t *tween) { moving = moving || t.moving() })
	return moving
}

func (v *view) isReady() bool {
	ready := true
	v.eachChange(func(c *change) { ready = ready && c.new.isReady() })
	return ready
}

// need tells the store what is on the screen.
func (v *view) need(s *store) {
	s.needed = s.needed[:0]
	v.eachChange(func(c *change) {
		for _, p := range [...]*picture{c.new, c.old} {
			if p != nil {
				s.needed = append(s.needed, p)
			}
		}
	})
}
