package gettext

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/load/po"
)

// longestPiece keeps the lines of a long text well within what can be read back.
const longestPiece = 4096

// Write returns entries as a file in UTF-8. Texts are broken after their line ends, and not wrapped.
func Write(entries []*po.Entry) []byte {
	var w writer
	for i, e := range entries {
		if i > 0 {
			w.WriteByte('\n')
		}
		w.entry(e)
	}
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\a", `\a`, "\b", `\b`, "\f", `\f`, "\v", `\v`)

func (w *writer) entry(e *po.Entry) {
	w.comments("#", e.Comments...)
	w.comments("#.", e.Notes...)
	w.comments("#:", e.References...)
	if len(e.Flags) > 0 {
		w.comments("#,", strings.Join(e.Flags, ", "))
	}
	mark, previousMark := "", "#| "
	if e.Obsolete {
		mark, previousMark = "#~ ", "#~| "
	}
	if e.Obsolete && e.Original == (po.Original{}) && e.Text == "" {
		return // it is only comments
	}
	if e.Previous != (po.Original{}) {
		w.original(previousMark, e.Previous)
	}
	w.original(mark, e.Original)
	if e.Plural == "" {
		w.field(mark, "msgstr", e.Text)
		return
	}
	for i, form := range append([]string{e.Text}, e.Forms...) {
		w.field(mark, "msgstr["+strconv.Itoa(i)+"]", form)
	}
}

func (w *writer) comments(mark string, lines ...string) {
	for _, line := range lines {
		if line != "" {
			line = " " + line
		}
		w.WriteString(mark + line + "\n")
	}
}

func (w *writer) original(mark string, o po.Original) {
	if o.Context != "" {
		w.field(mark, "msgctxt", o.Context)
	}
	w.field(mark, "msgid", o.Source)
	if o.Plural != "" {
		w.field(mark, "msgid_plural", o.Plural)
	}
}

func (w *writer) field(mark, keyword, text string) {
	if firstPiece(text) == len(text) {
		w.WriteString(mark + keyword + ` "` + escaper.Replace(text) + "\"\n")
		return
	}
	w.WriteString(mark + keyword + " \"\"\n")
	for text != "" {
		end := firstPiece(text)
		w.WriteString(mark + `"` + escaper.Replace(text[:end]) + "\"\n")
		text = text[end:]
	}
}

func firstPiece(text string) int {
	end := min(len(text), longestPiece)
	if at := strings.IndexByte(text[:end], '\n'); at >= 0 {
		return at + 1
	}
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return end
}
