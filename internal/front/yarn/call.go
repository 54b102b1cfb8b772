package yarn

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// function is one of the game's, as a file first calls it.
type function struct {
	place
	name   string
	result *typ
	params []*typ
}

// signatures gives the result, then the parameters, of each function of Yarn's library. A nil parameter takes any type.
var signatures = map[string][]*typ{
	"string": {stringType, nil}, "number": {numberType, nil}, "bool": {boolType, nil},
	"format": {stringType, stringType, nil}, "format_invariant": {stringType, numberType},
	"random": {numberType}, "dice": ofNumbers(1), "random_range": ofNumbers(2), "random_range_float": ofNumbers(2),
	"min": ofNumbers(2), "max": ofNumbers(2), "round": ofNumbers(1), "round_places": ofNumbers(2), "floor": ofNumbers(1), "ceil": ofNumbers(1),
	"inc": ofNumbers(1), "dec": ofNumbers(1), "decimal": ofNumbers(1), "int": ofNumbers(1),
	"visited": {boolType, stringType}, "visited_count": {numberType, stringType}, "has_any_content": {boolType, stringType},
}

func ofNumbers(count int) []*typ { return slices.Repeat([]*typ{numberType}, 1+count) }

func libraryCall(at source.Span, name string, args ...tree.Expr) *tree.Call {
	return &tree.Call{Span: at, Name: name, Library: builtin.Yarn, Args: args}
}

// call reads the arguments after a function's name.
func (p *parser) call(name string, at source.Span) typed {
	p.take("(")
	call := libraryCall(at, name)
	var args []typed
	for more := !p.sees(")"); more; more = p.take(",") {
		arg := p.expression()
		args = append(args, arg)
		call.Args = append(call.Args, arg.Expr)
	}
	if !p.take(")") {
		p.fail(at, "unclosed-call", "this call is never closed; add `)`, and put a comma between its arguments")
	}
	if p.failed {
		return p.bad()
	}
	call.Span, call.NameSpan = p.since(int(at.Start)), at
	signature := signatures[name]
	if _, isGames := p.schema.Functions[name]; isGames || signature == nil {
		return typed{call, p.gameCall(call, args)}
	}
	if len(args) != len(signature)-1 {
		p.Errorf(at, "builtin-arity", "`%s` takes %d argument(s), and is given %d", name, len(signature)-1, len(args))
		return p.bad()
	}
	for i, param := range signature[1:] {
		if param != nil {
			p.need(converts, args[i], param)
		}
	}
	switch name {
	case "visited_count":
		p.countVisits(call)
	case "visited":
		p.countVisits(call)
		return typed{aboveZero(call), boolType}
	case "has_any_content":
		return typed{p.anyContent(call), boolType}
	}
	return typed{call, signature[0]}
}

// gameCall returns the type of a call of the game's, which is the same for all calls of that function.
func (p *parser) gameCall(call *tree.Call, args []typed) *typ {
	f := p.functionsByName[call.Name]
	if f == nil {
		f = &function{place: place{p.script, call.NameSpan}, name: call.Name, result: &typ{}}
		for range args {
			f.params = append(f.params, &typ{})
		}
		p.functionsByName[call.Name] = f
		p.functions = append(p.functions, f)
	}
	if len(args) != len(f.params) {
		f.checkCount(place{p.script, call.NameSpan}, len(args))
		return f.result
	}
	for i, arg := range args {
		p.need(hints, arg, f.params[i])
	}
	return f.result
}

// checkCount reports a call with another number of arguments than the first, unless replique.toml says how many it takes.
func (f *function) checkCount(call place, count int) {
	if _, listed := f.in.schema.Functions[f.name]; !listed && count != len(f.params) {
		call.clash(f.place, "wrong-arity", "`%s` is given %d argument(s) here, and %d elsewhere; make them agree, or give it a count such as \"1+\" under [functions] in replique.toml",
			f.name, count, len(f.params))
	}
}
