package ebreplique

import (
	"errors"
	"fmt"
	"reflect"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/runner"
)

// function is a registered function.
type function struct {
	signature
	output *codec
	run    runner.Function
}

// Function registers a function, which reads the game and answers at once. The
// last registration of a name wins.
//
// fn may take the asking *[Runner] first, then the script's arguments. It
// returns a value, or a value and an error, which ends the dialogue. Function
// panics if fn has any other form, or if the name is that of a builtin which
// games cannot replace. One that Yarn lacks, such as `len`, serves Yarn scripts alone.
func (p *Plugin) Function(name string, fn any) {
	f, err := p.newFunction(fn)
	if builtin.IsFixed(name) {
		err = errors.New("scripts call the builtin of that name; choose another")
	}
	if err != nil {
		panic(fmt.Sprintf("ebreplique: function %q: %v", name, err))
	}
	p.functions[norm.NFC.String(name)] = f
	if p.story != nil {
		p.story.Rebind()
	}
}

func (p *Plugin) newFunction(fn any) (f *function, err error) {
	f = &function{}
	f.signature, err = p.newSignature(fn, reflect.TypeFor[*Runner](), 0)
	if err != nil {
		return nil, err
	}
	if f.result == nil {
		return nil, errors.New("a function returns a value, or a value and an error")
	}
	f.output, err = p.codecFor(f.result)
	if err != nil {
		return nil, err
	}
	f.run = bindFunction(fn, f.reflected)
	return f, nil
}

func (f *function) reflected(core *runner.Runner, args []Value) (Value, error) {
	if err := f.convert(args, conversion{}); err != nil {
		return Value{}, err
	}
	if f.hasContext {
		f.in[0].Set(reflect.ValueOf(ownerOf(core)))
	}
	result, err := f.call()
	if err != nil {
		return Value{}, err
	}
	return f.output.encode(result, 0)
}

func (p *Plugin) hostFunction(name string) runner.Function {
	if f := p.functions[name]; f != nil {
		return f.run
	}
	return nil
}

// Query registers the callback that answers the keys of Markdown scripts. Where
// it gives the zero [Value], the runner tries a variable of that name, then a
// subject's feature, as in `Bob.Affection`.
func (p *Plugin) Query(answer func(r *Runner, key string) (Value, error)) { p.query = answer }

func (p *Plugin) hostQuery(core *runner.Runner, key string) (Value, error) {
	if p.query == nil {
		return Value{}, nil
	}
	return p.query(ownerOf(core), key)
}
