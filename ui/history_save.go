package ui

import (
	"encoding/json"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/value"
)

// savedBox is the box's part of a save. Saves outlive releases: add fields, and never change one.
type savedBox struct {
	// Runners holds the keys of the runner that the box showed, and of those that waited their turn.
	Runners []string      `json:"runners,omitempty"`
	History []savedRecord `json:"history,omitempty"`
}

type savedRecord struct {
	Speaker  string      `json:"speaker,omitempty"`
	Name     string      `json:"name,omitempty"`
	IsChoice bool        `json:"choice,omitempty"`
	Page     int         `json:"page,omitempty"`
	Top      bool        `json:"top,omitempty"`
	Parts    []savedPart `json:"parts"`
}

type savedPart struct {
	Text     string      `json:"text"`
	Language string      `json:"language,omitempty"`
	Markup   []savedSpan `json:"markup,omitempty"`
	Inserted []savedSpan `json:"inserted,omitempty"`
	Spaced   bool        `json:"spaced,omitempty"`
	File     string      `json:"file"`
	Node     string      `json:"node"`
	Line     int         `json:"line"`
	// OnStage says that a runner still showed it, and so will send it again.
	OnStage bool `json:"on_stage,omitempty"`
}

type savedSpan struct {
	Name  string      `json:"name,omitempty"`
	Value string      `json:"value,omitempty"`
	Attrs [][2]string `json:"attrs,omitempty"`
	Start int         `json:"start"`
	End   int         `json:"end"`
}

// memory is the variable that the plugin saves and replaces. The history changes at every line,
// so it is copied out only when a save asks. A load replaces the whole value, current included:
// until the box has taken that in, another save gets what was loaded.
type memory struct {
	Loaded  savedBox
	current func() savedBox
}

func (m memory) MarshalJSON() ([]byte, error) {
	if m.current != nil {
		return json.Marshal(m.current())
	}
	return json.Marshal(m.Loaded)
}

func (m *memory) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &m.Loaded) }

// followStory has the plugin keep the page mode and the history with the story.
func (b *Box) followStory() {
	name := "ui.box"
	if b.options.Key != "" {
		name += "." + b.options.Key
	}
	ebreplique.State(b.feed.talk, name+".page", &b.mode, nil)
	// A rewind cuts the history back by itself, which is cheaper than a copy at each line.
	ebreplique.State(b.feed.talk, name+".history", &b.memory, &ebreplique.StateOptions{NoRewind: true, Restored: b.restore})
	if len(b.memory.Loaded.History)+len(b.memory.Loaded.Runners) == 0 {
		b.memory.current = b.snapshot
	}
}

func (b *Box) snapshot() (saved savedBox) {
	onStage := slices.Clone(b.history.restored)
	// unserved is a pick that the plugin has yet to act on, and that a load will ask for again.
	var unserved []*record
	note := func(c *conversation) {
		onStage = append(onStage, c.parts...)
		if c.token.Valid() {
			unserved = append(unserved, c.picked)
		}
	}
	if b.runner != nil {
		saved.Runners = append(saved.Runners, b.runner.Key())
		note(&b.conversation)
	}
	for _, held := range b.waiting.order {
		saved.Runners = append(saved.Runners, held.runner.Key())
		if held.setAside != nil {
			note(held.setAside)
		}
	}
	hidden := len(b.history.records) - len(b.history.shown())
	for i, r := range b.history.records {
		if (i >= hidden || r.page > 0) && !slices.Contains(unserved, r) {
			saved.History = append(saved.History, r.save(onStage))
		}
	}
	return saved
}

func (r *record) save(onStage []*part) savedRecord {
	saved := savedRecord{Speaker: r.speaker(), IsChoice: r.isChoice, Page: r.page, Top: r.top}
	if name := r.parts[len(r.parts)-1].speech.SpeakerName; name != saved.Speaker {
		saved.Name = name
	}
	for _, p := range r.parts {
		markup := value.Markup(p.speech.Markup)
		saved.Parts = append(saved.Parts, savedPart{
			Text: p.speech.Text, Language: p.language, Spaced: p.spaced,
			Markup: saveSpans(slices.Collect(markup.All())), Inserted: saveSpans(markup.Inserted()),
			File: p.place.file, Node: p.place.node, Line: p.place.line, OnStage: slices.Contains(onStage, p),
		})
	}
	return saved
}

func saveSpans(spans []value.Span) (saved []savedSpan) {
	for _, span := range spans {
		one := savedSpan{Name: span.Name, Value: span.Value, Start: span.Start, End: span.End}
		for name, text := range span.Attrs.All() {
			one.Attrs = append(one.Attrs, [2]string{name, text})
		}
		saved = append(saved, one)
	}
	return saved
}

// restore starts the box afresh from a loaded save, or from nothing for a new game.
func (b *Box) restore(dialogue.Cause) {
	if b.memory.current != nil {
		return // Two loads came in one tick, and the last has been taken in.
	}
	saved := b.memory.Loaded
	b.memory = memory{current: b.snapshot}
	b.feed.dropPosted()
	b.conversation = newConversation(nil)
	b.waiting = waitingRoom{}
	b.savedOrder = saved.Runners
	b.history.keep(0)
	b.history.restored = nil
	for _, r := range saved.History {
		if len(r.Parts) > 0 {
			b.history.addSaved(r)
		}
	}
}

func (h *history) addSaved(saved savedRecord) {
	r := &record{isChoice: saved.IsChoice, pagePlace: pagePlace{max(saved.Page, 0), saved.Top}}
	for _, p := range saved.Parts[:min(len(saved.Parts), mostOnStage)] {
		markup := value.NewMarkup(loadSpans(p.Markup, p.Text)).WithInserted(loadSpans(p.Inserted, p.Text))
		speech := dialogue.Speech{Speaker: saved.Speaker, SpeakerName: saved.Name, Text: p.Text, Markup: dialogue.Markup(markup)}
		loaded := &part{r, speech, p.Language, place{p.File, p.Node, p.Line}, p.Spaced}
		r.parts = append(r.parts, loaded)
		if p.OnStage {
			h.restored = append(h.restored, loaded)
		}
	}
	h.add(r)
}

// loadSpans leaves out a span that is out of order or outside its text, as in a save edited by hand.
func loadSpans(saved []savedSpan, text string) (spans []value.Span) {
	earliest := 0
	for _, span := range saved {
		if span.Start < earliest || span.End < span.Start || span.End > len(text) {
			continue
		}
		earliest = span.Start
		var attrs []value.Tag
		for _, attr := range span.Attrs {
			attrs = append(attrs, value.Tag{Name: attr[0], Value: attr[1]})
		}
		spans = append(spans, value.Span{Name: span.Name, Value: span.Value, Attrs: value.NewTags(attrs), Start: span.Start, End: span.End})
	}
	return spans
}
