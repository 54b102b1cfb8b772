package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/layout"
)

// typewriter reveals a text page by page. It counts in bytes of the text, so
// that a new layout neither loses nor repeats anything.
type typewriter struct {
	text *layout.Text
	// view is the layout of text, or nil after a change. The owner must then call lay before any method that reads it.
	view *paragraph
	// spare is the latest view, even after a change, so that the next can use its memory.
	spare *paragraph
	// anchor is a byte on the page that shows, and typed is how many bytes are revealed.
	anchor, typed int
	page          int
	// passed counts the markers passed, of which the first muted are not reported.
	passed, muted int
	// events holds the markers passed and not yet delivered.
	events []dialogue.Span
	// untold is the clusters typed one by one since the last delivery, from first up to end.
	untold struct{ first, end int }
	// wait is the seconds until the next step, and rested those since the page was complete.
	wait, rested float64
}

const (
	defaultSpeed = 45
	defaultPause = 0.5
)

func (t *typewriter) start(text *layout.Text) {
	*t = typewriter{text: text, spare: t.spare, events: t.events}
}

// extend goes on into a longer text. If the player has read what shows, it turns to the page of the new part.
func (t *typewriter) extend(text *layout.Text, read bool) {
	if added := strings.TrimLeftFunc(text.Shown[len(t.text.Shown):], unicode.IsSpace); read && added != "" {
		t.anchor = len(text.Shown) - len(added)
	}
	t.text, t.view, t.rested = text, nil, 0
}

// swap replaces the text with another wording. The same share of it is revealed, and no marker is reported twice.
func (t *typewriter) swap(text *layout.Text) {
	scaled := func(offset int) int {
		return int(int64(offset) * int64(len(text.Shown)) / int64(max(len(t.text.Shown), 1)))
	}
	finished := t.typed == len(t.text.Shown) && t.passed >= len(t.text.Markers)
	t.anchor, t.typed = scaled(t.anchor), scaled(t.typed)
	if finished {
		t.typed, t.passed = len(text.Shown), len(text.Markers)
	}
	t.text, t.view, t.passed = text, nil, min(t.passed, len(text.Markers))
}

// showEnd reveals all the text and turns to its last page, without reporting the markers on the way.
func (t *typewriter) showEnd() {
	t.anchor, t.typed, t.passed, t.wait = len(t.text.Shown), len(t.text.Shown), len(t.text.Markers), 0
	if t.view != nil {
		t.page = len(t.view.Pages) - 1
	}
}

func (t *typewriter) lay(params layout.Params, l *look, ink rgba) {
	if t.spare == nil {
		t.spare = &paragraph{}
	}
	t.view = t.spare
	t.view.lay(t.text, params, l, ink)
	t.untold.end = 0
	t.page = t.view.PageOf(t.view.ClusterAt(t.anchor))
}

// revealed returns the clusters that show.
func (t *typewriter) revealed() (first, end int) {
	page := t.view.Pages[t.page]
	return page.First, min(max(t.view.ClusterAt(t.typed), page.First), page.End)
}

func (t *typewriter) revealedText() string {
	first, end := t.revealed()
	return withoutIsolates.Replace(t.text.Shown[t.view.Offset(first):t.view.Offset(end)])
}

// withoutIsolates removes what the layout put around inserted values.
var withoutIsolates = strings.NewReplacer("\u2068", "", "\u2069", "")

// height returns that of the page that shows, once it is typed.
func (t *typewriter) height() float32 { return t.view.Pages[t.page].Height }

func (t *typewriter) onLastPage() bool { return t.page == len(t.view.Pages)-1 }

// markerDue reports whether a marker comes before the next character. One between two pages opens the second.
func (t *typewriter) markerDue() bool {
	if t.passed >= len(t.text.Markers) {
		return false
	}
	at := t.text.Markers[t.passed].At
	return at <= t.typed && (t.onLastPage() || at < t.view.Offset(t.view.Pages[t.page].End))
}

func (t *typewriter) hasSteps() bool {
	return t.markerDue() || t.typed < t.view.Offset(t.view.Pages[t.page].End)
}

// typing reports whether the page has more to reveal, or a pause to sit out.
func (t *typewriter) typing() bool { return t.wait > 0 || t.hasSteps() }

