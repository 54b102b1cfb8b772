package dialogue

import "github.com/ebreplique/replique/internal/base/english"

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

// Nouns binds nouns to the keys that a phrase's tags use. The pointer is the
// noun's identity: two goblins need two, and one goblin keeps its own under any key.
type Nouns map[string]*Noun

// Pronoun is a set of personal pronouns.
type Pronoun uint8

// The pronouns. The zero value is PronounIt.
const (
	PronounIt   = Pronoun(english.It)
	PronounHe   = Pronoun(english.He)
	PronounShe  = Pronoun(english.She)
	PronounThey = Pronoun(english.They)
	PronounI    = Pronoun(english.I)
	PronounWe   = Pronoun(english.We)
	PronounYou  = Pronoun(english.You)
)

// String returns the subject form, such as "she".
func (p Pronoun) String() string { return english.Pronoun(p).String() }

// MarshalText returns the subject form.
func (p Pronoun) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a subject form, in any letter case.
func (p *Pronoun) UnmarshalText(text []byte) error { return (*english.Pronoun)(p).UnmarshalText(text) }

// Number says whether a noun's name is plural. The zero value means plural
// for a noun that is [PronounThey] and not proper, and singular for any other.
type Number uint8

// The numbers.
const (
	NumberSingular = Number(english.Singular)
	NumberPlural   = Number(english.Plural)
)
