package ui

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// Entry is a line or a picked choice in the history.
type Entry struct {
	// Speaker is the name that was shown. Text has no markup, and includes what was appended.
	Speaker, Text string
	IsChoice      bool
}

// history keeps the latest lines and picks. It feeds both the history's view and page mode.
type history struct {
	records []*record // oldest first
	// limit is how many the player may see. More may be kept, for a page.
	limit int
	// version changes with the records, so that a layout of them knows when it is stale.
	version int
	// restored holds the parts that showed when a loaded save was made. The plugin sends those lines again.
	restored []*part
}

// record is a pick, or a line with those appended to it.
type record struct {
	parts    []*part
	isChoice bool
	pagePlace
	// text joins the parts. It and name are nil until they are needed.
	name, text *layout.Text
}

// pagePlace says where a record stood in page mode.
type pagePlace struct {
	// page is the number that [Box.SetPageMode] had reached, or 0 outside page mode.
	page int
	// top says that the screen was wiped for it.
	top bool
}

// part is one line of a script.
type part struct {
	record *record
	// speech has no Origin after a load, so its language and place are kept apart.
	speech   dialogue.Speech
	language string
	place    place
	spaced   bool
}

// place tells which line of a script this was, in a way that outlasts a change of language.
type place struct {
	file, node string
	line       int
}

func placeOf(origin dialogue.Origin) (p place) {
	p.file, p.node, p.line = origin.Position()
	return p
}

const defaultHistoryLimit = 200

func (r *record) speaker() string { return r.parts[0].speech.Speaker }

// texts returns the speaker's name and what was said, with the markup read.
func (r *record) texts(l *look) (name, text *layout.Text) {
	if r.text != nil {
		return r.name, r.text
	}
	latest := r.parts[len(r.parts)-1]
	r.name, r.text = &layout.Text{}, &layout.Text{}
	if !r.isChoice {
		r.name = l.metrics.Name(latest.speech)
	}
	for _, p := range r.parts {
		r.text = r.text.Append(l.metrics.Text(p.speech), p.spaced)
	}
	r.name.Language, r.text.Language = latest.language, latest.language
	return r.name, r.text
}

func (r *record) entry(l *look) Entry {
	name, text := r.texts(l)
	return Entry{name.Plain, text.Plain, r.isChoice}
}

// isFull bounds a record to which a script only ever appends.
func (r *record) isFull() bool {
	size := 0
	for _, p := range r.parts {
		size += len(p.speech.Text) + p.speech.Markup.Len()
	}
	return len(r.parts) >= mostOnStage || size >= longestStage
}

// shown returns the records that the player may see.
func (h *history) shown() []*record { return h.records[max(len(h.records)-max(h.limit, 0), 0):] }

func (h *history) last() *record {
	if len(h.records) == 0 {
		return nil
	}
	return h.records[len(h.records)-1]
}

func (h *history) add(r *record) {
	if len(h.records) >= max(h.limit, mostOnStage) {
		h.records = slices.Delete(h.records, 0, 1)
	}
	h.records = append(h.records, r)
}

// addLine records a line. previous is the part that its runner showed last, or nil.
func (h *history) addLine(line *dialogue.Line, previous *part, at pagePlace, l *look) *part {
	last := h.last()
	continues := line.Append && previous != nil && previous.record == last && last.speaker() == line.Speaker && last.page == at.page
	if !continues || last.isFull() {
		if last != nil && last.isBlank(l) {
			at.top = at.top || last.top
			h.keep(len(h.records) - 1)
		}
		h.add(&record{pagePlace: at})
	}
	return h.addPart(line)
}

func (r *record) isBlank(l *look) bool {
	if r.parts[0].speech.Text != "" {
		return false
	}
	_, text := r.texts(l)
	return text.Shown == ""
}

func (h *history) addChoice(choice *dialogue.Choice, page int) *record {
	h.add(&record{isChoice: true, pagePlace: pagePlace{page: page}})
	return h.addPart(&dialogue.Line{Speech: choice.Speech}).record
}

func (h *history) addPart(line *dialogue.Line) *part {
	p := &part{record: h.last()}
	p.record.parts = append(p.record.parts, p)
	h.reword(p, line)
	return p
}

func (h *history) reword(p *part, line *dialogue.Line) {
	*p = part{p.record, line.Speech, line.Language(), placeOf(line.Origin), line.Spaced}
	p.record.text = nil
	h.version++
}

// reclaim returns the part of a loaded history that is this line, in today's words, or nil.
// A patch may have moved the line or changed its text, so either will do.
func (h *history) reclaim(line *dialogue.Line) *part {
	at := slices.IndexFunc(h.restored, func(p *part) bool { return p.place == placeOf(line.Origin) || p.speech.Text == line.Text })
	if at < 0 {
		return nil
	}
	p := h.restored[at]
	h.restored = slices.Delete(h.restored, at, at+1)
	h.reword(p, line)
	return p
}

// find returns the latest parts that were written at these places, in this order. It leaves out those that it lacks.
func (h *history) find(places []place) (found []*part) {
	for _, r := range slices.Backward(h.records) {
		for _, p := range slices.Backward(r.parts) {
			if len(found) < len(places) && p.place == places[len(places)-1-len(found)] {
				found = append(found, p)
			}
		}
	}
	slices.Reverse(found)
	return found
}

// rewind forgets the latest part written at one of these places, and all that follow.
// It reports whether that part was at the top of a page.
func (h *history) rewind(places ...place) (wasTop bool) {
	for i, r := range slices.Backward(h.records) {
		for k, p := range slices.Backward(r.parts) {
			if !slices.Contains(places, p.place) {
				continue
			}
			if k == 0 {
				h.keep(i)
				return r.top
			}
			h.keep(i + 1)
			r.parts = r.parts[:k]
			r.text = nil
			return false
		}
	}
	return false
}

// keep forgets all but the oldest n records.
func (h *history) keep(n int) {
	h.records = slices.Delete(h.records, n, len(h.records))
	h.version++
}

// remove forgets one record.
func (h *history) remove(r *record) {
	h.records = slices.DeleteFunc(h.records, func(other *record) bool { return other == r })
	h.version++
}