func (t *typewriter) update(seconds float64, settings *Settings) {
	if !t.typing() {
		t.rested += seconds
		return
	}
	if settings.Instant {
		t.completePage()
		return
	}
	t.wait -= seconds
	_, t.untold.first = t.revealed()
	for t.wait < 0 && t.hasSteps() {
		t.wait += t.step(positiveOr(settings.Speed, defaultSpeed))
	}
	_, t.untold.end = t.revealed()
	t.wait = max(t.wait, 0)
}

func (t *typewriter) completePage() {
	t.typed = max(t.typed, t.view.Offset(t.view.Pages[t.page].End))
	for t.markerDue() {
		t.passMarker()
	}
	t.wait = 0
}

func (t *typewriter) passMarker() dialogue.Span {
	span := t.text.Markers[t.passed].Span
	t.passed++
	if t.passed > t.muted {
		t.events = append(t.events, span)
	}
	return span
}

// passMarkers reports the markers that remain, so that none is lost when the story leaves a text half typed.
func (t *typewriter) passMarkers() {
	for t.passed < len(t.text.Markers) {
		t.passMarker()
	}
}

// step passes one marker or reveals one cluster, and returns the seconds until the next step.
func (t *typewriter) step(speed float64) float64 {
	if t.markerDue() {
		if span := t.passMarker(); span.Name == "pause" {
			return float64(layout.Number(span.Value, defaultPause))
		}
		return 0
	}
	end := t.view.Pages[t.page].End
	cluster := min(t.view.ClusterAt(t.typed), end-1)
	t.typed = t.view.Offset(cluster + 1)
	if cluster+1 == end {
		return 0
	}
	return (1 + restBetween(t.text.Shown[:t.typed], t.text.Shown[t.typed:])) / (speed * float64(t.view.Style(cluster).Speed))
}

// turnPage goes to the next page, if there is one.
func (t *typewriter) turnPage() bool {
	if t.onLastPage() {
		return false
	}
	t.completePage()
	t.page++
	t.anchor, t.rested = t.view.Offset(t.view.Pages[t.page].First), 0
	return true
}

// hasBeenRead reports whether the complete page has shown long enough to read.
// It goes by the text's width, since a Japanese character says more than a letter.
func (t *typewriter) hasBeenRead(settings *Settings) bool {
	if t.typing() {
		return false
	}
	var ems float64
	for _, row := range t.view.RowsOf(t.page) {
		ems += float64(row.Width / t.view.em)
	}
	perEm := 0.06
	if settings.Instant {
		perEm = 0.11 // None of it was read while it was typed.
	}
	return t.rested >= (1.1+perEm*ems)*positiveOr(settings.AutoDelay, 1)
}

// Typed is a character that a typewriter has just revealed.
type Typed struct {
	// Runner is nil in a label. Speaker is the name in the script.
	Runner  *ebreplique.Runner
	Speaker string
	// Text is what a reader takes for one character. Index counts those before it, spaces included.
	Text  string
	Index int
}

// deliverTyped reports the characters typed by the last update, each as a copy of by. Spaces make no sound, and are left out.
func (t *typewriter) deliverTyped(report func(Typed), by Typed) {
	view, untold := t.view, t.untold
	t.untold.end = 0
	if report == nil || view == nil {
		return
	}
	// report may put up another text, which is laid out in the same view.
	for i, text := untold.first, view.Text; i < untold.end && view.Text == text; i++ {
		by.Index, by.Text = i, view.Text.Shown[view.Offset(i):view.Offset(i+1)]
		if first, _ := utf8.DecodeRuneInString(by.Text); unicode.IsGraphic(first) && !unicode.IsSpace(first) {
			report(by)
		}
	}
}

// deliver reports the markers passed. It comes last in an update, so that report may change anything.
func (t *typewriter) deliver(report func(dialogue.Span)) {
	for len(t.events) > 0 {
		span := t.events[0]
		t.events = t.events[1:]
		if report != nil {
			report(span)
		}
	}
}

func (t *typewriter) draw(c *canvas, at pen) {
	first, end := t.revealed()
	t.view.draw(c, first, end, at)
}

func (t *typewriter) linkAt(x, y float32) (string, bool) {
	first, end := t.revealed()
	return t.view.linkAt(first, end, x, y)
}
