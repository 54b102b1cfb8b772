// Package fit proves that a project's text fits its dialogue box. It lays out
// every line, choice and name in every language with the code that the box
// uses, and needs no graphics.
//
//	func TestTheTextFits(t *testing.T) {
//		project, err := assets.Load(files, "dialogue").Wait()
//		…
//		fit.Test(t, project, fit.Options{Metrics: theme.Metrics(), Screen: image.Pt(640, 360)})
//	}
package fit

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/ui/layout"
)

// Options describes a game's box. Only Screen must be given.
type Options struct {
	// Metrics is what a theme's method of that name returns.
	Metrics layout.Metrics
	// Screen is the size of the image that the box is drawn on, and Bounds the box's own, if the game sets them.
	Screen image.Point
	Bounds image.Rectangle
	// TextScale is the player's setting: give the largest that the game offers. 0 is 1.
	TextScale float64
	// Pages is the most that a line may take. 0 is 1.
	Pages int
	// Languages lists those to check. By default they all are.
	Languages []string
	// Place says how a line is shown. By default it is [InBox]. It is called from several goroutines.
	Place func(dialogue.Speech) Place

	// Values gives the longest text to expect of an insert that reads a name: a
	// variable ("$hero"), a function ("price"), a key or a feature ("Mana"), or a query.
	Values map[string]string
	// Number stands in for any other insert that is known to be a number, and
	// Word for the rest. They default to 9999 and Maximilianus. For plural, ordinal
	// and select, each form is tried.
	Number, Word string
}

// Place is a way to show a line.
type Place uint8

// The places.
const (
	InBox Place = iota
	BesidePortrait
	InBubble
	// Elsewhere is checked only for missing glyphs.
	Elsewhere
	// OnPage is in page mode.
	OnPage
)

// Test reports each problem that [Check] finds as an error of the test t.
func Test(t interface {
	Helper()
	Error(...any)
}, project *dialogue.Project, options Options) {
	t.Helper()
	problems, err := Check(project, options)
	if err != nil {
		t.Error(err)
	}
	for _, problem := range problems {
		t.Error(problem)
	}
}

// Check returns, by language and then by place, the problems missing-glyph,
// overflow and too-many-pages. A missing character is told of once a language.
// A project with errors proves nothing, so those come first, as do a translation's.
func Check(project *dialogue.Project, options Options) ([]dialogue.Diagnostic, error) {
	if project == nil || min(options.Screen.X, options.Screen.Y) < 1 {
		return nil, errors.New("fit needs a project that has loaded, and the size of the screen")
	}
	languages := options.Languages
	if len(languages) == 0 {
		languages = project.Languages()
	}
	options.Pages = max(options.Pages, 1)
	options.Number, options.Word = cmp.Or(options.Number, "9999"), cmp.Or(options.Word, "Maximilianus")
	if err := checkNames(bridge.Program(project), options.Values); err != nil {
		return nil, err
	}
	found, failures := make([][]dialogue.Diagnostic, len(languages)), make([]error, len(languages))
	var running sync.WaitGroup
	for i, language := range languages {
		running.Go(func() {
			p, err := bridge.Program(project).Locale.Translate(language)
			failures[i] = bridge.Error(err)
			if err == nil {
				c := checker{Options: &options, program: p, language: language, missing: map[rune]bool{}, names: map[plate]bool{}}
				found[i] = c.checkAll()
			}
		})
	}
	running.Wait()
	broken := slices.DeleteFunc(project.Diagnostics(), func(d dialogue.Diagnostic) bool { return d.Severity != dialogue.SeverityError })
	return append(broken, slices.Concat(found...)...), errors.Join(failures...)
}

// checker checks one language.
type checker struct {
	*Options
	program  *program.Program
	language string
	shaper   layout.Shaper
	printer  program.Printer

	problems []dialogue.Diagnostic
	// missing and names hold what has been told of, or checked, already.
	missing map[rune]bool
	names   map[plate]bool
}

type plate struct {
	name  string
	place Place
}

func (c *checker) checkAll() []dialogue.Diagnostic {
	if translation := c.program.Translation; translation != nil {
		c.problems = bridge.Diagnostics(slices.Clone(translation.Errors))
	}
	view := layout.View{Screen: image.Rectangle{Max: c.Screen}, Bounds: c.Bounds, TextScale: c.TextScale}
	plain, bubble, unbounded := c.Metrics.Frame(view), c.Metrics.Bubble(view), c.Metrics.Params(view)
	view.Portrait = true
	besidePortrait := c.Metrics.Frame(view)
	view.Page = true
	page := c.Metrics.Frame(view)
	for stmt := range int32(len(c.program.Stmts)) {
		pc := c.program.SpeechPC(stmt)
		if pc == program.None {
			continue
		}
		// The forms come widest first, so only the first that does not fit is told of.
		fits := true
		for _, speech := range c.forms(pc, unbounded) {
			place, frame := InBox, &plain
			if c.Place != nil {
				place = c.Place(speech)
			}
			switch place {
			case BesidePortrait:
				frame = &besidePortrait
			case OnPage:
				frame = &page
			}
			text := c.Metrics.Text(speech)
			switch {
			case place == Elsewhere || !fits:
				c.lay(&speech, text, unbounded, 1, "")
			case c.program.Stmts[stmt].Kind != program.StmtLine:
				fits = c.lay(&speech, text, frame.Choice, 0, "choice")
			case place == InBubble:
				fits = c.lay(&speech, text, bubble, c.Pages, "line")
			default:
				fits = c.lay(&speech, text, frame.Line, c.Pages, "line")
				if key := (plate{speech.SpeakerName, place}); !c.names[key] {
					c.names[key] = true
					c.lay(&speech, c.Metrics.Name(speech), frame.Name, 0, "name")
				}
			}
		}
	}
	return c.problems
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
