package po

import "slices"

// Merge returns the entries of a template, each with what a translator has
// done for it, and then the rest of their work as obsolete entries. The header
// is theirs, if they have one. Neither list is changed.
//
// An entry takes the work under its own key. Failing that, it takes the work
// under one of the contexts that lineage gives for it, which is made fuzzy if
// it was for another text.
func Merge(template, translated []*Entry, lineage func(*Entry) []string) []*Entry {
	work := gather(translated)
	merged := make([]*Entry, 0, len(template))
	for _, fresh := range template {
		if !fresh.Obsolete {
			merged = append(merged, new(*fresh))
		}
	}
	// Exact matches go first, so that no entry is robbed of its own.
	taken := make([]*Entry, len(merged))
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
			e.inherit(own)
		}
	}
	for _, e := range work.entries {
		if !work.used[e] && (e.IsTranslated() || len(e.Comments) > 0 || len(e.Forms) > 0) {
			e.Obsolete, e.Notes, e.References = true, nil, nil
			merged = append(merged, e)
		}
	}
	return merged
}

// work is a copy of a translator's entries, one for each key.
type work struct {
	entries   []*Entry
	byKey     map[Key]*Entry
	byContext map[string][]*Entry
	used      map[*Entry]bool
}

func gather(entries []*Entry) *work {
	size := len(entries)
	w := &work{byKey: make(map[Key]*Entry, size), byContext: make(map[string][]*Entry, size), used: make(map[*Entry]bool, size)}
	for _, e := range entries {
		e = new(*e)
		switch first := w.byKey[e.Key]; {
		case first == nil:
			w.entries, w.byKey[e.Key], w.byContext[e.Context] = append(w.entries, e), e, append(w.byContext[e.Context], e)
		case e.rank() > first.rank():
			*first = *absorb(e, first)
		default:
			absorb(first, e)
		}
	}
	return w
}

// rank orders entries by how fit they are to be shown.
func (e *Entry) rank() (rank int) {
	for _, merit := range [...]bool{e.IsTranslated(), !e.Obsolete, !e.IsFuzzy()} {
		if rank *= 2; merit {
			rank++
		}
	}
	return rank
}

// absorb adds to an entry the work of another, if any, that it replaces.
func absorb(e, other *Entry) *Entry {
	if other == nil {
		return e
	}
	for _, comment := range other.Comments {
		e.Comment(comment)
	}
	for _, text := range append([]string{other.Text}, other.Forms...) {
		if !slices.Contains(e.Forms, text) {
			e.KeepAside(text)
		}
	}
	return e
}

// take returns the best entry left under the first of the contexts that has one, or nil.
func (w *work) take(contexts []string, source string) (best *Entry) {
	for _, context := range contexts {
		if best = w.byKey[Key{context, source}]; best == nil || w.used[best] {
			best = nil
			for _, e := range w.byContext[context] {
				if !w.used[e] && (best == nil || e.rank() > best.rank()) {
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

func (e *Entry) inherit(old *Entry) {
	e.Comments, e.Flags, e.Previous = old.Comments, old.Flags, old.Previous
	e.Text, e.Plural, e.Forms = old.Text, old.Plural, old.Forms
	if old.Source != e.Source && old.IsTranslated() && (!old.IsFuzzy() || old.Previous.Source == "") {
		e.Doubt(old.Original)
	}
}
