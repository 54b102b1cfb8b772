package builtin

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"

	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/value"
)

// Words is the language that a text is written in, with its translations of the strings that texts insert.
type Words struct {
	*lang.Language
	// Terms is nil in the scripts' own language. Each has the key [TermText].
	Terms map[string]value.Dict
}

// TermText is the key of a term's usual form.
const TermText = "text"

// Worded holds the builtins whose result depends on the language.
var Worded = map[string]func(w Words, args []value.Value) (value.Value, error){
	"upper": onString(Words.upper), "lower": onString(Words.lower), "capitalize": onString(Words.capitalize),
	"plural": pluralBy((*lang.Language).Cardinal), "ordinal": pluralBy((*lang.Language).Ordinal),
	"join": Words.join, "amount": Words.amount, "term": Words.term,
}

// Translated returns a value with each term in it translated: a string, or the items of a list.
func (w Words) Translated(v value.Value) value.Value {
	if len(w.Terms) == 0 {
		return v
	}
	if items, isList := v.AsList(); isList {
		return value.NewList(each(items, w.Translated))
	}
	return w.form(v, TermText)
}

// form returns an entry of a term, or else its text, and any other value as it is.
func (w Words) form(v value.Value, key string) value.Value {
	if text, isString := v.AsString(); isString {
		for _, key := range [...]string{key, TermText} {
			if form, found := w.Terms[text].Get(key); found {
				return form
			}
		}
	}
	return v
}

// Print returns a value as a text shows it, which for a float is with the language's decimal sign.
func (w Words) Print(v value.Value) string {
	if items, isList := v.AsList(); isList && w.Point() != "." {
		return value.NewList(each(items, w.printed)).String()
	}
	if v.Kind() == value.KindFloat {
		return strings.Replace(v.String(), ".", w.Point(), 1)
	}
	return v.String()
}

func (w Words) printed(v value.Value) value.Value { return value.String(w.Print(v)) }

func each(items []value.Value, change func(value.Value) value.Value) []value.Value {
	changed := make([]value.Value, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func (w Words) term(args []value.Value) (value.Value, error) {
	if len(args) == 1 {
		return w.Translated(args[0]), nil
	}
	key, ok := args[1].AsString()
	if !ok {
		return value.Value{}, Expected("the name of a form, such as plural", args[1])
	}
	inForm := func(v value.Value) value.Value { return w.form(v, key) }
	if items, isList := args[0].AsList(); isList {
		return value.NewList(each(items, inForm)), nil
	}
	return inForm(args[0]), nil
}

func onString(change func(Words, string) string) func(Words, []value.Value) (value.Value, error) {
	return func(w Words, args []value.Value) (value.Value, error) {
		s, ok := args[0].AsString()
		if !ok {
			return value.Value{}, Expected("a string", args[0])
		}
		return value.String(change(w, s)), nil
	}
}

func (w Words) upper(s string) string { return cases.Upper(w.Tag).String(s) }
func (w Words) lower(s string) string { return cases.Lower(w.Tag).String(s) }

// capitalize takes each first letter to its title case, which in Greek keeps the accent that upper case drops.
func (w Words) capitalize(s string) string {
	title, words := cases.Title(w.Tag, cases.NoLower), strings.Split(s, " ")
	for i, word := range words {
		_, size := utf8.DecodeRuneInString(word)
		if strings.HasPrefix(word, "ij") { // one letter, in Dutch
			size = len("ij")
		}
		words[i] = title.String(word[:size]) + word[size:]
	}
	return strings.Join(words, " ")
}

func (w Words) join(args []value.Value) (value.Value, error) {
	items, ok := args[0].AsList()
	if !ok {
		return value.Value{}, Expected("a list", args[0])
	}
	for _, separator := range args[1:] {
		if separator.Kind() != value.KindString {
			return value.Value{}, Expected("a string to put between the items", separator)
		}
	}
	if w.Point() != "." {
		items = each(items, w.printed)
	}
	return value.Join(items, args[1].String(), args[len(args)-1].String())
}

func (w Words) amount(args []value.Value) (value.Value, error) {
	const mostDigits = 15
	if _, ok := args[0].AsNumber(); !ok {
		return value.Value{}, Expected("a number", args[0])
	}
	if len(args) == 1 {
		return value.String(w.Amount(args[0].String())), nil
	}
	places, err := Int(args[1])
	if err != nil || places < 0 || places > mostDigits {
		return value.Value{}, fmt.Errorf("the digits must be a whole number from 0 to %d, not %s", mostDigits, args[1])
	}
	rounded, err := round(args)
	if f, isFloat := rounded.AsFloat(); isFloat && math.Abs(f) == 0 {
		rounded = value.Int(0) // and never -0
	}
	whole, fraction, _ := strings.Cut(rounded.String(), ".")
	if places > 0 {
		whole += "." + (fraction + strings.Repeat("0", mostDigits))[:places]
	}
	return value.String(w.Amount(whole)), err
}

func pluralBy(form func(*lang.Language, string) string) func(Words, []value.Value) (value.Value, error) {
	return func(w Words, args []value.Value) (value.Value, error) {
		if _, ok := args[0].AsNumber(); !ok {
			return value.Value{}, Expected("a number", args[0])
		}
		return entryOrOther(args[1], form(w.Language, args[0].String()))
	}
}
