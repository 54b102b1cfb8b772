package locale

import (
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/load/po"
)

// A line that is given to another speaker needs another actor, and often other
// grammar. One whose speaker is only renamed needs neither. A speaker counts as
// renamed if they have no line left, and theirs have gone to one newcomer.
// story.pot remembers each renaming, for the files that come back later with the old name.

// findRenamings notes the speakers that the records have for today's lines, and which of them were renamed.
func (n *naming) findRenamings(d *ids) {
	today, speaking := make(map[string]string, len(n.lines)), map[string]bool{}
	for _, line := range slices.Backward(n.lines) { // of two that share a pin, story.pot has the first
		speaker := OneLine(line.Speaker)
		today[line.ID], speaking[speaker] = speaker, true
		if former, found := n.former[line.ID]; found {
			today[former] = speaker
		}
	}
	spoke, heirs := map[string]bool{}, map[string]map[string]bool{}
	for _, r := range n.records {
		if r.File == "" {
			continue
		}
		spoke[r.Speaker] = spoke[r.Speaker] || !r.Removed
		if now, found := today[r.ID]; found && now != r.Speaker {
			d.formerSpeakers[strings.Clone(r.ID)] = strings.Clone(r.Speaker)
			if heirs[r.Speaker] == nil {
				heirs[r.Speaker] = map[string]bool{}
			}
			heirs[r.Speaker][now] = true
		}
	}
	for old, names := range heirs {
		maps.DeleteFunc(names, func(name string, _ bool) bool { return spoke[name] || name == "" })
		if len(names) == 1 && old != "" {
			d.renamed[strings.Clone(old)] = slices.Collect(maps.Keys(names))[0]
		}
	}
	maps.DeleteFunc(d.renamed, func(old, _ string) bool { return speaking[old] })
}

// Renamed gives the next name of each speaker who has been renamed.
func (l *Locale) Renamed() map[string]string { return l.ids().renamed }

// IsRecast reports whether a line that had one speaker has been given to another.
func (l *Locale) IsRecast(was, now string) bool {
	if was == now {
		return false
	}
	was, now = OneLine(was), OneLine(now)
	renamed := l.Renamed()
	for range len(renamed) { // a damaged story.pot may lead round in a circle
		if next, found := renamed[was]; found && was != now {
			was = next
		}
	}
	return was != now
}

// RecordedSpeaker returns who story.pot says speaks a line, given who speaks it now.
func (l *Locale) RecordedSpeaker(id, now string) string {
	if was, differs := l.ids().formerSpeakers[id]; differs {
		return was
	}
	return now
}

// SpeakerOf returns who spoke an entry's line when it was last merged.
func (t *Targets) SpeakerOf(e *po.Entry, to *Target) string {
	if to.IsName() {
		return ""
	}
	if r := recordOf(e); r.File != "" {
		return r.Speaker
	}
	return t.locale.RecordedSpeaker(e.Context, to.Speaker)
}
