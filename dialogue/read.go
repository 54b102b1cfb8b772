package dialogue

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// ReadMarks is the lines and choices that a player has read. The zero value is empty.
//
// It belongs to the player and not to a playthrough, so it is kept apart from
// saves. A mark follows its line's id, in every language, and is void once the
// script's text for that line has changed.
type ReadMarks struct {
	marks map[uint64]struct{}
	// early holds what was read before its project's ids were worked out, which no frame waits for.
	early []Origin
}

const (
	readMarksFormat  = "replique-read-marks"
	readMarksVersion = 1
	markSize         = 8
)

type storedMarks struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Marks holds each one's bytes, big-endian, in ascending order.
	Marks []byte `json:"marks"`
}

// Has reports whether a line or a choice has been read.
func (m *ReadMarks) Has(speech Speech) bool {
	mark := program.MarkOf(program.Origin(speech.Origin))
	m.settle(Origin.IDReady)
	_, marked := m.marks[mark]
	return mark != program.NoMark && marked
}

// Add marks a line or a choice as read.
func (m *ReadMarks) Add(speech Speech) {
	if len(m.early) == 0 && speech.IDReady() {
		m.add(program.MarkOf(program.Origin(speech.Origin)))
		return
	}
	m.early = append(m.early, speech.Origin)
	m.settle(Origin.IDReady)
}

// settle marks the early lines that are due, the oldest first.
func (m *ReadMarks) settle(isDue func(Origin) bool) {
	done := 0
	for ; done < len(m.early) && isDue(m.early[done]); done++ {
		m.add(program.MarkOf(program.Origin(m.early[done])))
	}
	if done > 0 {
		m.early = slices.Delete(m.early, 0, done)
	}
}

func (m *ReadMarks) add(mark uint64) {
	if m.marks == nil {
		m.marks = map[uint64]struct{}{}
	}
	if mark != program.NoMark {
		m.marks[mark] = struct{}{}
	}
}

// Len counts the marks, void ones included. While it stays the same there is nothing new to store.
func (m *ReadMarks) Len() int {
	m.settle(Origin.IDReady)
	return len(m.marks)
}

// Clear removes every mark.
func (m *ReadMarks) Clear() { *m = ReadMarks{} }

// Save returns the marks as versioned JSON, for the game to keep.
func (m *ReadMarks) Save() []byte {
	m.settle(func(Origin) bool { return true })
	stored := storedMarks{readMarksFormat, readMarksVersion, make([]byte, 0, markSize*len(m.marks))}
	for _, mark := range slices.Sorted(maps.Keys(m.marks)) {
		stored.Marks = binary.BigEndian.AppendUint64(stored.Marks, mark)
	}
	data, _ := json.Marshal(stored) // it cannot fail
	return data
}

// Load adds the marks that [ReadMarks.Save] gave to those already here. What is
// damaged, or from a newer release, is refused with invalid-read-marks.
func (m *ReadMarks) Load(data []byte) error {
	var stored storedMarks
	err := json.Unmarshal(data, &stored)
	refuse := func(reason string) error {
		return &Error{Code: CodeInvalidReadMarks, Message: "the read marks are refused: " + reason, Err: err}
	}
	switch {
	case stored.Format == readMarksFormat && stored.Version > readMarksVersion:
		return refuse(fmt.Sprintf("they are of version %d, and this release reads up to %d", stored.Version, readMarksVersion))
	case err != nil || stored.Format != readMarksFormat || stored.Version < 1 || len(stored.Marks)%markSize != 0:
		return refuse("they are cut short, damaged, or another kind of file")
	}
	for mark := range slices.Chunk(stored.Marks, markSize) {
		m.add(binary.BigEndian.Uint64(mark))
	}
	return nil
}
