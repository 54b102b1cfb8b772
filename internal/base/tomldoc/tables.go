package tomldoc

import (
	"math"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
)

// go-toml parses, and this file gathers its expressions into tables. Its own
// decoder forgets where a value stood, and compares each key with all before it.

// node is a value under a key, or at a position in a list.
type node struct {
	parent *node
	key    string
	span   source.Span
	depth  int
	origin origin
	// A table has entries, which are not nil, a list has items, and a date has nothing.
	entries map[string]*node
	items   []*node
	isList  bool
	scalar  value.Value
	// quoted is where a string is written, with its quotes.
	quoted source.Span
}

// Quoted returns where a string is written, with its quotes. It is empty for any other item.
func (i Item) Quoted() source.Span { return i.quoted }

// origin says how a table or a list was written, which decides what may add to it.
type origin uint8

const (
	// whole is written in one piece, after `=`.
	whole origin = iota
	// headed has a [header] or a [[header]], and implied is only named in another's.
	headed
	implied
	// dotted is named by a key such as a.b.
	dotted
)

type gatherer struct{ parser unstable.Parser }

// gather returns the root table. Its errors are [*unstable.ParserError].
func (g *gatherer) gather(text []byte) (*node, error) {
	root := new(node).becomeTable(whole)
	table := root
	for g.parser.Reset(text); g.parser.NextExpression(); {
		var err error
		if expression := g.parser.Expression(); expression.Kind == unstable.KeyValue {
			err = g.assign(table, expression)
		} else {
			table, err = g.open(root, expression)
		}
		if err != nil {
			return nil, err
		}
	}
	return root, g.parser.Error()
}

func (n *node) child(key string, at unstable.Range) *node {
	child := &node{parent: n, key: key, span: n.span, depth: n.depth + 1}
	if at.Length > 0 {
		child.span = source.SpanOf(int(at.Offset), int(at.Offset+at.Length))
	}
	return child
}

// entry returns what a table has under a key, which is blank if it is new.
func (n *node) entry(key *unstable.Node) (entry *node, isNew bool) {
	entry = n.entries[string(key.Data)]
	if entry != nil {
		return entry, false
	}
	entry = n.child(string(key.Data), key.Raw)
	n.entries[entry.key] = entry
	return entry, true
}

func (n *node) addItem(at unstable.Range) *node {
	item := n.child(strconv.Itoa(len(n.items)), at)
	n.items = append(n.items, item)
	return item
}

func (n *node) becomeTable(from origin) *node {
	n.entries, n.origin = map[string]*node{}, from
	return n
}

// open returns the table that a header begins.
func (g *gatherer) open(table *node, header *unstable.Node) (*node, error) {
	for keys := header.Key(); keys.Next(); {
		entry, isNew := table.entry(keys.Node())
		switch isLast := keys.IsLast(); {
		case isLast && header.Kind == unstable.ArrayTable:
			if !isNew && (!entry.isList || entry.origin != headed) {
				return nil, g.redefined(keys.Node())
			}
			entry.isList, entry.origin = true, headed
			entry = entry.addItem(header.Child().Raw).becomeTable(headed)
		case isNew && isLast:
			entry.becomeTable(headed)
		case isNew:
			entry.becomeTable(implied)
		case isLast && entry.origin == implied:
			entry.origin = headed
		case isLast || entry.origin == whole:
			return nil, g.redefined(keys.Node())
		case entry.isList:
			entry = entry.items[len(entry.items)-1]
		}
		table = entry
	}
	return table, nil
}

func (g *gatherer) assign(at *node, pair *unstable.Node) error {
	for keys := pair.Key(); keys.Next(); {
		var isNew bool
		at, isNew = at.entry(keys.Node())
		switch {
		case !isNew && (keys.IsLast() || at.origin != dotted):
			return g.redefined(keys.Node())
		case isNew && !keys.IsLast():
			at.becomeTable(dotted)
		}
	}
	return g.fill(at, pair.Value())
}

func (g *gatherer) redefined(key *unstable.Node) error {
	return unstable.NewParserError(g.parser.Raw(key.Raw), "`%s` is already defined; remove one, or rename it", key.Data)
}

func (g *gatherer) fill(n *node, written *unstable.Node) (err error) {
	switch written.Kind {
	case unstable.InlineTable:
		n.becomeTable(whole)
		for pairs := written.Children(); err == nil && pairs.Next(); {
			err = g.assign(n, pairs.Node())
		}
		return err
	case unstable.Array:
		n.isList = true
		for items := written.Children(); err == nil && items.Next(); {
			err = g.fill(n.addItem(items.Node().Raw), items.Node())
		}
		return err
	case unstable.String:
		n.scalar = value.String(string(written.Data))
		n.quoted = source.SpanOf(int(written.Raw.Offset), int(written.Raw.Offset+written.Raw.Length))
	case unstable.Bool:
		n.scalar = value.Bool(string(written.Data) == "true")
	case unstable.Integer:
		var number int64
		number, err = strconv.ParseInt(string(written.Data), 0, 64)
		n.scalar = value.Int(number)
	case unstable.Float:
		number := math.NaN()
		if text := string(written.Data); !strings.HasSuffix(text, "nan") { // Go takes no sign before it
			number, err = strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
		}
		n.scalar = value.Float(number)
	}
	if err != nil {
		return unstable.NewParserError(g.parser.Raw(written.Raw), "this number does not fit in 64 bits; put it in quotes to keep it as text")
	}
	return nil
}
