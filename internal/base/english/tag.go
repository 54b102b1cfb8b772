package english

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/diag"
)

// PlainDollar stands, in a template, for a $ that opens no tag. No source text holds it.
const PlainDollar = "\x00"

// Lexicon tells what the names in a template stand for.
type Lexicon interface {
	// Variable returns a variable as text, and whether it is set.
	Variable(name string) (string, bool)
	// Noun returns the noun bound to a key, or nil. One noun is always the same pointer.
	Noun(key string) (*Noun, error)
	// Names lists the variables and keys that a misspelled tag may have meant.
	Names() []string
}

// Error is a mistake in the tag at a byte of the template.
type Error struct {
	Offset  int
	Code    diag.Code
	Message string
}

func (e *Error) Error() string { return e.Message }

type role uint8

const (
	asVariable role = iota
	asPossessive
	asReflexive
	// The rest take part in agreement.
	asVerb
	asNoun
	asName
	asOwned
)

// tag is one tag of a template, from its $ at start up to end.
type tag struct {
	start, end int
	role       role
	// text is a variable's value, or the apostrophe that the writer typed.
	text        string
	verb        *verb
	noun, owner *Noun

	// afterThere marks the verb of "there is".
	afterThere bool
	subject    bool
	// byPronoun and ownerByPronoun say that the noun, or its owner, was mentioned before.
	byPronoun, ownerByPronoun bool
	person                    person
}

func inName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.IsMark(r)
}

// leadingWord returns the letters, digits and underscores that text starts with.
func leadingWord(text string) string { return text[:len(text)-len(strings.TrimLeftFunc(text, inName))] }

// findTags appends the tags of a template.
func findTags(tags []tag, template string, lexicon Lexicon) ([]tag, error) {
	for at := 0; ; {
		skipped := strings.IndexByte(template[at:], '$')
		if skipped < 0 {
			return tags, nil
		}
		at += skipped + 1
		name := leadingWord(template[at:])
		if strings.IndexFunc(name, func(r rune) bool { return r == '_' || unicode.IsLetter(r) }) != 0 {
			continue
		}
		tags = append(tags, tag{start: at - 1, end: at + len(name)})
		newest := &tags[len(tags)-1]
		if err := newest.resolve(template, lexicon); err != nil {
			return tags, err
		}
		at = newest.end
	}
}

// apostrophe splits what follows a name into an apostrophe and the word after it.
func apostrophe(text string) (mark, word string) {
	for _, mark := range [...]string{"'", "’"} {
		if rest, ok := strings.CutPrefix(text, mark); ok {
			return mark, leadingWord(rest)
		}
	}
	return "", ""
}

// resolve finds what the tag's name stands for, and takes in the ending that belongs to it.
func (t *tag) resolve(template string, lexicon Lexicon) (err error) {
	name := template[t.start+1 : t.end]
	mark, ending := apostrophe(template[t.end:])
	withEnding := t.end + len(mark) + len(ending)
	if thing, ok := strings.CutPrefix(ending, "s_"); ok && thing != "" {
		t.role, t.text, t.end = asOwned, mark, withEnding
		t.owner, err = t.neededNoun(name, lexicon)
		if err == nil {
			t.noun, err = t.neededNoun(thing, lexicon)
		}
		return err
	}
	if ending == "t" {
		t.verb = findVerb(name + "'t")
		if t.verb != nil {
			t.role, t.text, t.end = asVerb, mark, withEnding
			return nil
		}
	}
	t.verb = findVerb(name)
	if t.verb != nil {
		before := strings.TrimRightFunc(template[:t.start], unicode.IsSpace)
		t.role, t.afterThere = asVerb, name == "is" && strings.EqualFold(trailingWord(before), "there")
		return nil
	}
	var isVariable bool
	t.text, isVariable = lexicon.Variable(name)
	if isVariable {
		return nil
	}
	t.noun, err = lexicon.Noun(name)
	if t.noun != nil || err != nil {
		t.role = asNoun
		if ending == "s" {
			t.role, t.text, t.end = asPossessive, mark, withEnding
		}
		return err
	}
	if key, ok := strings.CutSuffix(name, "_self"); ok {
		t.role = asReflexive
		t.noun, err = t.neededNoun(key, lexicon)
	} else if key, ok := strings.CutSuffix(name, "_name"); ok {
		t.role = asName
		t.noun, err = t.neededNoun(key, lexicon)
	} else {
		known := lexicon.Names()
		for _, v := range verbs {
			known = append(known, v[nobody])
		}
		err = t.unknown("`$%s` is no verb, variable or noun: bind it, or write `\\$` for a dollar sign%s", name, known)
	}
	return err
}

// trailingWord returns the word that text ends with, unless that is a tag's name.
func trailingWord(text string) string {
	rest := strings.TrimRightFunc(text, inName)
	if strings.HasSuffix(rest, "$") {
		return ""
	}
	return text[len(rest):]
}

func (t *tag) neededNoun(key string, lexicon Lexicon) (*Noun, error) {
	noun, err := lexicon.Noun(key)
	if noun == nil && err == nil {
		err = t.unknown("a tag needs the noun `%s`, and none is bound to that key%s", key, lexicon.Names())
	}
	return noun, err
}

func (t *tag) unknown(format, name string, known []string) error {
	return &Error{t.start, "phrase-unknown-tag", fmt.Sprintf(format, name, diag.DidYouMean(name, known))}
}
