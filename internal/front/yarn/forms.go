package yarn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// The markers select, plural and ordinal become the builtins of those names,
// and a translator is shown them so:
//
//	[plural value={$n} one="a fig" other="% figs"/]
//	[plural($_1, {one: "a fig", other: join([$_1, " figs"], "")})]
//
// Where every form starts with the value, it is put in front:
//
//	[ordinal value={$n} one="%st" other="%th"/]
//	[$_1][ordinal($_1, {one: "st", other: "th"})]

// piece is an expression, with its spelling in a .rep text.
type piece struct {
	tree.Expr
	spelling string
}

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func literalPiece(at source.Span, text string) piece {
	return piece{&tree.Literal{Span: at, Value: value.String(text)}, `"` + quoter.Replace(text) + `"`}
}

func (r *reader) forms(m marker) error {
	valueAt := findAttr(m.attrs, "value")
	if valueAt < 0 || !m.isPoint || m.value != "" {
		return fmt.Errorf("`[%s]` must have the form `[%[1]s value={$x} other=\"…\"/]`", m.name)
	}
	r.needsKeeping = true

	// The holes are taken in written order, before the value is put in place of each %.
	var keys []string
	holes := make([][]piece, len(m.attrs))
	inFront := len(m.attrs) > 1
	for i, attr := range m.attrs {
		if i != valueAt {
			keys = append(keys, attr.Name)
			inFront = inFront && strings.HasPrefix(attr.Value, "%")
		}
	}
	for i, attr := range m.attrs {
		convert := shown
		if i == valueAt && m.name == "select" {
			convert = func(e typed) tree.Expr { return asKey(e, keys) }
		}
		for range strings.Count(attr.Value, hole) {
			e, spelling := r.take(convert)
			holes[i] = append(holes[i], piece{e, spelling})
		}
	}
	chooser := r.form(m.attrs[valueAt].Value, holes[valueAt], literalPiece(r.at, "%"))
	if n, err := strconv.ParseFloat(m.attrs[valueAt].Value, 64); err == nil && value.Admit(value.Float(n)) == nil {
		chooser = piece{&tree.Literal{Span: r.at, Value: value.Number(n)}, value.Number(n).String()}
	}
	if inFront {
		r.addInsert(chooser.Expr, chooser.spelling)
	}

	dict, entries := &tree.Dict{Span: r.at}, []string{}
	for i, attr := range m.attrs {
		if i == valueAt {
			continue
		}
		if inFront {
			attr.Value = attr.Value[len("%"):]
		}
		if m.name != "select" {
			attr.Name = strings.ToLower(attr.Name)
		}
		form := r.form(attr.Value, holes[i], chooser)
		dict.Entries = append(dict.Entries, tree.Entry{Key: tree.Key{Span: r.at, Name: attr.Name}, Value: form.Expr})
		entries = append(entries, spellKey(attr.Name)+": "+form.spelling)
	}
	call := &tree.Call{Span: r.at, Name: m.name, Args: []tree.Expr{chooser.Expr, dict}}
	r.addInsert(call, fmt.Sprintf("%s(%s, {%s})", m.name, chooser.spelling, strings.Join(entries, ", ")))
	return nil
}

func spellKey(key string) string {
	if tree.IsName(key) && key != "true" && key != "false" {
		return key
	}
	return `"` + key + `"`
}

// asKey gives a select's value as its marker spells it, since Yarn ignores letter case there.
func asKey(e typed, keys []string) tree.Expr {
	if e.typ.raw() == numberType {
		return shown(e)
	}
	call := libraryCall(e.Where(), builtin.YarnKey, e.Expr)
	for _, key := range keys {
		call.Args = append(call.Args, &tree.Literal{Span: e.Where(), Value: value.String(key)})
	}
	return call
}

// form returns the expression for a text, with its holes filled and the chooser in place of each %.
func (r *reader) form(text string, holes []piece, chooser piece) piece {
	var all []piece
	var plain []byte
	add := func(more ...piece) {
		if len(plain) > 0 {
			all = append(all, literalPiece(r.at, string(plain)))
		}
		all, plain = append(all, more...), nil
	}
	for at := 0; at < len(text); at++ {
		switch {
		case strings.HasPrefix(text[at:], `\%`):
			plain = append(plain, '%')
			at++
		case text[at] == '%':
			add(chooser)
		case text[at] == hole[0]:
			add(holes[0])
			holes = holes[1:]
		default:
			plain = append(plain, text[at])
		}
	}
	add()
	switch len(all) {
	case 0:
		return literalPiece(r.at, "")
	case 1:
		return all[0]
	}
	exprs, spellings := make([]tree.Expr, len(all)), make([]string, len(all))
	for i, p := range all {
		exprs[i], spellings[i] = p.Expr, p.spelling
	}
	return piece{joined(r.at, exprs), "join([" + strings.Join(spellings, ", ") + `], "")`}
}
