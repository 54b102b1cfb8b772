package fit

import (
	"fmt"
	"image"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/ui/layout"
)

// checker checks one language.
type checker struct {
	*Options
	*story
	program  *program.Program
	language string
	shaper   layout.Shaper
	printer  program.Printer

	problems []dialogue.Diagnostic
	// missing and names hold what has been told of, or checked, already.
	missing map[rune]bool
	names   map[plate]bool
	// measured holds each stand-in that has been laid out alone, by its language and its text.
	measured map[[2]string]measure
	// staged holds the widest reading of each line that fits, with all that it was appended to.
	staged []*layout.Text

	// The shapes of the places. Unbounded has no edges.
	box, besidePortrait, page layout.Frame
	bubble, unbounded         layout.Params
}

type plate struct {
	name  string
	place Place
}

func newChecker(options *Options, s *story, p *program.Program, language string) *checker {
	c := &checker{
		Options: options, story: s, program: p, language: language,
		missing: map[rune]bool{}, names: map[plate]bool{}, measured: map[[2]string]measure{}, staged: make([]*layout.Text, len(s.lines)),
	}
	view := layout.View{Screen: image.Rectangle{Max: c.Screen}, Bounds: c.Bounds, TextScale: c.TextScale}
	c.box, c.bubble, c.unbounded = c.Metrics.Frame(view), c.Metrics.Bubble(view), c.Metrics.Params(view)
	view.Portrait = true
	c.besidePortrait = c.Metrics.Frame(view)
	view.Page = true
	c.page = c.Metrics.Frame(view)
	return c
}

func (c *checker) checkAll() []dialogue.Diagnostic {
	if translation := c.program.Translation; translation != nil {
		c.problems = bridge.Diagnostics(translation.Errors)
	}
	for i := range c.lines {
		c.checkLine(i)
	}
	return c.problems
}

func (c *checker) checkLine(index int) {
	line, forms := &c.lines[index], c.forms(index)
	// The forms come widest first, so only the first that does not fit is told of.
	fits := true
	for n, speech := range forms {
		place, frame := c.placeOf(speech)
		text := c.onStage(index, c.Metrics.Text(speech))
		if n == 0 {
			c.staged[index] = text
		}
		switch {
		case place == Elsewhere || !fits:
			c.lay(&speech, text, c.unbounded, 1, "")
		case line.Choice:
			fits = c.lay(&speech, text, frame.Choice, 0, "choice")
		case place == InBubble:
			fits = c.lay(&speech, text, c.bubble, c.Pages, "line")
		default:
			fits = c.lay(&speech, text, frame.Line, c.Pages, "line")
			c.checkName(speech, place, frame)
		}
	}
	if !fits {
		c.staged[index] = nil
	}
	for _, actor := range line.Actors {
		speech := forms[0]
		speech.Speaker, speech.SpeakerName = actor, c.nameOf(actor, speech)
		if place, frame := c.placeOf(speech); place != InBubble && place != Elsewhere {
			c.checkName(speech, place, frame)
		}
	}
}

func (c *checker) placeOf(speech dialogue.Speech) (Place, *layout.Frame) {
	place := InBox
	if c.Place != nil {
		place = c.Place(speech)
	}
	switch place {
	case BesidePortrait:
		return place, &c.besidePortrait
	case OnPage:
		return place, &c.page
	}
	return place, &c.box
}

// onStage puts before a line that appends the longest text that its speaker can have on the stage.
func (c *checker) onStage(index int, text *layout.Text) *layout.Text {
	line, extra := &c.lines[index], c.program.TemplateAt(c.lines[index].PC).Extra
	var longest *layout.Text
	for _, i := range line.Heads {
		head, isOwn := c.staged[i], extra.Continues || c.lines[i].Speaker == line.Speaker
		if extra.Append && isOwn && head != nil && (longest == nil || len(head.Shown) > len(longest.Shown)) {
			longest = head
		}
	}
	if longest == nil {
		return text
	}
	return longest.Append(text, extra.Spaced)
}

func (c *checker) checkName(speech dialogue.Speech, place Place, frame *layout.Frame) {
	if key := (plate{speech.SpeakerName, place}); !c.names[key] {
		c.names[key] = true
		c.lay(&speech, c.Metrics.Name(speech), frame.Name, 0, "name")
	}
}

// lay reports whether a text fits in so many pages. With 0 it is one that cannot be paged.
func (c *checker) lay(speech *dialogue.Speech, text *layout.Text, params layout.Params, pages int, what string) bool {
	block := c.shaper.Lay(text, params)
	var missing []string
	for _, r := range block.Missing {
		if !c.missing[r] {
			c.missing[r] = true
			missing = append(missing, fmt.Sprintf("%#U", r))
		}
	}
	if len(missing) > 0 {
		c.report(speech, text, "missing-glyph", "no font has %s; add a font that does", strings.Join(missing, ", "))
	}
	switch {
	case block.Overflows || pages == 0 && len(block.Pages) > 1:
		c.report(speech, text, "overflow", "the %s does not fit in %.0fx%.0f pixels; shorten it, or give it more room", what, params.Width, params.Height)
	case pages > 0 && len(block.Pages) > pages:
		c.report(speech, text, "too-many-pages", "the line takes %d pages, and the limit is %d; shorten it, or split it", len(block.Pages), pages)
	default:
		return true
	}
	return false
}

func (c *checker) report(speech *dialogue.Speech, text *layout.Text, code dialogue.Code, format string, args ...any) {
	const longestExcerpt = 40
	excerpt := fmt.Sprintf("%.*s", longestExcerpt, text.Plain)
	if len(excerpt) < len(text.Plain) {
		excerpt += "…"
	}
	file, _, line := speech.Position()
	c.problems = append(c.problems, dialogue.Diagnostic{
		Place: dialogue.Place{File: file, Line: line, Column: 1}, Severity: dialogue.SeverityError, Code: code,
		Message: fmt.Sprintf("in %s, %q (id %s): %s", c.language, excerpt, speech.ID(), fmt.Sprintf(format, args...)),
	})
}
