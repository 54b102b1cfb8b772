package gettext

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/load/po"
)

// Merge returns the entries of a template, each with what a translator has
// done for it, and then the rest of their work as obsolete entries. The header
// is theirs, if they have one. Neither list is changed.
//
// An entry takes the work under its own key. Failing that, it takes the work
// under one of the contexts that lineage gives for it, which is made fuzzy if
// it was for another text.
func Merge(template, translated []*po.Entry, lineage func(*po.Entry) []string) []*po.Entry {
	work := gather(translated)
	merged := make([]*po.Entry, 0, len(template))
	for _, fresh := range template {
		if !fresh.Obsolete {
			merged = append(merged, new(*fresh))
		}
	}
	// Exact matches go first, so that no entry is robbed of its own.
	taken := make([]*po.Entry, len(merged))
	for i, e := range merged {
		taken[i] = work.byKey[e.Key]
		work.used[taken[i]] = true
	}
	for i, e := range merged {
		own := taken[i]
		if e.IsHeader() && own != nil {
			*e = *own
			e.Obsolete = false
			continue
		}
		if own == nil || !own.IsTranslated() && own.Obsolete {
			if earlier := work.take(lineage(e), e.Source); earlier != nil {
				own = absorb(earlier, own)
			}
		}
		if own != nil {
			inherit(e, own)
		}
	}
	for _, e := range work.entries {
		if !work.used[e] && (e.IsTranslated() || len(e.Comments) > 0 || len(e.Forms) > 0) {
			e.Obsolete, e.Notes, e.References = true, nil, nil
			merged = append(merged, e)
		}
	}
	SortObsolete(merged[len(taken):])
	return merged
}

// SortObsolete orders entries by their source. In the order in which they were set aside,
// any two branches that each remove a line would add to the same place, and conflict.
func SortObsolete(entries []*po.Entry) {
	slices.SortStableFunc(entries, func(a, b *po.Entry) int { return strings.Compare(a.Source, b.Source) })
}

// work is a copy of a translator's entries, one for each key.
type work struct {
	entries   []*po.Entry
	byKey     map[po.Key]*po.Entry
	byContext map[string][]*po.Entry
	used      map[*po.Entry]bool
}

func gather(entries []*po.Entry) *work {
	size := len(entries)
	w := &work{byKey: make(map[po.Key]*po.Entry, size), byContext: make(map[string][]*po.Entry, size), used: make(map[*po.Entry]bool, size)}
	for _, e := range entries {
		e = new(*e)
		switch first := w.byKey[e.Key]; {
		case first == nil:
			w.entries = append(w.entries, e)
			w.byKey[e.Key] = e
			w.byContext[e.Context] = append(w.byContext[e.Context], e)
		case rank(e) > rank(first):
			*first = *absorb(e, first)
		default:
			absorb(first, e)
		}
	}
	return w
}

// rank orders entries by how fit they are to be shown: having a text counts most, then being current, then being reviewed.
func rank(e *po.Entry) (rank int) {
	for _, merit := range [...]bool{e.IsTranslated(), !e.Obsolete, !e.IsFuzzy()} {
		rank *= 2
		if merit {
			rank++
		}
	}
	return rank
}

// absorb adds to an entry the work of another, if any, that it replaces.
func absorb(e, other *po.Entry) *po.Entry {
	if other == nil {
		return e
	}
	for _, comment := range other.Comments {
		Comment(e, comment)
	}
	for _, text := range append([]string{other.Text}, other.Forms...) {
		if !slices.Contains(e.Forms, text) {
			KeepAside(e, text)
		}
	}
	return e
}

// take returns the best entry left under the first of the contexts that has one, or nil.
func (w *work) take(contexts []string, source string) (best *po.Entry) {
	for _, context := range contexts {
		best = w.byKey[po.Key{Context: context, Source: source}]
		if best == nil || w.used[best] {
			best = nil
			for _, e := range w.byContext[context] {
				if !w.used[e] && (best == nil || rank(e) > rank(best)) {
					best = e
				}
			}
		}
		if best != nil {
			w.used[best] = true
			return best
		}
	}
	return nil
}

func inherit(e, old *po.Entry) {
	e.Comments, e.Flags, e.Previous = old.Comments, old.Flags, old.Previous
	e.Text, e.Plural, e.Forms = old.Text, old.Plural, old.Forms
	if old.Source != e.Source && old.IsTranslated() && (!old.IsFuzzy() || old.Previous.Source == "") {
		Doubt(e, old.Original)
	}
}
