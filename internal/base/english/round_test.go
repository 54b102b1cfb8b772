package english

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
)

type testLexicon struct{}

var (
	variables = map[string]string{"n": "3", "clé": "or", "raw": "$he and {x}", "has": "hidden by the verb", "both": "variable", "he_name2": "v", "big": strings.Repeat("x", 1<<19)}
	nouns     = map[string]*Noun{
		"he":     {Name: "miller", Pronoun: He},
		"she":    {Name: "Ines", Pronoun: She, Proper: true},
		"it":     {Name: "axe"},
		"they":   {Name: "crows", Pronoun: They},
		"kit":    {Name: "Kit", Pronoun: They, Proper: true},
		"i":      {Name: "narrator", Pronoun: I},
		"we":     {Name: "crew", Pronoun: We, Number: Plural},
		"you":    {Name: "player", Pronoun: You},
		"owl":    {Name: "Owl", Unknown: true},
		"boss":   {Name: "boss", Pronoun: They, Number: Singular, Unknown: true},
		"geese":  {Name: "geese", Pronoun: They, Unknown: true},
		"Alps":   {Name: "Alps", Pronoun: They, Proper: true, Number: Plural},
		"both":   {Name: "noun"},
		"x":      {Name: "plain"},
		"x_self": {Name: "whole key"},
	}
)

func (testLexicon) Variable(name string) (string, bool) {
	text, ok := variables[name]
	return text, ok
}

func (testLexicon) Noun(key string) (*Noun, error) { return nouns[key], nil }

func (testLexicon) Names() []string { return slices.Collect(maps.Keys(nouns)) }

// rounds gives what each round renders to. Bars part its phrases, and a failed one gives its code.
var rounds = map[string]string{
	// Articles and pronouns.
	"$he, $she, $they, $owl, $boss, $geese, $Alps":                           "The miller, Ines, the crows, an Owl, a boss, some geese, Alps",
	"$he $she $it $they|$he $she $it $they":                                  "The miller Ines the axe the crows|Him her it them",
	"$i $we $you $i's $we's $you's":                                          "Me us you my our your",
	"$i_self $we_self $you_self $he_self $she_self $it_self $they_self, $he": "Myself ourselves yourself himself herself itself themselves, the miller",
	"$he_name, $he, $he_name, $you_name":                                     "Miller, the miller, miller, player",

	// Possessives.
	"$he's $she's $it's $they's|$he's $she's $it's $they's": "The miller's Ines's the axe's the crows'|His her its their",
	"$geese's $boss's $Alps's":                              "Some geese's a boss's Alps'",
	"$he's_it fall$s on $he's_they, and $it break$s":        "The miller's axe falls on his crows, and it breaks",
	"$he's_she wave$s to $he, so $he's_she go$es":           "Ines waves to the miller, so Ines goes",
	"$he's_she|$she go$es":                                  "Ines|She goes",
	"$it|$he's_it|$he":                                      "The axe|It|The miller",
	"$you's_they caw$s":                                     "Your crows caw",
	"$he’s hat, $she’s_it $isn’t":                           "The miller’s hat, Ines’s axe isn’t",

	// Where a tag ends, and what its name means.
	"$5, $ $$n, \x00n, $":                               "$5, $ $3, $n, $",
	"'$he' $he'd $he'sat $he't":                         "'The miller' him'd him'sat him't",
	"$n's $clé $he_name's $raw":                         "3's or miller's $he and {x}",
	"$he $has $both $x_self":                            "The miller has variable the whole key",
	"$hee|$he_selfs|$no_self|$n's_it|$he's_no|$he $isn": strings.Repeat("phrase-unknown-tag|", 5) + "phrase-unknown-tag",

	// Agreement.
	"$he run$s push$es tr$ies $is $isn't $doesn't $has":   "The miller runs pushes tries is isn't doesn't has",
	"$they run$s push$es tr$ies $is $isn't $doesn't $has": "The crows run push try are aren't don't have",
	"$i run$s push$es tr$ies $is $isn't $doesn't $has":    "I run push try am am not don't have",
	"$kit $is, $kit $is, $kit_name $is":                   "Kit is, they are, Kit is",
	"$boss $is, $Alps $is, $i_name $is, $we_name $is":     "A boss is, Alps are, narrator is, crew are",
	"$you $n $he's $he_self $is":                          "You 3 the miller's himself are",
	"$you drop$s $it and flee$s":                          "You drop the axe and flee",
	"$you drop$s $it. But, $n times, $is":                 "You drop the axe. But, 3 times, are",
	"$you drop$s $it and $it break$s":                     "You drop the axe and it breaks",
	"$you see$s $he, sandy with butter, run$s":            "You see the miller, sandy with butter, runs",
	"$you say$s $he $raw run$s":                           "You say the miller $he and {x} runs",
	"$he, tired and wet, sit$s":                           "The miller, tired and wet, sits",
	"$he sit$s|stand$s|$he's $is":                         "The miller sits|phrase-verb-without-subject|phrase-verb-without-subject",
	"there $is $they|THERE  $is $he's $n $it":             "There are the crows|THERE  is the miller's 3 the axe",
	"$you tell$s $you there $is $it, then leave$s":        "You tell you there is the axe, then leaves",
	"$you tell$s $we there $is $it and leave$s":           "You tell us there is the axe and leave",
	"$you, bothere $is $it":                               "You, bothere are the axe",
	"$he see$s there $is rain":                            "phrase-verb-without-subject",

	// A phrase that fails mentions nothing.
	"$he $oops|go$es $he|$he $big$big|$he": "phrase-unknown-tag|phrase-verb-without-subject|phrase-too-large|The miller",

	// Capitals.
	"é. (b) c! d? e.f 2.5 g!h":           "É. (B) c! D? E.f 2.5 g!h",
	`"no!" he says. "go." she does.”' x`: `"No!" he says. "Go." She does.”' X`,
	"3 men. 4th... NASA?! ok":            "3 men. 4th... NASA?! Ok",
	"$clé.\u00a0$he":                     "Or.\u00a0The miller",
	"":                                   "",
}

