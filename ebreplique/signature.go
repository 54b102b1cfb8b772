package ebreplique

import (
	"errors"
	"fmt"
	"math"
	"reflect"
)

const unbounded = math.MaxInt

var errMissing = errors.New("missing")

// signature calls any func of the game's by reflection.
type signature struct {
	fn reflect.Value
	// hasContext says that the first parameter is the call or the runner.
	hasContext bool
	// first is the index of the script's argument that params begins with.
	first    int
	params   []*codec
	required int
	// rest converts the arguments of a variadic tail.
	rest *codec
	// result is the type of the result that is no error, or nil.
	result reflect.Type
	fails  bool
	// in holds a place for each parameter. Calling copies them, so they are reused.
	in []reflect.Value
}

func (p *Plugin) newSignature(fn any, context reflect.Type, first int) (signature, error) {
	s := signature{fn: reflect.ValueOf(fn), first: first}
	if s.fn.Kind() != reflect.Func || s.fn.IsNil() {
		return s, fmt.Errorf("expected a func that is not nil, got %T", fn)
	}
	t := s.fn.Type()
	for i := range t.NumIn() {
		param := t.In(i)
		s.in = append(s.in, reflect.New(param).Elem())
		var err error
		switch {
		case i == 0 && param == context:
			s.hasContext = true
		case t.IsVariadic() && i == t.NumIn()-1:
			s.rest, err = p.codecFor(param.Elem())
		default:
			err = s.addParam(p, param)
		}
		if err != nil {
			return s, fmt.Errorf("parameter %d: %w", i, err)
		}
	}
	results := t.NumOut()
	s.fails = results > 0 && t.Out(results-1) == reflect.TypeFor[error]()
	if s.fails {
		results--
	}
	if results > 1 {
		return s, errors.New("it may return one value at most, and then an error")
	}
	if results == 1 {
		s.result = t.Out(0)
	}
	return s, nil
}

func (s *signature) addParam(p *Plugin, param reflect.Type) error {
	if param.Kind() != reflect.Pointer {
		if s.required < len(s.params) {
			return errors.New("it follows a pointer, which is optional, so it must be a pointer too")
		}
		s.required++
	}
	c, err := p.codecFor(param)
	s.params = append(s.params, c)
	return err
}

// counts returns how many arguments a script may give. most may be unbounded.
func (s *signature) counts() (least, most int) {
	if s.rest != nil {
		return s.first + s.required, unbounded
	}
	return s.first + s.required, s.first + len(s.params)
}

func (s *signature) checkCount(count int) error {
	switch least, most := s.counts(); {
	case count < least:
		return atArgument(count, errMissing)
	case count > most:
		return fmt.Errorf("expected at most %d argument(s), got %d", most, count)
	}
	return nil
}

// checkArgument says why a value cannot be the script's argument i.
func (s *signature) checkArgument(i int, v Value) error {
	if param := i - s.first; param < len(s.params) {
		return atArgument(i, s.params[param].decode(v, s.places()[param]))
	}
	return atArgument(i, s.rest.decode(v, reflect.New(s.in[len(s.in)-1].Type().Elem()).Elem()))
}

// places returns those of the parameters that a script gives.
func (s *signature) places() []reflect.Value {
	if s.hasContext {
		return s.in[1:]
	}
	return s.in
}

// convert fills the parameters, but for the context, from a script's arguments.
func (s *signature) convert(args []Value) error {
	in := s.places()
	for i, param := range s.params {
		in[i].SetZero()
		if at := s.first + i; at < len(args) {
			if err := param.decode(args[at], in[i]); err != nil {
				return atArgument(at, err)
			}
		}
	}
	if s.rest != nil {
		tail, from := in[len(in)-1], min(s.first+len(s.params), len(args))
		tail.SetZero()
		tail.Grow(len(args) - from)
		tail.SetLen(len(args) - from)
		for at := from; at < len(args); at++ {
			if err := s.rest.decode(args[at], tail.Index(at-from)); err != nil {
				return atArgument(at, err)
			}
		}
	}
	return s.checkCount(len(args))
}

// call calls the func with what convert left.
func (s *signature) call() (result reflect.Value, err error) {
	var out []reflect.Value
	if s.rest != nil {
		out = s.fn.CallSlice(s.in)
	} else {
		out = s.fn.Call(s.in)
	}
	if s.result != nil {
		result = out[0]
	}
	if s.fails {
		err, _ = reflect.TypeAssert[error](out[len(out)-1])
	}
	return result, err
}

func atArgument(i int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("argument %d: %w", i, err)
}
