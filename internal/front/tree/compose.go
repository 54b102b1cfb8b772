package tree

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
)

// Compose returns the Text of a line written in another syntax. Its Source
// spells the nth expression [$_n].
func Compose(parts []Part, markup []Markup) Text { return ComposeSpelled(parts, markup, nil) }

// ComposeSpelled is [Compose], with a spelling of its own for each expression that is printed.
func ComposeSpelled(parts []Part, markup []Markup, spellings []string) Text {
	if len(parts) == 1 && len(markup) == 0 && parts[0].Expr == nil && isPlain(parts[0].Plain) {
		return Text{Source: parts[0].Plain}
	}
	var out strings.Builder
	size := 0
	for _, part := range parts {
		size += max(len(part.Plain), len("[$_1]"))
	}
	out.Grow(size)
	var open []Markup
	// Markup nests in .rep, so one that outlasts another which opened before it is closed, and opened again.
	closeUpTo := func(at int) {
		hasEnded := func(m Markup) bool { return m.To <= at }
		first := slices.IndexFunc(open, hasEnded)
		if first < 0 {
			return
		}
		for _, m := range slices.Backward(open[first:]) {
			out.WriteString("</" + m.Name + ">")
		}
		open = slices.DeleteFunc(open, hasEnded)
		for _, m := range open[first:] {
			writeOpening(&out, m)
		}
	}
	waiting, inserts := markup, 0
	for at := 0; at <= len(parts); at++ {
		closeUpTo(at)
		for ; len(waiting) > 0 && waiting[0].From <= at; waiting = waiting[1:] {
			if !isMarkupName(waiting[0].Name) {
				continue
			}
			writeOpening(&out, waiting[0])
			if waiting[0].To > at {
				open = append(open, waiting[0])
			}
		}
		switch {
		case at == len(parts) || parts[at].Silent:
		case parts[at].Expr != nil && spellings != nil:
			out.WriteString("[" + spellings[inserts] + "]")
			inserts++
		case parts[at].Expr != nil:
			inserts++
			out.WriteString("[$_" + strconv.Itoa(inserts) + "]")
		default:
			out.WriteString(escape(parts[at].Plain))
		}
	}
	text := Text{Source: out.String()}
	if len(markup) > 0 || inserts > 0 || strings.Contains(text.Source, `\`) {
		text.Rich = &Rich{Parts: parts, Markup: markup, Numbered: true}
	}
	return text
}

var (
	// What would be read as an expression, a markup or an escape. A part's last
	// < or \ could join what follows it.
	special = regexp.MustCompile(`\[|<([A-Za-z_/]|$)|\\([#<:\[\]]|//|$)`)
	quoter  = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `[`, `\[`)
)

func isMarkupName(name string) bool {
	for i, b := range []byte(name) {
		isLetter := 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '_'
		if !isLetter && (i == 0 || b != '-' && (b < '0' || b > '9')) {
			return false
		}
	}
	return name != ""
}

func isPlain(text string) bool { return !source.HasAny(text, `[<\`) }

func escape(plain string) string {
	if isPlain(plain) {
		return plain
	}
	return special.ReplaceAllStringFunc(plain, func(found string) string {
		if found == `\` {
			return `["\\"]`
		}
		return `\` + found
	})
}

func writeOpening(out *strings.Builder, m Markup) {
	out.WriteString("<" + m.Name)
	if m.Value != "" {
		fmt.Fprintf(out, `="%s"`, quoter.Replace(m.Value))
	}
	for _, attr := range m.Attrs {
		if isMarkupName(attr.Name) { // .rep cannot spell any other key
			fmt.Fprintf(out, ` %s="%s"`, attr.Name, quoter.Replace(attr.Value))
		}
	}
	if m.From == m.To {
		out.WriteByte('/')
	}
	out.WriteByte('>')
}
