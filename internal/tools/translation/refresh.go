package translation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/tools/gettext"
)

// toCheck starts a comment that asks for a look at a translation which players still see.
// It is no flag, since editors hide the flags that they do not know.
const toCheck = "To check: "

func isToCheck(comment string) bool { return strings.HasPrefix(comment, toCheck) }

func needsLook(e *po.Entry) bool { return !e.IsFuzzy() && slices.ContainsFunc(e.Comments, isToCheck) }

func flagMarkup(e *po.Entry, was string) {
	gettext.Comment(e, toCheck+"the markup has changed. The text was: "+locale.OneLine(was))
}

// refresh readies a file's entries for merging with the template, by what has
// become of their lines. Merging itself knows only equal keys, and makes the rest fuzzy.
func (u *Update) refresh(entries []*po.Entry) []*po.Entry {
	renamed := map[string]string{}
	entries = append(entries, u.untwine(entries)...)
	for _, e := range entries {
		to := u.targets.Of(e)
		if to == nil || !e.IsTranslated() {
			continue
		}
		if to.IsName() {
			u.refile(e)
			continue
		}
		speaker := u.targets.SpeakerOf(e, to)
		change := u.targets.Compare(e.Source, speaker, to)
		if change.Recast {
			gettext.Doubt(e, e.Previous)
			gettext.Comment(e, "Translated when the speaker was "+cmp.Or(speaker, "the narrator")+".")
		}
		if change.Markup {
			flagMarkup(e, e.Source)
		}
		if !change.Reworded && e.Source != to.Source {
			e.Source, e.Text = to.Source, locale.Rename(e.Text, change.Renamed)
			maps.Copy(renamed, change.Renamed)
		}
	}
	u.renameElsewhere(entries, renamed)
	flagRivals(entries)
	return entries
}

// renameElsewhere follows a renamed variable into the translations that read it though their source does not.
func (u *Update) renameElsewhere(entries []*po.Entry, renamed map[string]string) {
	maps.Copy(renamed, u.locale.Schema.Renamed)
	p := u.locale.Base
	for _, e := range entries {
		if to := u.targets.Of(e); to != nil && len(renamed) > 0 && strings.Contains(e.Text, "$") {
			gone := maps.Clone(renamed)
			maps.DeleteFunc(gone, func(old, now string) bool {
				_, isKept := p.Slots[old]
				_, isGlobal := p.Slots[now]
				return isKept || !isGlobal || p.LocalAt(to.PCs[0], old) != program.None
			})
			e.Text = locale.Rename(e.Text, gone)
		}
	}
}

// refile keeps the translation of a term that has become a speaker's name, and the reverse.
func (u *Update) refile(e *po.Entry) {
	for _, context := range [...]string{locale.SpeakerContext, locale.TermContext} {
		if !u.names[e.Key] && u.names[po.Key{Context: context, Source: e.Source}] {
			e.Context = context
		}
	}
}

// untwine serves two branches that have each added the same words, and so given
// them the same id. One line keeps that id. The other takes the entry that was
// written for it, by its notes, or else a copy of its twin's. It returns the copies.
func (u *Update) untwine(entries []*po.Entry) (copies []*po.Entry) {
	twins := u.locale.Twins()
	if len(twins) == 0 {
		return nil
	}
	byID, fresh := map[string][]*po.Entry{}, map[string]*po.Entry{}
	for _, e := range entries {
		if !e.Obsolete {
			byID[e.Context] = append(byID[e.Context], e)
		}
	}
	for _, e := range current(u.template) {
		fresh[e.Context] = e
	}
	for _, id := range slices.Sorted(maps.Keys(twins)) {
		shared := twins[id]
		if byID[id] != nil || fresh[shared] == nil {
			continue
		}
		for _, e := range byID[shared] {
			if e.Context == shared && likeness(e, fresh[id]) > likeness(e, fresh[shared]) {
				e.Context = id
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(twins)) {
		family := byID[twins[id]]
		for _, owner := range [...]string{id, twins[id]} {
			hasOwn := slices.ContainsFunc(slices.Concat(family, byID[owner], copies), func(e *po.Entry) bool { return e.Context == owner && e.IsTranslated() })
			if i := slices.IndexFunc(family, (*po.Entry).IsTranslated); i >= 0 && !hasOwn {
				copies = append(copies, new(*family[i]))
				copies[len(copies)-1].Context = owner
			}
		}
	}
	return copies
}

// likeness counts what an entry has in common with one of the template: its text above all, and then its notes.
func likeness(e, fresh *po.Entry) (score int) {
	if e.Source == fresh.Source {
		score = len(e.Notes) + 1
	}
	for _, note := range e.Notes {
		if slices.Contains(fresh.Notes, note) {
			score++
		}
	}
	return score
}

// flagRivals asks for a look where two branches have each translated a line their own way. Merging keeps the second as a comment.
func flagRivals(entries []*po.Entry) {
	first := map[po.Key]*po.Entry{}
	for _, e := range entries {
		switch rival := first[e.Key]; {
		case !locale.IsCandidate(e) || e.IsFuzzy():
		case rival == nil:
			first[e.Key] = e
		case rival.Text != e.Text:
			gettext.Comment(rival, toCheck+"this was translated in two ways.")
		}
	}
}
