package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/graph"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

type phraseFacts struct {
	phrases []definition
	// renders holds the keys that calls of phrase spell out, and firstRender the first call of any kind.
	renders     []mention
	firstRender *source.Span
}

// definition is a phrase's key, with its links in any arm.
type definition struct {
	mention
	links  []mention
	faulty bool
}

// PhraseKeys returns the keys that the file defines, those of faulty phrases too.
func (f *Facts) PhraseKeys() (keys []string) {
	for _, defined := range f.phrases {
		keys = append(keys, defined.name)
	}
	return keys
}

func (c *checker) phrase(phrase *tree.Phrase) {
	defined := definition{mention: mention{phrase.KeySpan, phrase.Key}, faulty: phrase.Faulty}
	tree.WalkPhrase(phrase.Body, func(e tree.Element) bool {
		if link, ok := e.(*tree.Link); ok {
			defined.links = append(defined.links, mention{link.Span, link.Key})
		}
		return c.visit(e)
	})
	c.phrases = append(c.phrases, defined)
}

func (c *checker) render(call *tree.Call) {
	if c.firstRender == nil {
		c.firstRender = new(call.NameSpan)
	}
	if len(call.Args) > 0 {
		if key, ok := word(call.Args[0]); ok {
			c.renders = append(c.renders, key)
		}
	}
}

// entry is a phrase among all those of the project.
type entry struct {
	*definition
	in *script
	// reported says that the phrase has its one diagnostic.
	reported bool
}

func (p *pass) checkPhrases(declared *schema.Schema) {
	count := 0
	for _, s := range p.scripts {
		count += len(s.phrases)
	}
	entries := make([]entry, 0, count)
	// winners gives the last entry with each key, which is the one that plays.
	winners := make(map[string]int, count)
	for _, s := range p.scripts {
		for i := range s.phrases {
			winners[s.phrases[i].name] = len(entries)
			entries = append(entries, entry{&s.phrases[i], s, s.phrases[i].faulty})
		}
	}
	p.checkLinks(entries, winners)
	if len(winners) < len(entries) {
		checkDuplicateKeys(entries)
	}
	englishOnly := len(entries) > 0 && slices.ContainsFunc(append([]string{declared.Language}, declared.Translations...), isForeign)
	for _, s := range p.scripts {
		p.checkRenders(s, winners)
		at := s.firstRender
		if len(s.phrases) > 0 {
			at = &s.phrases[0].Span
		}
		if englishOnly && at != nil {
			s.report.Warnf(*at, "phrase-english-only",
				"phrases are English only, so players read them in English in every language; to translate a sentence, write it as a line, with `select` and `plural`")
		}
	}
}

func isForeign(language string) bool {
	base, _, _ := strings.Cut(language, "-")
	return base != "" && !strings.EqualFold(base, "en")
}

// checkRenders only warns, because the game may have a function of that name.
func (p *pass) checkRenders(s *script, winners map[string]int) {
	for _, key := range s.renders {
		if _, known := winners[key.name]; known {
			continue
		}
		found := s.report.Warnf(key.Span, "phrase-unknown-key", "no .phrases file of the project has the key `%s`", key.name)
		if len(winners) == 0 {
			found.Message += "; add one, in or under a folder that has a " + schema.FileName
		}
		suggest(found, s.source, key.Span, key, p.closest(key.name, maps.Keys(winners)))
	}
}

func (p *pass) checkLinks(entries []entry, winners map[string]int) {
	targets := make([][]int32, len(entries))
	for i := range entries {
		e := &entries[i]
		for _, link := range e.links {
			if target, known := winners[link.name]; known {
				targets[i] = append(targets[i], int32(target))
			} else if !e.reported {
				e.reported = true
				found := e.in.report.Errorf(link.Span, "phrase-unknown-link", "no phrase has the key `%s`: add it, or write `\\@` to show the sign", link.name)
				suggest(found, e.in.source, link.Span, link, p.closest(link.name, maps.Keys(winners)))
			}
		}
	}
	// Phrases that can each lead to the other share a component, and each such cycle is reported once.
	component := graph.Components(len(entries), func(from int32, list []int32) []int32 { return append(list, targets[from]...) })
	blamed := map[int32]bool{}
	for i := range entries {
		e := &entries[i]
		back := slices.IndexFunc(e.links, func(link mention) bool {
			target, known := winners[link.name]
			return known && component[target] == component[i]
		})
		if back < 0 || blamed[component[i]] {
			continue
		}
		blamed[component[i]] = true
		if !e.reported {
			e.reported = true
			e.in.report.Errorf(e.links[back].Span, "phrase-link-cycle",
				"`@%s` can lead back to `%s`, which would then never end; remove a link on the way", e.links[back].name, e.name)
		}
	}
}

func checkDuplicateKeys(entries []entry) {
	earlier := make(map[string]*entry, len(entries))
	for i := range entries {
		e := &entries[i]
		if other := earlier[e.name]; other != nil && !e.reported {
			e.in.report.Warnf(e.Span, "phrase-duplicate-key",
				"this replaces an earlier phrase `%s`; rename one, or draw between the two texts with `{a|b}`", e.name).
				Related = []diag.Note{{Place: other.in.source.Place(other.Span), Message: "the earlier one is here"}}
		}
		earlier[e.name] = e
	}
}
