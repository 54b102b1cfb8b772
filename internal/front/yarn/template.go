package yarn

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// hole stands for an inserted expression in a text. No script holds this character.
const hole = "\x00"

// template is a text with holes, and what goes in them.
type template struct {
	// first holds the text for as long as it is one piece of the script.
	first   string
	more    []byte
	inserts []typed
}

func (t *template) add(text string) {
	switch {
	case t.first == "":
		t.first = text
	case len(t.more) == 0:
		t.more = append(append(t.more, t.first...), text...)
	default:
		t.more = append(t.more, text...)
	}
}

func (t *template) addInsert(e typed) {
	t.add(hole)
	t.inserts = append(t.inserts, e)
}

func (t *template) String() string {
	if len(t.more) == 0 {
		return t.first
	}
	return string(t.more)
}

// newTemplate returns an empty one, which lasts until the next.
func (p *parser) newTemplate() *template {
	p.scratch = template{more: p.scratch.more[:0], inserts: p.scratch.inserts[:0]}
	return &p.scratch
}

// pieces cuts a text at its holes, and fills them from the front of a list.
func pieces(at source.Span, text string, inserts *[]tree.Expr) (all []tree.Expr) {
	for {
		before, after, isCut := strings.Cut(text, hole)
		if before != "" || !isCut && all == nil {
			all = append(all, &tree.Literal{Span: at, Value: value.String(before)})
		}
		if !isCut {
			return all
		}
		all = append(all, (*inserts)[0])
		*inserts, text = (*inserts)[1:], after
	}
}

// joined returns an expression that prints as some do one after another.
func joined(at source.Span, all []tree.Expr) tree.Expr {
	if len(all) == 1 {
		return all[0]
	}
	return libraryCall(at, builtin.YarnJoin, all...)
}
