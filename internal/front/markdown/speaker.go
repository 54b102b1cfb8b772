package markdown

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/prose"
	"github.com/ebreplique/replique/internal/front/tree"
)

// maxSpeakerTags bounds the tags of one speaker, which each of their lines repeats.
const maxSpeakerTags = 256

type speaker struct {
	name, id string
	tags     []tree.Tag
	// firstUse is where an id stood before it had a name.
	firstUse tree.Span
}

// cast holds the speakers of one script.
type cast struct {
	byName, byID map[string]*speaker
	// marked has ##default in the script, and configured is the default of dialogue.toml.
	marked, configured *speaker
}

func newCast() cast { return cast{byName: map[string]*speaker{}, byID: map[string]*speaker{}} }

// part is a line or an option whose speaker is only known at the end of the file.
type part struct {
	speech *tree.Speech
	// speaker is nil for the default one.
	speaker *speaker
	// opening is set for the first line of a speech, which has the tags.
	opening *tree.Line
}

// declare returns the speaker with this name, id or both, and what is wrong with the pair.
func (c *cast) declare(name, id string) (who *speaker, code diag.Code, problem string) {
	named, identified := c.byName[name], c.byID[id]
	switch {
	case named != nil && identified != nil && named != identified:
		identified.firstUse = tree.Span{} // so that one mistake is not also reported as an id with no name
		return named, "DLG2003", fmt.Sprintf("`%s` and `@%s` are already two speakers; write `%[1]s @%[2]s` where either first speaks", name, id)
	case identified != nil && name != "" && identified.name != "" && identified.name != name:
		return identified, "DLG2004", fmt.Sprintf("`@%s` is already the id of `%s`; give `%s` another id", id, identified.name, name)
	case named != nil && id != "" && named.id != "" && named.id != id:
		c.byID[id] = named
		return named, "DLG2005", fmt.Sprintf("`%s` already has the id `@%s`; use that one in place of `@%s`", name, named.id, id)
	case named != nil:
		who = named
	case identified != nil:
		who = identified
	default:
		who = &speaker{}
	}
	if name != "" && named == nil {
		who.name, c.byName[name] = name, who
	}
	if id != "" && identified == nil {
		who.id, c.byID[id] = id, who
	}
	return who, "", ""
}

// addTag gives the speaker a tag, and returns false if that would pass [maxSpeakerTags].
func (s *speaker) addTag(tag tree.Tag) bool {
	if slices.ContainsFunc(s.tags, func(held tree.Tag) bool { return held.Tag == tag.Tag }) {
		return true
	}
	if len(s.tags) == maxSpeakerTags {
		return false
	}
	s.tags = append(s.tags, tag)
	return true
}

// prefix is `Name @id #tag:`. Its offsets count from its start.
type prefix struct {
	name, id string
	// whoEnd is the end of the name or, without one, of the id.
	whoEnd int
	tags   []writtenTag
	// end follows the colon.
	end int
}

func parsePrefix(s string) (p prefix, ok bool) {
	var at int
	p.name, at = nameAt(s, 0)
	if p.name == "" {
		at = 0
	}
	p.whoEnd = at
	for {
		next := gapAt(s, at)
		tag, isTag := tagAt(s, next)
		switch {
		case next == len(s):
			return p, false
		case s[next] == ':':
			p.end = next + 1
			return p, at > 0
		case strings.HasPrefix(s[next:], prose.WideColon):
			p.end = next + len(prose.WideColon)
			return p, p.whoEnd > 0
		case at > 0 && next == at:
			return p, false
		case isTag:
			p.tags, at = append(p.tags, tag), tag.end
		case s[next] == '@' && p.id == "" && len(p.tags) == 0 && identifierAt(s, next+1) > next+1:
			at = identifierAt(s, next+1)
			p.id = norm.NFC.String(s[next+1 : at])
			if p.name == "" {
				p.whoEnd = at
			}
		default:
			return p, false
		}
	}
}

// readPrefix takes the speaker's prefix off the atoms, if they open with one.
func (s *speech) readPrefix(atoms []atom) {
	if len(atoms) == 0 {
		return
	}
	var written atom
	if atoms[0].kind == atomText {
		written = atoms[0].from(spaceAt(atoms[0].text, 0))
	}
	p, ok := parsePrefix(written.text)
	if !ok {
		s.warnOfStyledPrefix(atoms)
		s.noteUnquotedName(written)
		return
	}
	span := func(from, to int) tree.Span { return source.SpanOf(int(written.Start)+from, int(written.Start)+to) }
	if !s.isMeant(p, written) {
		return
	}
	s.space(atoms[0].text[:written.Start-atoms[0].Start], atoms[0].Span)
	atoms[0] = written.from(p.end)
	if p.name == "" && p.id == "" {
		s.report.Errorf(span(0, p.end), "DLG1101", "these tags belong to no speaker; put a name or an `@id` before them, or move them after the words")
		return
	}

	who, code, problem := s.cast.declare(p.name, p.id)
	s.speaker, s.speakerSpan = who, span(0, p.whoEnd)
	if code != "" {
		s.report.Errorf(span(0, p.end), code, "%s", problem)
	} else if who.name == "" && who.firstUse == (tree.Span{}) {
		who.firstUse = s.speakerSpan
	}
	for _, tag := range p.tags {
		s.tagSpeaker(who, tag, span(tag.start, tag.end))
	}
}

