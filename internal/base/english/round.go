package english

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/value"
)

// Round remembers which nouns have been mentioned. The zero value is a new round.
type Round struct {
	mentioned map[*Noun]bool
	// fresh lists the nouns that the phrase being written is the first to mention.
	fresh []*Noun
}

// Render returns a template with its tags replaced and its sentences
// capitalised. It passes on the lexicon's errors; any other is an [*Error].
// A phrase that fails mentions nothing.
func (r *Round) Render(template string, lexicon Lexicon) (text string, err error) {
	tags, err := findTags(make([]tag, 0, 8), template, lexicon)
	if err != nil {
		return "", err
	}
	r.fresh = r.fresh[:0]
	for i := range tags {
		r.introduce(&tags[i])
	}
	findSubjects(tags, template)
	err = agree(tags)
	if err == nil {
		text, err = write(tags, template)
	}
	if err != nil {
		for _, noun := range r.fresh {
			delete(r.mentioned, noun)
		}
	}
	return text, err
}

// mention reports whether the noun had been mentioned before.
func (r *Round) mention(noun *Noun) bool {
	if noun.Pronoun >= I || r.mentioned[noun] {
		return true
	}
	if r.mentioned == nil {
		r.mentioned = map[*Noun]bool{}
	}
	r.mentioned[noun] = true
	r.fresh = append(r.fresh, noun)
	return false
}

// introduce settles whether a tag is written as a name or as a pronoun.
func (r *Round) introduce(t *tag) {
	switch t.role {
	case asNoun, asPossessive:
		t.byPronoun = r.mention(t.noun)
	case asOwned:
		t.byPronoun = r.mention(t.noun) && !t.noun.Proper
		if !t.byPronoun && !t.noun.Proper {
			t.ownerByPronoun = r.mention(t.owner)
		}
	}
	if t.byPronoun {
		t.person = t.noun.Pronoun.person()
	} else if t.noun != nil {
		t.person = t.noun.personByName()
	}
}

// findSubjects marks each noun that a verb follows as a subject. The exception
// is a noun with "and" or "but" between it and the verb, if there is an earlier
// subject: in "$a hit$s $b and run$s", $a runs.
func findSubjects(tags []tag, template string) {
	var candidate *tag
	anySubject, joined := false, false
	for i := range tags {
		t := &tags[i]
		if candidate != nil && anySubject {
			joined = joined || hasConjunction(template[tags[i-1].end:t.start])
		}
		switch {
		case t.role > asVerb:
			candidate, joined = t, false
		case t.role == asVerb:
			if candidate != nil && !t.afterThere && !joined {
				candidate.subject, anySubject = true, true
			}
			candidate = nil
		}
	}
}

func hasConjunction(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !inName(r) }) {
		if strings.EqualFold(word, "and") || strings.EqualFold(word, "but") {
			return true
		}
	}
	return false
}

// agree gives each verb the person of its subject.
func agree(tags []tag) error {
	nextNoun, subject := nobody, nobody
	for i := range slices.Backward(tags) {
		if t := &tags[i]; t.role > asVerb {
			nextNoun = t.person
		} else if t.afterThere {
			t.person = nextNoun
		}
	}
	for i := range tags {
		t := &tags[i]
		if t.subject {
			subject = t.person
		} else if t.role == asVerb && !t.afterThere {
			t.person = subject
		}
		if t.role == asVerb && t.person == nobody {
			where := "before it"
			if t.afterThere {
				where = "after `there $is`"
			}
			return &Error{t.start, "phrase-verb-without-subject",
				fmt.Sprintf("`$%s` has no noun to agree with; put a noun's tag %s, or spell the verb out", t.verb[nobody], where)}
		}
	}
	return nil
}

func write(tags []tag, template string) (string, error) {
	text, at := make([]byte, 0, 256), 0
	for i := range tags {
		t := &tags[i]
		text = t.append(appendPlain(text, template[at:t.start]))
		at = t.end
		if len(text)+len(template)-at > value.MaxSize {
			return "", &Error{t.start, "phrase-too-large", fmt.Sprintf("its values take the text over the limit of %d bytes; insert fewer", value.MaxSize)}
		}
	}
	return capitalized(appendPlain(text, template[at:])), nil
}

func appendPlain(text []byte, plain string) []byte {
	return append(text, strings.ReplaceAll(plain, PlainDollar, "$")...)
}

func (t *tag) append(text []byte) []byte {
	switch {
	case t.role == asVariable:
		return append(text, t.text...)
	case t.role == asVerb && t.text != "":
		return append(text, strings.Replace(t.verb[t.person], "'", t.text, 1)...)
	case t.role == asVerb:
		return append(text, t.verb[t.person]...)
	case t.role == asReflexive:
		return append(text, t.noun.Pronoun.forms().reflexive...)
	case t.role == asPossessive:
		return appendPossessive(text, t.noun, t.byPronoun, t.text)
	case t.byPronoun && t.subject:
		return append(text, t.noun.Pronoun.forms().subject...)
	case t.byPronoun:
		return append(text, t.noun.Pronoun.forms().object...)
	case t.role == asNoun:
		text = append(text, t.noun.article()...)
	case t.role == asOwned && !t.noun.Proper:
		text = append(appendPossessive(text, t.owner, t.ownerByPronoun, t.text), ' ')
	}
	return append(text, t.noun.Name...)
}

func appendPossessive(text []byte, noun *Noun, byPronoun bool, apostrophe string) []byte {
	if byPronoun {
		return append(text, noun.Pronoun.forms().possessive...)
	}
	text = append(append(append(text, noun.article()...), noun.Name...), apostrophe...)
	if noun.isPlural() && strings.HasSuffix(noun.Name, "s") {
		return text
	}
	return append(text, 's')
}

// capitalized returns text with the first letter or digit of each sentence in upper case.
func capitalized(text []byte) string {
	var out strings.Builder
	out.Grow(len(text))
	written, starting := 0, true
	// ending is the mark that a blank would turn into the end of a sentence.
	var ending rune
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		switch {
		case starting && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			out.Write(text[written:at])
			out.WriteRune(unicode.ToUpper(r))
			written, starting, ending = at+size, false, 0
		case r == '.' || r == '!' || r == '?':
			ending = r
		case ending == 0, ending == '.' && strings.ContainsRune(`"'”’»›`, r):
		default:
			starting, ending = starting || unicode.IsSpace(r), 0
		}
		at += size
	}
	out.Write(text[written:])
	return out.String()
}
