// Package tomldoc reads a TOML file as items that know their place, so that
// whatever refuses one can point at it.
package tomldoc

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/diag"
	"github.com/ebreplique/replique/internal/source"
	"github.com/ebreplique/replique/internal/value"
)

// Doc is a TOML file, and what has been refused in it so far.
type Doc struct {
	report source.Report
	code   diag.Code
	root   map[string]any
	// parsed is what the TOML parser was given. Its offsets are those of the file's text.
	parsed []byte
	places map[string]source.Span
}

// maxKeys bounds a file, since the TOML parser compares each key with all before it.
const maxKeys = 30_000

// Read parses a file. Every refusal gets the code. If the file is not TOML, its root is empty.
func Read(path string, data []byte, code diag.Code) *Doc {
	src, problems := source.Decode(path, data)
	doc := &Doc{report: source.Report{File: src, Diagnostics: problems}, code: code}
	if len(problems) > 0 {
		return doc
	}
	if strings.Count(src.Text, "=")+strings.Count(src.Text, "[") > maxKeys {
		doc.report.Errorf(source.Span{}, code, "the file is over the limit of %d keys, tables and lists; leave some variables undeclared", maxKeys)
		return doc
	}
	doc.parsed = plainBlanks(src.Text)
	if err := toml.Unmarshal(doc.parsed, &doc.root); err != nil {
		doc.root = nil
		doc.refuseSyntax(err)
	}
	return doc
}

func (d *Doc) refuseSyntax(err error) {
	var line source.Span
	at := 0
	if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, column := failure.Position()
		line = d.report.File.LineSpan(min(max(row, 1), d.report.File.Lines()))
		at = min(int(line.Start)+max(column-1, 0), int(line.End))
	}
	remedy := ""
	if strings.ContainsAny(d.report.File.Slice(line), "“”‘’") {
		remedy = `; replace curly quotes with straight ones (")`
	}
	d.report.Errorf(source.SpanOf(at, at), d.code, "this is not valid TOML: %s%s", strings.TrimPrefix(err.Error(), "toml: "), remedy)
}

// Root returns the table that is the whole file.
func (d *Doc) Root() Item { return Item{doc: d, raw: d.root} }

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
	// path holds the keys, and the positions in lists, that lead to the item.
	path []string
	raw  any
}

func (i Item) child(key string, raw any) Item {
	return Item{i.doc, append(slices.Clip(i.path), key), raw}
}

// Refusef reports an error at the item's key or, in a list, at the item.
func (i Item) Refusef(format string, args ...any) *diag.Diagnostic {
	return i.doc.report.Errorf(i.doc.locate(i.path), i.doc.code, format, args...)
}

// Place returns where [Item.Refusef] points.
func (i Item) Place() diag.Place { return i.doc.report.File.Place(i.doc.locate(i.path)) }

// Span returns the same place, in [Doc.Source].
func (i Item) Span() source.Span { return i.doc.locate(i.path) }

// Expected refuses an item of the wrong type.
func (i Item) Expected(what string) {
	got := "a date or a time"
	switch i.raw.(type) {
	case map[string]any:
		got = "a table"
	case []any:
		got = "a list"
	case string:
		got = "a string"
	case bool, int64, float64:
		got = fmt.Sprintf("`%v`", i.raw)
	}
	i.Refusef("`%s` must be %s, not %s", strings.Join(i.path, "."), what, got)
}

// Table yields the entries of a table, sorted, with their keys in NFC.
func (i Item) Table() iter.Seq2[string, Item] {
	table, ok := i.raw.(map[string]any)
	if !ok {
		i.Expected("a table")
	}
	return func(yield func(string, Item) bool) {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if !yield(norm.NFC.String(key), i.child(key, table[key])) {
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
	list, ok := i.raw.([]any)
	if !ok {
		i.Expected("a list")
	}
	items := make([]Item, len(list))
	for at, raw := range list {
		items[at] = i.child(strconv.Itoa(at), raw)
	}
	return items
}

// Raw returns the item as the TOML parser gave it, for one that may have several types.
func (i Item) Raw() any { return i.raw }

// Text returns a string, and whether the item is one.
func (i Item) Text() (string, bool) {
	text, ok := i.raw.(string)
	if !ok {
		i.Expected("a string")
	}
	return text, ok
}

// Bool returns a bool.
func (i Item) Bool() bool {
	b, ok := i.raw.(bool)
	if !ok {
		i.Expected("true or false")
	}
	return b
}

// Value returns the item as a script's value, in which a table is a dict. It is unset after a refusal.
func (i Item) Value() value.Value {
	v := i.Unvetted()
	if err := value.Admit(v); err != nil {
		i.Refusef("no script can hold this value: %v", err)
		return value.Value{}
	}
	return v
}

// Unvetted is [Item.Value] with no refusal of an infinity, a NaN or a great size.
func (i Item) Unvetted() value.Value {
	switch raw := i.raw.(type) {
	case bool:
		return value.Bool(raw)
	case int64:
		return value.Int(raw)
	case float64:
		return value.Float(raw)
	case string:
		return value.String(raw)
	case map[string]any:
		if len(i.path) > source.MaxNesting {
			i.Refusef("tables nest more than %d deep", source.MaxNesting)
			return value.Value{}
		}
		entries := make([]value.Entry, 0, len(raw))
		for key, item := range i.Table() {
			entries = append(entries, value.Entry{Key: key, Value: item.Unvetted()})
		}
		return value.NewDict(entries)
	}
	i.Expected("a bool, a number, a string or a table")
	return value.Value{}
}
