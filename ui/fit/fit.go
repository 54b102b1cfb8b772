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
	"image"
	"slices"
	"sync"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/texts"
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
// It reads the project's files again, since a loaded project does not keep all that its lines can insert.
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
	story, err := reread(bridge.Program(project))
	if err != nil {
		return nil, bridge.Error(err)
	}
	if err := checkNames(story.linked, options.Values); err != nil {
		return nil, err
	}
	found, failures := make([][]dialogue.Diagnostic, len(languages)), make([]error, len(languages))
	var running sync.WaitGroup
	for i, language := range languages {
		running.Go(func() {
			p, err := story.linked.Locale.Translate(language)
			failures[i] = bridge.Error(err)
			if err == nil {
				found[i] = newChecker(&options, story, p, language).checkAll()
			}
		})
	}
	running.Wait()
	broken := bridge.Diagnostics(diag.Errors(story.linked.Diagnostics))
	return append(broken, slices.Concat(found...)...), errors.Join(failures...)
}

// story is what the languages share.
type story struct {
	linked *program.Program
	lines  []texts.Line
	// inserted holds the result of [texts.Texts.Inserted] for each line.
	inserted [][][]string
}

func reread(loaded *program.Program) (*story, error) {
	files, err := project.Reread(loaded)
	if err != nil {
		return nil, err
	}
	linked, err := files.Link()
	if err != nil {
		return nil, err
	}
	all := texts.Of(files, linked)
	s := &story{linked: linked, lines: all.Lines}
	for i := range all.Lines {
		s.inserted = append(s.inserted, all.Inserted(i))
	}
	return s, nil
}
