package tree

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Compose returns the Text of a line written in another syntax. Its Source
// spells the nth expression [$_n].
func Compose(parts []Part, markup []Markup) Text {
	if len(parts) == 1 && len(markup) == 0 && parts[0].Expr == nil && isPlain(parts[0].Plain) {
		return Text{Source: parts[0].Plain}
	}
	var out strings.Builder
	var open []Markup
	closeUpTo := func(at int) {
		for ; len(open) > 0 && open[len(open)-1].To <= at; open = open[:len(open)-1] {
			out.WriteString("</" + open[len(open)-1].Name + ">")
		}
	}
	waiting, inserts := markup, 0
	for at := 0; at <= len(parts); at++ {
		closeUpTo(at)
		for ; len(waiting) > 0 && waiting[0].From <= at; waiting = waiting[1:] {
			writeOpening(&out, waiting[0])
			if waiting[0].To > at {
				open = append(open, waiting[0])
			}
		}
		switch {
		case at == len(parts):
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
	special    = regexp.MustCompile(`\[|<([A-Za-z_/]|$)|\\([#<:\[\]]|//|$)`)
	markupName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)
	quoter     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `[`, `\[`)
)

func isPlain(text string) bool { return !strings.ContainsAny(text, `[<\`) }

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
		if markupName.MatchString(attr.Name) { // .rep cannot spell any other key
			fmt.Fprintf(out, ` %s="%s"`, attr.Name, quoter.Replace(attr.Value))
		}
	}
	if m.From == m.To {
		out.WriteByte('/')
	}
	out.WriteByte('>')
}
