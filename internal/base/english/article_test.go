package english

import (
	"strings"
	"testing"
)

func TestAOrAnGoesBySound(t *testing.T) {
	const phrases = "an apple, a guard, an hourglass, an Honest man, an heirloom, a horse, a herald, a unicorn, a uniform, a used map, a ukulele, " +
		"a utensil, an urn, an usher, an umbrella, an undead, an uninvited guest, an unidentified ring, an unimportant man, a ewe, a eunuch, " +
		"a one-eyed cat, an onerous task, an épée, an X-ray, a U-boat, a xylophone, an 8-ball, an 18th lamp, a 110-volt one, a d'Artagnan"
	for want := range strings.SplitSeq(phrases, ", ") {
		_, name, _ := strings.Cut(want, " ")
		if got := (&Noun{Name: name, Unknown: true}).article() + name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
