package yarn

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

var numberedValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\d+\}`) })

// TableText turns a text from one of Yarn's string tables into a speaker, and
// words in .rep form. `Ida: Tu as {0} [b]sous[/b].` gives `Tu as [$_1] <b>sous</b>.`
//
// The line that it translates inserts some values in its speaker, which a translation does not count.
func TableText(text string, inSpeaker int, hasSpeaker bool) (speaker, words string, err error) {
	var inserts []typed
	text = numberedValue().ReplaceAllStringFunc(strings.ReplaceAll(text, hole, ""), func(found string) string {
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

// Locks returns, by id, the lock of each line that has a #line tag. A lock is the start
// of a hash of the line, which a string table keeps to tell what a row was translated from.
func Locks(src *source.File) map[string]string {
	locks := map[string]string{}
	for _, pin := range parseScript(src, &schema.Schema{}).pins {
		hash := sha256.New()
		for i, words := range strings.Split(pin.text, hole) {
			if i > 0 {
				words = fmt.Sprintf("{%d}%s", i-1, words)
			}
			hash.Write([]byte(words))
		}
		locks[pin.id] = fmt.Sprintf("%.4x", hash.Sum(nil))
	}
	return locks
}
