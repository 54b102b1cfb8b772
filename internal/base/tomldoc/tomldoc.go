// Package tomldoc reads a TOML file as items that know their place, so that
// whatever refuses one can point at it.
package tomldoc

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
)

// Doc is a TOML file, and what has been refused in it so far.
type Doc struct {
	report source.Report
	code   diag.Code
	root   *node
}

// maxValues bounds the memory that a file takes.
const maxValues = 500_000

// Read parses a file. Every refusal gets the code. If the file is not TOML, its root is empty.
func Read(path string, data []byte, code diag.Code) *Doc {
	src, problems := source.Decode(path, data)
	doc := &Doc{report: source.Report{File: src, Diagnostics: problems}, code: code, root: new(node).becomeTable(whole)}
	if len(problems) > 0 {
		return doc
	}
	values := 0 // every value follows one of these marks, so they bound the count before any is built
	for _, mark := range [...]string{"=", "[", ",", "."} {
		values += strings.Count(src.Text, mark)
	}
	if values > maxValues {
		doc.report.Errorf(source.Span{}, code, "the file is over the limit of %d values; leave some variables undeclared", maxValues)
		return doc
	}
	var g gatherer
	root, err := g.gather(plainBlanks(src.Text))
	if failure, ok := errors.AsType[*unstable.ParserError](err); ok {
		doc.refuseSyntax(int(g.parser.Range(failure.Highlight).Offset), failure.Message)
		return doc
	}
	doc.root = root
	return doc
}

func (d *Doc) refuseSyntax(at int, reason string) {
	src := d.report.File
	remedy := ""
	if strings.ContainsAny(src.Slice(src.LineSpan(src.LineOf(int32(at)))), "“”‘’") {
		remedy = `; replace curly quotes with straight ones (")`
	}
	d.report.Errorf(source.SpanOf(at, at), d.code, "this is not valid TOML: %s%s", reason, remedy)
}

// Root returns the table that is the whole file.
func (d *Doc) Root() Item { return Item{d, d.root} }

// Source returns the file's text.
func (d *Doc) Source() *source.File { return d.report.File }

// Refusals returns what is wrong with the file, sorted by place.
func (d *Doc) Refusals() []diag.Diagnostic {
	diag.Sort(d.report.Diagnostics)
	return d.report.Diagnostics
}

// Item is a value in a file. A method that finds it of the wrong type refuses it.
type Item struct {
	doc *Doc
	*node
}

// path returns the keys, and the positions in lists, that lead to the node.
func (n *node) path() string {
	var keys []string
	for ; n.parent != nil; n = n.parent {
		keys = append(keys, n.key)
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}

// Refusef reports an error at the item's key or, in a list, at the item.
func (i Item) Refusef(format string, args ...any) *diag.Diagnostic {
	return i.doc.report.Errorf(i.span, i.doc.code, format, args...)
}

// Place returns where [Item.Refusef] points.
func (i Item) Place() diag.Place { return i.doc.report.File.Place(i.span) }

// Span returns the same place, in [Doc.Source].
func (i Item) Span() source.Span { return i.span }

// Expected refuses an item of the wrong type.
func (i Item) Expected(what string) {
	got := "a date or a time"
	switch {
	case i.IsTable():
		got = "a table"
	case i.isList:
		got = "a list"
	case i.scalar.Kind() == value.KindString:
		got = "a string"
	case i.scalar.IsSet():
		got = fmt.Sprintf("`%v`", i.scalar)
	}
	i.Refusef("`%s` must be %s, not %s", i.path(), what, got)
}

// Table yields the entries of a table, sorted, with their keys in NFC.
func (i Item) Table() iter.Seq2[string, Item] {
	if !i.IsTable() {
		i.Expected("a table")
	}
	return func(yield func(string, Item) bool) {
		for _, key := range slices.Sorted(maps.Keys(i.entries)) {
			if !yield(norm.NFC.String(key), Item{i.doc, i.entries[key]}) {
				return
			}
		}
	}
}

// Fields hands each entry of a table to the reader for its key, in the order
// of their keys, and refuses any other key.
func (i Item) Fields(readers map[string]func(Item)) {
	for key, item := range i.Table() {
		if read := readers[key]; read != nil {
			read(item)
			continue
		}
		known := slices.Sorted(maps.Keys(readers))
		closest := diag.Closest(key, known)
		item.Refusef("unknown key `%s`: the keys here are `%s`%s", key, strings.Join(known, "`, `"), diag.Suggest(closest)).Replacement = closest
	}
}

// List returns the items of a list.
func (i Item) List() []Item {
	if !i.isList {
		i.Expected("a list")
	}
	items := make([]Item, len(i.items))
	for at, item := range i.items {
		items[at] = Item{i.doc, item}
	}
	return items
}

// IsTable reports whether the item is a table.
func (i Item) IsTable() bool { return i.entries != nil }

// Scalar returns a bool, a number or a string, and refuses nothing. It is unset for any other item.
func (i Item) Scalar() value.Value { return i.scalar }

// Text returns a string, and whether the item is one.
func (i Item) Text() (string, bool) {
	text, ok := i.scalar.AsString()
	if !ok {
		i.Expected("a string")
	}
	return text, ok
}

// Bool returns a bool.
func (i Item) Bool() bool {
	b, ok := i.scalar.AsBool()
	if !ok {
		i.Expected("true or false")
	}
	return b
}

// Value returns the item as a script's value, in which a table is a dict and an array a list. It is unset after a refusal.
func (i Item) Value() value.Value {
	v := i.Unvetted()
	if err := value.Admit(v); err != nil {
		i.Refusef("no script can hold this value: %v", err)
		return value.Value{}
	}
	return v
}

// Unvetted is [Item.Value], but lets through what no script can hold: an infinity, a NaN or a value over the size limit.
func (i Item) Unvetted() value.Value {
	switch {
	case i.scalar.IsSet():
	case !i.IsTable() && !i.isList:
		i.Expected("a bool, a number, a string, a list or a table")
	case i.depth > source.MaxNesting:
		i.Refusef("tables and lists nest more than %d deep", source.MaxNesting)
	case i.isList:
		items := make([]value.Value, len(i.items))
		for at, item := range i.List() {
			items[at] = item.Unvetted()
		}
		return value.NewList(items)
	default:
		entries := make([]value.Entry, 0, len(i.entries))
		for key, item := range i.Table() {
			entries = append(entries, value.Entry{Key: key, Value: item.Unvetted()})
		}
		return value.NewDict(entries)
	}
	return i.scalar
}