// notPrefix matches a word and a colon that are more likely the start of the words:
// https://a.org, "Thanks :D", "Oh :( no", 時刻は１０:３０.
var notPrefix = regexp.MustCompile(`^[^:]*(?:[A-Za-z]://\S|[\s\p{Zs}]:(?:[-;'^]?[()\[\]|/\\<>]|[-']?[DPpOoSsXx3](?:[^\pL\pN'’]|$))|[0-9０-９]:[0-9０-９])`)

// isMeant reports whether a prefix that opens a text names a speaker. One that
// is in doubt does only if the name is listed, or has spoken before.
func (r *reader) isMeant(p prefix, text atom) bool {
	isLoneWord := p.id == "" && len(p.tags) == 0 && text.text[0] != '"'
	if !isLoneWord || r.listed[p.name] || r.cast.byName[p.name] != nil && !prose.IsReminder(p.name) {
		return true
	}
	name := tree.Span{Start: text.Start, End: text.Start + int32(p.whoEnd)}
	isWide := strings.HasSuffix(text.text[:p.end], prose.WideColon)
	switch {
	case len(r.listed) > 0: // the checker reports any speaker that the list lacks
	case isWide:
		prose.WarnOfWideColon(&r.report, name)
	case prose.IsReminder(p.name):
		r.report.Warnf(name, "unlikely-speaker", "the colon makes `%s` a speaker; if the player should not read this, put it between `<!--` and `-->`, and else write `\\:`", p.name)
	}
	return !isWide && !notPrefix.MatchString(text.text)
}

func (r *reader) tagSpeaker(who *speaker, tag writtenTag, at tree.Span) {
	switch {
	case !tag.reserved:
		if !who.addTag(tree.Tag{Span: at, Tag: tag.Tag}) {
			r.report.Errorf(at, tooComplex,
				"a speaker can have %d tags, since a tag before the colon is on all their lines; put a tag for one line after its words", maxSpeakerTags)
		}
	case !r.isDefaultTag(tag, at):
	case r.cast.marked == nil || r.cast.marked == who:
		r.cast.marked = who
	default:
		r.report.Errorf(at, "DLG2006", "another speaker of this script is already `##default`; keep the mark on one of them")
	}
}

// isDefaultTag reports any other reserved tag as an error.
func (r *reader) isDefaultTag(tag writtenTag, at tree.Span) bool {
	const known = "default"
	if tag.Tag == (value.Tag{Name: known}) {
		return true
	}
	meant := diag.Closest("##"+tag.Name, []string{"##" + known})
	r.report.Errorf(at, "DLG2008", "`##default` is the only reserved tag; write a tag of your own with one `#`, or `\\##` for the signs%s",
		diag.Suggest(meant)).Replacement = meant
	return false
}

// warnOfStyledPrefix finds `*Mara*:` and `**Mara:**`. A style that runs on
// into the words, as in `*Note: it rains*`, was not meant for a name.
func (r *reader) warnOfStyledPrefix(atoms []atom) {
	if len(atoms) < 2 {
		return
	}
	var unstyled strings.Builder
	depth, styled := 0, false
	for _, a := range atoms {
		switch a.kind {
		case atomOpen:
			depth, styled = depth+1, true
		case atomClose:
			depth--
		case atomText:
			unstyled.WriteString(a.text)
			colon := strings.IndexByte(a.text, ':')
			if colon < 0 {
				continue
			}
			p, ok := parsePrefix(strings.TrimLeftFunc(unstyled.String(), isGap))
			if ok && styled && p.whoEnd > 0 && (depth == 0 || colon == len(a.text)-1) {
				r.report.Warnf(tree.Span{Start: atoms[0].Start + int32(spaceAt(atoms[0].text, 0)), End: a.Start + int32(colon) + 1}, "DLG1107",
					"a styled name is spoken as words, and this line has no speaker; remove the styling before the colon")
			}
			return
		default:
			return
		}
	}
}

// nameSpeakers gives each line and option its speaker's name, and each line their tags.
func (r *reader) nameSpeakers() {
	var named []string
	var unnamed []*speaker
	for id, who := range r.cast.byID {
		if who.name != "" {
			named = append(named, "@"+id)
		} else if who.firstUse != (tree.Span{}) {
			unnamed = append(unnamed, who)
		}
	}
	slices.SortFunc(unnamed, func(a, b *speaker) int { return cmp.Compare(a.firstUse.Start, b.firstUse.Start) })
	for _, who := range unnamed[:min(len(unnamed), source.MaxDiagnostics)] {
		meant := diag.Closest("@"+who.id, named)
		r.report.Errorf(who.firstUse, "DLG2007", "no speaker has the id `@%s`; write `Name @%[1]s:` once in this script%s",
			who.id, diag.Suggest(meant)).Replacement = meant
	}
	narrator := cmp.Or(r.cast.marked, r.cast.configured, &speaker{})
	for _, p := range r.parts {
		who := cmp.Or(p.speaker, narrator)
		p.speech.Speaker = who.name
		if p.opening == nil || len(who.tags) == 0 {
			continue
		}
		for i := range who.tags { // a tag from dialogue.toml is placed at its first use
			who.tags[i].Span = cmp.Or(who.tags[i].Span, p.opening.Span)
			r.composer.left.spend(p.opening.Span, who.tags[i].Name, who.tags[i].Value)
		}
		p.speech.Tags = append(slices.Clip(who.tags), p.speech.Tags...)
	}
}
