package ebreplique

import (
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// feature reads one property from the entities of one type.
type feature struct {
	of    reflect.Type
	holds func(entity any) bool
	// read is nil for a feature with no value.
	read func(entity any) (v Value, held bool, err error)
}

// Feature registers a property that scripts test with `Subject has Name`. holds
// is asked each time. A subject whose entity is not an E does not hold the
// feature. One name may be registered for several types; for one type, the last wins.
func Feature[E any](p *Plugin, name string, holds func(entity E) bool) {
	if holds == nil {
		panic(fmt.Sprintf("ebreplique: feature %q: the func is nil", name))
	}
	p.addFeature(name, feature{of: reflect.TypeFor[E](), holds: func(entity any) bool {
		e, ok := entity.(E)
		return ok && holds(e)
	}})
}

// FeatureValue is [Feature] for a property that scripts can also read, as
// `Subject.Name`. `has` tests only whether it is held, so a value of 0 counts.
// It panics if scripts cannot hold a V.
func FeatureValue[E, V any](p *Plugin, name string, read func(entity E) (value V, held bool)) {
	output, err := p.codecFor(reflect.TypeFor[V]())
	if err != nil {
		panic(fmt.Sprintf("ebreplique: feature %q: %v", name, err))
	}
	if read == nil {
		panic(fmt.Sprintf("ebreplique: feature %q: the func is nil", name))
	}
	get := func(entity any) (result V, held bool) {
		if e, ok := entity.(E); ok {
			return read(e)
		}
		return result, false
	}
	p.addFeature(name, feature{
		of: reflect.TypeFor[E](),
		holds: func(entity any) bool {
			_, held := get(entity)
			return held
		},
		read: func(entity any) (Value, bool, error) {
			result, held := get(entity)
			if v := toValue(result); !held || v.IsSet() {
				return v, held, nil
			}
			v, err := output.encode(reflect.ValueOf(result), 0)
			return v, true, err
		},
	})
}

func (p *Plugin) addFeature(name string, added feature) {
	name = norm.NFC.String(name)
	others := slices.DeleteFunc(slices.Clone(p.features[name]), func(f feature) bool { return f.of == added.of })
	p.features[name] = append(others, added)
}

// resolve finds the feature, then the subject, that a script asks about.
func (p *Plugin) resolve(core *runner.Runner, subject, name string) (features []feature, entity any, err error) {
	features, ok := byName(p.features, name)
	if !ok {
		return nil, nil, &Error{Code: dialogue.CodeUnknownFeature, Message: unregistered("feature", name, p.features)}
	}
	entity, err = ownerOf(core).Subject(subject)
	return features, entity, err
}

func (p *Plugin) hostHas(core *runner.Runner, subject, name string) (bool, error) {
	features, entity, err := p.resolve(core, subject, name)
	return err == nil && slices.ContainsFunc(features, func(f feature) bool { return f.holds(entity) }), err
}

func (p *Plugin) hostRead(core *runner.Runner, subject, name string) (Value, error) {
	features, entity, err := p.resolve(core, subject, name)
	if err != nil {
		return Value{}, err
	}
	valueless := !hasValue(features)
	for _, f := range features {
		if f.read == nil {
			valueless = valueless || f.holds(entity)
		} else if v, held, err := f.read(entity); held {
			return v, err
		}
	}
	if valueless {
		return Value{}, &Error{Code: dialogue.CodeFeatureHasNoValue, Message: noValue(name)}
	}
	return Value{}, &Error{Code: dialogue.CodeFeatureNotHeld, Message: fmt.Sprintf("`%s` does not hold `%s`; test `%[1]s has %[2]s` first", subject, name)}
}

func hasValue(features []feature) bool {
	return slices.ContainsFunc(features, func(f feature) bool { return f.read != nil })
}

func noValue(name string) string {
	return fmt.Sprintf("the feature `%s` has no value to read; test it with `has`", name)
}
