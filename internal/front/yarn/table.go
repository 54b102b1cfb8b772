package yarn

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/front/tree"
)

// TableText turns a text from one of Yarn's string tables into a speaker, and
// words in .rep form. `Ida: Tu as {0} [b]sous[/b].` gives `Tu as [$_1] <b>sous</b>.`
//
// The line that it translates inserts some values in its speaker, which a translation does not count.
func TableText(text string, inSpeaker int, hasSpeaker bool) (speaker, words string, err error) {
	var inserts []typed
	text = regexp.MustCompile(`\{\d+\}`).ReplaceAllStringFunc(strings.ReplaceAll(text, hole, ""), func(found string) string {
		number, _ := strconv.Atoi(found[1 : len(found)-1])
		inserts = append(inserts, typed{&tree.Var{Name: fmt.Sprint("$_", number+1-inSpeaker)}, numberType})
		return hole
	})
	r := &reader{inserts: inserts, keeps: true, isTable: true, hasSpeaker: !hasSpeaker}
	if err := r.read(strings.TrimSpace(text)); err != nil {
		return "", "", err
	}
	if len(r.speaker) == 1 {
		speaker = r.speaker[0].Plain
	}
	return speaker, r.text().Source, nil
}
