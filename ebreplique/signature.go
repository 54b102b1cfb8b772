package ebreplique

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/ebreplique/replique/internal/base/value"
)

const unbounded = math.MaxInt

var errMissing = errors.New("missing")

// signature calls any func of the game's by reflection.
type signature struct {
	fn reflect.Value
	// hasContext says that the first parameter is the call or the runner.
	hasContext bool
	// first is the index of the script's argument that params begins with: 1 after the word of a shape, else 0.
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

// conversion says how to take a script's arguments.
type conversion struct {
	// literalsOnly passes over those that are unset, whose values only play will tell.
	literalsOnly bool
	// words is [dialogue.Command.Words].
	words bool
}

// decode reads a word as the number or bool that it spells, if the parameter takes no such string.
func (how conversion) decode(c *codec, v Value, into reflect.Value) error {
	err := c.decode(v, into)
	if word, isString := v.AsString(); err != nil && isString && how.words {
		if spelled := value.ParseWord(word); spelled.IsSet() {
			return c.decode(Value(spelled), into)
		}
	}
	return err
}

// convert fills the parameters, but for the context, from a script's arguments.
func (s *signature) convert(args []Value, how conversion) error {
	in := s.in
	if s.hasContext {
		in = in[1:]
	}
	for _, place := range in {
		place.SetZero()
	}
	fixed := s.first + len(s.params)
	if s.rest != nil && len(args) > fixed {
		in[len(s.params)].Grow(len(args) - fixed)
		in[len(s.params)].SetLen(len(args) - fixed)
	}
	for i := s.first; i < len(args); i++ {
		var err error
		switch {
		case how.literalsOnly && !args[i].IsSet():
		case i < fixed:
			err = how.decode(s.params[i-s.first], args[i], in[i-s.first])
		case s.rest != nil:
			err = how.decode(s.rest, args[i], in[len(s.params)].Index(i-fixed))
		}
		if err != nil {
			return atArgument(i, err)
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
