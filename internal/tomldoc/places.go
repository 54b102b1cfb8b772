package tomldoc

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ebreplique/replique/internal/source"
)

var quotedOrBlank = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"""(?s:\\.|.)*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|\p{Zs}`)
})

// plainBlanks turns the non-breaking spaces outside strings, which TOML
// refuses, into as many plain ones as they have bytes.
func plainBlanks(text string) []byte {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) }) {
		text = quotedOrBlank().ReplaceAllStringFunc(text, func(found string) string {
			if strings.TrimSpace(found) == "" {
				return strings.Repeat(" ", len(found))
			}
			return found
		})
	}
	return []byte(text)
}

func pathKey(path []string) string { return strings.Join(path, "\x00") }

// locate returns the place of an item, or of the nearest around it that has one.
func (d *Doc) locate(path []string) source.Span {
	if d.places == nil {
		d.indexPlaces()
	}
	for ; len(path) > 0; path = path[:len(path)-1] {
		if span, ok := d.places[pathKey(path)]; ok {
			return span
		}
	}
	return source.Span{}
}

func (d *Doc) indexPlaces() {
	d.places = map[string]source.Span{}
	var parser unstable.Parser
	var table []string
	listed := map[string]int{}
	for parser.Reset(d.parsed); parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			d.indexValue(d.indexKey(table, node), node.Value())
		case unstable.Table:
			table = d.indexKey(nil, node)
		case unstable.ArrayTable:
			list := d.indexKey(nil, node)
			table = append(list, strconv.Itoa(listed[pathKey(list)])) //nolint:gocritic // the list's own path is done with
			listed[pathKey(list)]++
			d.note(table, node.Child().Raw)
		}
	}
}

// indexKey notes each part of a dotted key, and returns the path that it ends on.
func (d *Doc) indexKey(path []string, node *unstable.Node) []string {
	path = slices.Clip(path)
	for parts := node.Key(); parts.Next() && len(path) <= source.MaxNesting; {
		path = append(path, string(parts.Node().Data))
		d.note(path, parts.Node().Raw)
	}
	return path
}

func (d *Doc) indexValue(path []string, node *unstable.Node) {
	if len(path) > source.MaxNesting {
		return
	}
	for at, children := 0, node.Children(); children.Next(); at++ {
		switch child := children.Node(); node.Kind {
		case unstable.InlineTable:
			d.indexValue(d.indexKey(path, child), child.Value())
		case unstable.Array:
			item := append(slices.Clip(path), strconv.Itoa(at))
			d.note(item, child.Raw)
			d.indexValue(item, child)
		}
	}
}

func (d *Doc) note(path []string, raw unstable.Range) {
	key := pathKey(path)
	if _, noted := d.places[key]; !noted && raw.Length > 0 {
		d.places[key] = source.SpanOf(int(raw.Offset), int(raw.Offset+raw.Length))
	}
}