func renderRound(phrases string) string {
	var round Round
	var results []string
	for template := range strings.SplitSeq(phrases, "|") {
		text, err := round.Render(template, testLexicon{})
		if mistake, ok := errors.AsType[*Error](err); ok {
			text = string(mistake.Code)
		}
		results = append(results, text)
	}
	return strings.Join(results, "|")
}

func TestRender(t *testing.T) {
	for phrases, want := range rounds {
		if got := renderRound(phrases); got != want {
			t.Errorf("%s\n got %.200s\nwant %s", phrases, got, want)
		}
	}
}

func TestUnknownTagOffersTheClosest(t *testing.T) {
	_, err := new(Round).Render("ok $gese", testLexicon{})
	if mistake, _ := errors.AsType[*Error](err); mistake == nil || mistake.Offset != 3 || !strings.Contains(mistake.Message, "`geese`") {
		t.Errorf("got %+v", err)
	}
}

func TestPronounsAsText(t *testing.T) {
	for want := range You + 1 {
		var got Pronoun
		text := []byte(want.String())
		if err := got.UnmarshalText(text); err != nil || got != want {
			t.Errorf("%s came back as %s, %v", want, got, err)
		}
	}
	if err := new(Pronoun).UnmarshalText([]byte("thay")); err == nil || !strings.Contains(err.Error(), "did you mean `they`") {
		t.Errorf("got %v", err)
	}
}

func FuzzRender(f *testing.F) {
	for phrases := range rounds {
		f.Add(phrases)
	}
	f.Fuzz(func(t *testing.T, phrases string) {
		if got := renderRound(phrases); strings.Contains(got, PlainDollar) {
			t.Errorf("%q gave %q", phrases, got)
		}
	})
}
