// Package english fills in the tags of a phrase: it gives nouns their articles
// and pronouns, makes verbs agree, and starts sentences with a capital.
package english

import (
	"fmt"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
)

// Noun is someone or something that a phrase can speak of.
type Noun struct {
	// Name has no article, and is already plural if need be.
	Name    string
	Pronoun Pronoun
	// Proper takes no article. Unknown, for what the player has yet to meet,
	// takes a, an or some in place of the.
	Proper, Unknown bool
	Number          Number
}

// Number says whether a name is plural.
type Number uint8

// The numbers. By default a name is plural if its pronoun is [They] and it is not proper.
const (
	DefaultNumber Number = iota
	Singular
	Plural
)

// Pronoun is a set of personal pronouns.
type Pronoun uint8

// The pronouns. Those from I on never give way to a name.
const (
	It Pronoun = iota
	He
	She
	They
	I
	We
	You
)

type declension struct{ subject, object, possessive, reflexive string }

var declensions = [...]declension{
	It:   {"it", "it", "its", "itself"},
	He:   {"he", "him", "his", "himself"},
	She:  {"she", "her", "her", "herself"},
	They: {"they", "them", "their", "themselves"},
	I:    {"I", "me", "my", "myself"},
	We:   {"we", "us", "our", "ourselves"},
	You:  {"you", "you", "your", "yourself"},
}

func (p Pronoun) forms() *declension { return &declensions[min(p, You)] }

// String returns the subject form.
func (p Pronoun) String() string { return p.forms().subject }

// UnmarshalText reads a subject form, in any letter case.
func (p *Pronoun) UnmarshalText(text []byte) error {
	var known []string
	for pronoun, forms := range declensions {
		if strings.EqualFold(string(text), forms.subject) {
			*p = Pronoun(pronoun)
			return nil
		}
		known = append(known, strings.ToLower(forms.subject))
	}
	return fmt.Errorf("`%s` is none of the pronouns %s%s", text, strings.Join(known, ", "), diag.DidYouMean(string(text), known))
}

func (n *Noun) isPlural() bool {
	return n.Number == Plural || n.Number == DefaultNumber && n.Pronoun == They && !n.Proper
}

// article returns what goes before the name, with its space.
func (n *Noun) article() string {
	switch {
	case n.Proper:
		return ""
	case !n.Unknown:
		return "the "
	case n.isPlural():
		return "some "
	case startsWithVowelSound(n.Name):
		return "an "
	}
	return "a "
}

// person selects the form of a verb.
type person uint8

const (
	nobody person = iota
	thirdSingular
	firstSingular
	other
)

func (n *Noun) personByName() person {
	if n.isPlural() {
		return other
	}
	return thirdSingular
}

func (p Pronoun) person() person {
	switch p {
	case It, He, She:
		return thirdSingular
	case I:
		return firstSingular
	}
	return other
}

// verb gives a tag's form for each person, and the tag itself for nobody.
type verb [4]string

var verbs = [...]verb{
	{"s", "s", "", ""},
	{"es", "es", "", ""},
	{"ies", "ies", "y", "y"},
	{"is", "is", "am", "are"},
	{"isn't", "isn't", "am not", "aren't"},
	{"doesn't", "doesn't", "don't", "don't"},
	{"has", "has", "have", "have"},
}

func findVerb(tag string) *verb {
	for i := range verbs {
		if verbs[i][nobody] == tag {
			return &verbs[i]
		}
	}
	return nil
}
