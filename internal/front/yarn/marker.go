package yarn

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/value"
)

// marker is what stands between [ and ]: `[wave size=2]`, `[pause=500/]`, `[/wave]` or `[/]`.
type marker struct {
	name, value string
	attrs       []value.Tag
	// closes says that it starts with a slash, and isPoint that it ends in one.
	closes, isPoint bool
}

// findAttr returns the index of an attribute, whose name may be in any letter case, or -1.
func findAttr(attrs []value.Tag, name string) int {
	return slices.IndexFunc(attrs, func(attr value.Tag) bool { return strings.EqualFold(attr.Name, name) })
}

// markerScanner holds the text that is left.
type markerScanner struct{ rest string }

func (s *markerScanner) take(sign string) bool {
	var found bool
	s.rest, found = strings.CutPrefix(strings.TrimLeftFunc(s.rest, unicode.IsSpace), sign)
	return found
}

// run takes letters, digits and some signs.
func (s *markerScanner) run(signs string) string {
	s.take("")
	whole := s.rest
	s.rest = strings.TrimLeftFunc(whole, func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune(signs, r)
	})
	return whole[:len(whole)-len(s.rest)]
}

// value reads what follows an =. A quoted one keeps only the backslash of a `\%`.
func (s *markerScanner) value() (string, error) {
	if !s.take(`"`) {
		sign := ""
		if s.take("#") {
			sign = "#"
		}
		bare := sign + s.run("-._"+hole)
		if bare == "" {
			return "", errors.New("a value must follow `=`")
		}
		return bare, nil
	}
	var text []byte
	for at := 0; at < len(s.rest); at++ {
		switch {
		case s.rest[at] == '"':
			s.rest = s.rest[at+1:]
			return string(text), nil
		case s.rest[at] == '\\' && at+1 < len(s.rest) && s.rest[at+1] != '%':
			at++
		}
		text = append(text, s.rest[at])
	}
	return "", errors.New("a quote in it is never closed")
}

// scanMarker reads from just after a [, and returns the text after the ].
func scanMarker(text string) (m marker, rest string, err error) {
	const inName = "_|"
	s := markerScanner{text}
	m.closes = s.take("/")
	m.name = s.run(inName)
	if m.name == "" && !m.closes {
		return m, "", errors.New("a name must follow `[`")
	}
	if !m.closes && s.take("=") {
		m.value, err = s.value()
	}
	for err == nil && !s.take("]") {
		if !m.closes && !m.isPoint && s.take("/") {
			m.isPoint = true
			continue
		}
		attr := value.Tag{Name: s.run(inName)}
		if m.closes || m.isPoint || attr.Name == "" || !s.take("=") {
			return m, "", fmt.Errorf("`[%s` must go on with `name=value`, `]` or `/]`", m.name)
		}
		attr.Value, err = s.value()
		m.attrs = append(m.attrs, attr)
	}
	return m, s.rest, err
}
