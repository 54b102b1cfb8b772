package locale

import (
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/code/program"
)

// A derived id has only consonants, so that it spells no word, and no
// spreadsheet takes it for a number or a date.
const (
	idLetters = "bcdfghjklmnpqrstvwxz"
	idLength  = 10
)

// Letters spells a hash as an id.
func Letters(hash uint64) string {
	var spelled [idLength]byte
	for i := range spelled {
		spelled[i] = idLetters[hash%uint64(len(idLetters))]
		hash /= uint64(len(idLetters))
	}
	return string(spelled[:])
}

// content is what an id is derived from.
type content struct {
	choice        bool
	speaker, text string
}

// derive returns the nth id, from 0, that a content can have. Recordings,
// translations and read marks are stored under these: this must never change.
func (c content) derive(n int) string {
	kind := "line\x00"
	if c.choice {
		kind = "choice\x00"
	}
	key := append(append(append(make([]byte, 0, 256), kind...), c.speaker...), 0)
	key = strconv.AppendInt(append(append(key, c.text...), 0), int64(n), 10)
	return Letters(xxhash.Sum64(key))
}

// readMark hashes an id with its text. Players keep these: this must never change.
func readMark(id, text string) uint64 {
	key := append(append(make([]byte, 0, 256), id...), 0)
	return xxhash.Sum64(append(key, text...))
}

// ids holds the id of each statement.
type ids struct {
	// byStmt is empty for a statement that is no line or choice.
	byStmt []string
	// marks gives the read mark of each instruction, so that play has nothing to hash.
	marks []uint64
	// former gives the id that story.pot has for a line that has since been pinned, by its pin.
	former map[string]string
	// twins gives, for a line that a merge left with the id of another, that id by its own.
	twins map[string]string
	// formerSpeakers gives story.pot's speaker for each id whose line has another now. renamed gives a speaker's next name.
	formerSpeakers, renamed map[string]string
}

func (d *ids) of(stmt int32) string { return d.byStmt[stmt] }

// naming gives ids to today's lines.
type naming struct {
	program *program.Program
	lines   []Line
	records []Record
	// pinned finds the line that has each pin.
	pinned map[string]*Line
	former map[string]string
	twins  map[*Line]string
	// taken says of each id in use or on record whether a line has it.
	taken map[string]bool
}

// resolveIDs names each line by its pin, else by the record that it aligns
// with, else by that of a removed line that read the same, else by its content.
func resolveIDs(p *program.Program, template Template) *ids {
	records := template.Records
	n := naming{program: p, lines: unnamedLines(p), records: records, pinned: map[string]*Line{}, former: map[string]string{}, twins: map[*Line]string{}}
	n.taken = make(map[string]bool, max(len(n.lines), len(records)))
	n.pin()
	if len(records) > 0 {
		n.follow()
		n.revive()
	}
	n.derive()

	d := &ids{byStmt: make([]string, len(p.Stmts)), former: n.former, twins: map[string]string{}, formerSpeakers: map[string]string{}, renamed: template.renamed}
	if len(records) > 0 {
		n.findRenamings(d)
	}
	for line, shared := range n.twins {
		if line.ID != shared {
			d.twins[strings.Clone(line.ID)] = shared
		}
	}
	d.marks = make([]uint64, len(p.Code))
	for _, line := range n.lines {
		pace.Tick()
		d.byStmt[line.Stmt] = strings.Clone(line.ID) // or it would keep all of story.pot in memory
		d.marks[line.PC] = readMark(line.ID, line.Source)
	}
	return d
}

func (n *naming) give(line *Line, id string) {
	line.ID = id
	n.taken[id] = true
}

// pin names the lines that a script pins with #id. It lets lines share a pin only if they read the same. The checker has
// refused all but those that a front end made from one piece of text.
func (n *naming) pin() {
	for i := range n.lines {
		pace.Tick()
		line := &n.lines[i]
		switch pin := pinOf(n.program, line.PC); {
		case pin == "":
		case n.pinned[pin] == nil:
			n.give(line, pin)
			n.pinned[pin] = line
		case n.pinned[pin].Source == line.Source:
			line.ID = pin
		}
	}
}

// isBroken reports whether a script's lines are missing only until it is mended.
func (n *naming) isBroken(path string) bool {
	file := n.program.FindFile(path)
	return file != nil && len(file.Errors) > 0
}

// revive gives a line that was cut and is back the id that it had.
func (n *naming) revive() {
	removed := map[content][]string{}
	for _, r := range n.records {
		if n.taken[r.ID] {
			continue
		}
		n.taken[r.ID] = false // on record, so that no other text derives it
		if r.Removed {
			key := content{r.Choice, r.Speaker, r.Text}
			removed[key] = append(removed[key], r.ID)
		}
	}
	for i := 0; i < len(n.lines) && len(removed) > 0; i++ {
		line := &n.lines[i]
		key := content{line.Choice, OneLine(line.Speaker), line.Source}
		for ; line.ID == "" && len(removed[key]) > 0; removed[key] = removed[key][1:] {
			if id := removed[key][0]; !n.taken[id] {
				n.give(line, id)
			}
		}
	}
}

// derive gives each line that is left the first id of its content that is neither in use nor on record.
func (n *naming) derive() {
	tried := map[content]int{}
	for i := range n.lines {
		pace.Tick()
		line := &n.lines[i]
		if line.ID != "" {
			continue
		}
		key := content{line.Choice, line.Speaker, line.Source}
		id := key.derive(0)
		for n.isKnown(id) {
			tried[key]++
			id = key.derive(tried[key])
		}
		n.give(line, id)
	}
}

func (n *naming) isKnown(id string) bool {
	_, known := n.taken[id]
	return known
}
