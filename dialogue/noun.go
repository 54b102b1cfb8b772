package dialogue

import "github.com/ebreplique/replique/internal/base/english"

// Noun is someone or something that a phrase can speak of. Its Name has no
// article, and is already plural if need be. A Proper one takes no article,
// and an Unknown one, which the player has yet to meet, takes a, an or some.
// Its Pronoun and Number decide the rest.
type Noun = english.Noun

// Nouns binds nouns to the keys that a phrase's tags use. The pointer is the
// noun's identity: two goblins need two, and one goblin keeps its own under any key.
type Nouns map[string]*Noun

// Pronoun is a set of personal pronouns. As text it is the subject form, such as "she".
type Pronoun = english.Pronoun

// The pronouns. The zero value is PronounIt.
const (
	PronounIt   = english.It
	PronounHe   = english.He
	PronounShe  = english.She
	PronounThey = english.They
	PronounI    = english.I
	PronounWe   = english.We
	PronounYou  = english.You
)

// Number says whether a noun's name is plural. The zero value means plural
// for a noun that is [PronounThey] and not proper, and singular for any other.
type Number = english.Number

// The numbers.
const (
	NumberSingular = english.Singular
	NumberPlural   = english.Plural
)
