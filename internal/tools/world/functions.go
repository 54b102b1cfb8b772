package world

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/runner"
)

// function holds the result of each call that the file spells out. general, if set, is that of any other call.
type function struct {
	calls   map[string]value.Value
	general value.Value
}

func (w *World) readFunctions(table tomldoc.Item) {
	w.functions = map[string]*function{}
	named := func(name string) *function {
		if w.functions[name] == nil {
			w.functions[name] = &function{calls: map[string]value.Value{}}
		}
		return w.functions[name]
	}
	for key, item := range table.Table() {
		if tree.IsName(key) {
			named(key).general = item.Unvetted()
		} else if name, args, ok := parseCall(key); ok {
			named(name).calls[callKey(name, args)] = item.Unvetted()
		} else {
			item.Refusef("`%s` is neither a function's name nor a call with its arguments written out, such as 'price(\"lamp\", 2)'", key)
		}
	}
}

// Functions yields the names under the file's [functions].
func (w *World) Functions() iter.Seq[string] { return maps.Keys(w.functions) }

func parseCall(text string) (name string, args []value.Value, ok bool) {
	report := source.Report{File: source.New("", text)}
	call, ok := rep.ParseExpr(&report, source.SpanOf(0, len(text))).(*tree.Call)
	if !ok || diag.Count(report.Diagnostics, diag.Error) > 0 {
		return "", nil, false
	}
	for _, arg := range call.Args {
		v, isConstant := tree.Constant(arg)
		if !isConstant {
			return "", nil, false
		}
		args = append(args, v)
	}
	return call.Name, args, true
}

func (w *World) function(name string) runner.Function {
	f := w.functions[name]
	if f == nil {
		return nil
	}
	return func(_ *runner.Runner, args []dialogue.Value) (dialogue.Value, error) {
		call := callKey(name, bridge.Values(args))
		if result, listed := f.calls[call]; listed {
			return dialogue.Value(result), nil
		}
		if !f.general.IsSet() {
			return dialogue.Value(f.general), fmt.Errorf("%w for this call; add '%s' under [functions]", ErrNoAnswer, call)
		}
		return dialogue.Value(f.general), nil
	}
}

// callKey spells a call so that price(4 / 2) finds price(2), as it would in a game.
func callKey(name string, args []value.Value) string {
	args = slices.Clone(args)
	for i, arg := range args {
		if n, whole := arg.ExactInt(); whole {
			args[i] = value.Int(n)
		}
	}
	return SpellCall(name, args)
}

// Answer returns what [functions] gives for a command whose result a script assigns. It is unset if that has none.
func (w *World) Answer(name string, args []dialogue.Value) dialogue.Value {
	var result dialogue.Value
	if function := w.function(name); function != nil {
		result, _ = function(nil, args) // it fails only where it has none
	}
	return result
}

// SpellCall returns a call as a script, or a key under [functions], writes it.
func SpellCall(name string, args []value.Value) string {
	return name + "(" + spellAll(args) + ")"
}

func spellAll(values []value.Value) string {
	spelled := make([]string, len(values))
	for i, v := range values {
		spelled[i] = Spell(v)
	}
	return strings.Join(spelled, ", ")
}

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Spell returns a value as a script writes it.
func Spell(v value.Value) string {
	if text, ok := v.AsString(); ok {
		return `"` + quoter.Replace(text) + `"`
	}
	if dict, ok := v.AsDict(); ok {
		var entries []string
		for key, held := range dict.All() {
			if !tree.IsName(key) {
				key = Spell(value.String(key))
			}
			entries = append(entries, key+": "+Spell(held))
		}
		return "{" + strings.Join(entries, ", ") + "}"
	}
	if items, ok := v.AsList(); ok {
		return "[" + spellAll(items) + "]"
	}
	text, _ := v.MarshalJSON() // it fails for no bool or number
	return string(text)
}
