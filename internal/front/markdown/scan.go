package markdown

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// filler overwrites the bytes of a paragraph that are not spoken, such as a
// comment or the > of a quote, so that offsets stay those of the file. No decoded file holds it.
const filler = 0

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

// spaceAt returns the end of the spaces and filler that start at s[at].
func spaceAt(s string, at int) int {
	for at < len(s) && (isSpace(s[at]) || s[at] == filler) {
		at++
	}
	return at
}

// isGap reports whether r may stand between the parts of a prefix or a jump.
// Word processors put a non-breaking space before a colon.
func isGap(r rune) bool { return r == filler || unicode.IsSpace(r) }

func gapAt(s string, at int) int { return len(s) - len(strings.TrimLeftFunc(s[at:], isGap)) }

// isEscaped reports whether an odd number of backslashes precede s[at].
func isEscaped(s string, at int) bool { return (at-len(strings.TrimRight(s[:at], `\`)))%2 == 1 }

var (
	unseen    = strings.NewReplacer("\x00", "", "\r", "")
	lineBreak = regexp.MustCompile(`[ \t]*\n`)
)

// verbatim returns source text with plain line feeds and no filler.
func verbatim(s string) string {
	if !source.HasAny(s, "\x00\r\n") {
		return s
	}
	return lineBreak.ReplaceAllString(unseen.Replace(s), "\n")
}

func oneLine(s string) string { return strings.ReplaceAll(verbatim(s), "\n", " ") }

// identifierAt returns the end of the identifier that starts at s[at], or at.
func identifierAt(s string, at int) int { return at + tree.NameLength(s[at:]) }

// stringAt returns the content and the end of the string that starts at s[at], or at.
func stringAt(s string, at int) (content string, end int) {
	if rest, opens := strings.CutPrefix(s[at:], `"`); opens {
		if content, _, closes := strings.Cut(rest, `"`); closes {
			return content, at + len(content) + 2
		}
	}
	return "", at
}

// nameAt returns the identifier or the string that starts at s[at] in a
// speech, and its end, or at. A string with an escape in it is none.
func nameAt(s string, at int) (name string, end int) {
	end = identifierAt(s, at)
	if end > at {
		return norm.NFC.String(s[at:end]), end
	}
	name, end = stringAt(s, at)
	if isEscaped(name, len(name)) || unescape(name) != name {
		return "", at
	}
	return norm.NFC.String(oneLine(name)), end
}

// writtenTag is a tag, or with two signs a reserved one.
type writtenTag struct {
	value.Tag
	start, end int
	reserved   bool
}

func tagAt(s string, at int) (tag writtenTag, ok bool) {
	if !strings.HasPrefix(s[at:], "#") {
		return tag, false
	}
	tag.start, tag.reserved = at, strings.HasPrefix(s[at:], "##")
	at++
	if tag.reserved {
		at++
	}
	tag.Name, tag.end = nameAt(s, at)
	if rest := s[tag.end:]; strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, arrow) {
		at = tag.end + 1
		tag.Value, tag.end = nameAt(s, at)
	}
	return tag, tag.Name != "" && tag.end > at
}

var entity = regexp.MustCompile(`^&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([A-Za-z0-9]{2,32}));`)

// escapeAt returns what the escape or the entity that starts at s[at] stands for, and its end, or at.
func escapeAt(s string, at int) (text string, end int) {
	if s[at] == '\\' && at+1 < len(s) && util.IsPunct(s[at+1]) {
		return s[at+1 : at+2], at + 2
	}
	if s[at] != '&' {
		return "", at
	}
	found := entity.FindStringSubmatch(s[at:])
	if found == nil {
		return "", at
	}
	if found[3] != "" {
		if named, known := util.LookUpHTML5EntityByName(found[3]); known {
			return string(named.Characters), at + len(found[0])
		}
		return "", at
	}
	number, err := strconv.ParseInt(found[1], 10, 32)
	if err != nil {
		number, _ = strconv.ParseInt(found[2], 16, 32)
	}
	if number == 0 {
		number = utf8.RuneError
	}
	return string(rune(number)), at + len(found[0])
}

func unescape(s string) string {
	if !source.HasAny(s, `\&`) {
		return s
	}
	var out strings.Builder
	for at := 0; at < len(s); {
		text, end := escapeAt(s, at)
		if end == at {
			text, end = s[at:at+1], at+1
		}
		out.WriteString(text)
		at = end
	}
	return out.String()
}
