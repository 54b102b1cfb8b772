package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// typewriter reveals a text page by page. It counts in bytes of the text, so
// that a new layout neither loses nor repeats anything.
type typewriter struct {
	text *layout.Text
	// view is the layout of text, or nil after a change. The owner must then call lay before any method that reads it.
	view *paragraph
	// anchor is a byte on the page that shows, and typed is how many bytes are revealed.
	anchor, typed int
	page          int
	// passed counts the markers passed, of which the first muted are not reported.
	passed, muted int
	// events holds the markers passed and not yet delivered.
	events []dialogue.Span
	// wait is the seconds until the next step, and rested those since the page was complete.
	wait, rested float64
}

const (
	defaultSpeed = 45
	defaultPause = 0.5
	// The pauses at punctuation are in characters, so that they follow the speed.
	sentencePause, clausePause = 12, 5
)

func (t *typewriter) start(text *layout.Text) { *t = typewriter{text: text, events: t.events} }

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
	t.view = newParagraph(t.text, params, l, ink)
	t.page = t.view.PageOf(t.view.ClusterAt(t.anchor))
}

// revealed returns the clusters that show.
func (t *typewriter) revealed() (first, end int) {
	page := t.view.Pages[t.page]
	return page.First, min(max(t.view.ClusterAt(t.typed), page.First), page.End)
}

func (t *typewriter) revealedText() string {
	first, end := t.revealed()
	return t.text.Shown[t.view.Offset(first):t.view.Offset(end)]
}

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
	for t.wait -= seconds; t.wait < 0 && t.hasSteps(); {
		t.wait += t.step(positiveOr(settings.Speed, defaultSpeed))
	}
	t.wait = max(t.wait, 0)
}

func (t *typewriter) completePage() {
	for t.hasSteps() {
		t.step(defaultSpeed)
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
	return (1 + t.punctuationPause(cluster)) / (speed * float64(t.view.Style(cluster).Speed))
}

// punctuationPause rests after the last of "?!" and after a closing quote, and not inside 3.14.
func (t *typewriter) punctuationPause(cluster int) float64 {
	closes := func(r rune) bool { return r == '"' || r == '\'' || unicode.In(r, unicode.Pe, unicode.Pf) }
	before := t.text.Shown[max(t.typed-32, 0):t.typed]
	mark, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, closes))
	next, _ := utf8.DecodeRuneInString(t.text.Shown[t.typed:])
	const firstWideMark = '、' // Chinese and Japanese put no space after punctuation.
	wide := mark >= firstWideMark && !closes(next) && !unicode.Is(unicode.Terminal_Punctuation, next)
	switch {
	case !wide && !t.view.Clusters[cluster+1].Blank:
		return 0
	case mark == '…' || unicode.Is(unicode.Sentence_Terminal, mark):
		return sentencePause
	case mark == '—' || unicode.Is(unicode.Terminal_Punctuation, mark):
		return clausePause
	}
	return 0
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
