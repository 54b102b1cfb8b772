package resume

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
)

// saveVariables records the shared variables, and the defaults that all saved variables are relative to.
func (s *Story) saveVariables(saved *save.Story) {
	saved.Variables = make(save.Variables, len(s.kept.variables)+len(s.Program.Variables))
	saved.RunnerDefaults, saved.DictDefaults = save.Variables{}, save.Variables{}
	maps.Copy(saved.Variables, s.kept.variables)
	for i, variable := range s.Program.Variables {
		name, declared := save.TextOf(variable.Name), save.Value{Value: variable.Default}
		switch {
		case variable.Shared:
			saved.Variables[name] = save.Value{Value: *s.Shared(int32(program.Temps + i))}
			if declared.Kind() == value.KindDict {
				saved.DictDefaults[name] = declared
			}
		case declared.IsSet():
			saved.RunnerDefaults[name] = declared
		}
	}
}

// ownVariables returns those of the runner's own that differ from their default.
func (r *Runner) ownVariables() save.Variables {
	own := save.Variables{}
	r.EachOwn(func(name string, v value.Value) {
		if !v.Equal(declarationOf(r.Story.Program, name).Default) {
			own[save.TextOf(name)] = save.Value{Value: v}
		}
	})
	return own
}

// declarationOf returns the zero variable for a name that the program does not know.
func declarationOf(p *program.Program, name string) value.Variable {
	if slot, ok := p.Slots[name]; ok {
		return p.Variables[slot-program.Temps]
	}
	return value.Variable{}
}

// setOwnVariables gives the runner the defaults, and over them these values. Nobody is told.
func (r *Runner) setOwnVariables(own save.Variables) {
	r.ResetOwn()
	for name, v := range own {
		r.SetOwn(name.String(), v.Value)
	}
}

// redeclared returns the runner variables whose default is no longer the saved one.
func redeclared(saved *save.Story, p *program.Program) (names []save.Text) {
	for name, old := range saved.RunnerDefaults {
		if now := declarationOf(p, name.String()); now.Shared || !now.Default.Equal(old.Value) {
			names = append(names, name)
		}
	}
	return names
}

// loadVariables sets the shared variables, and makes each saved runner's relative to today's defaults.
// A variable that has become shared, or stopped being so, keeps its value.
func (s *Story) loadVariables(saved *save.Story) {
	p := s.Program
	s.kept.variables = save.Variables{}
	// inherited holds what every saved runner has, unless it lists another value.
	inherited := save.Variables{}
	for _, name := range redeclared(saved, p) {
		inherited[name] = saved.RunnerDefaults[name]
	}
	for name, v := range saved.Variables {
		switch now := declarationOf(p, name.String()); {
		case now.Shared:
			*s.Shared(p.Slots[now.Name]) = withNewKeys(v.Value, saved.DictDefaults[name].Value, now.Default)
		case now.Name != "" && len(saved.Runners) > 0:
			inherited[name] = v
		default:
			s.kept.variables[name] = v
		}
	}
	for _, runner := range slices.Backward(saved.Runners) { // so that what is now shared ends with the first one's value
		if len(inherited)+len(runner.Variables) == 0 {
			continue
		}
		own := maps.Clone(inherited)
		maps.Copy(own, runner.Variables)
		for name, v := range own {
			now := declarationOf(p, name.String())
			v.Value = withNewKeys(v.Value, saved.RunnerDefaults[name].Value, now.Default)
			own[name] = v
			if now.Shared {
				if _, wasShared := saved.Variables[name]; !wasShared {
					*s.Shared(p.Slots[now.Name]) = v.Value
				}
				delete(own, name)
			}
		}
		runner.Variables = own
	}
}

// withNewKeys adds to a dict, at any depth, the keys that its declaration has gained.
func withNewKeys(v, wasDeclared, isDeclared value.Value) value.Value {
	dict, isDict := v.AsDict()
	declared, _ := isDeclared.AsDict()
	if !isDict || declared.Len() == 0 || wasDeclared.Equal(isDeclared) {
		return v
	}
	var entries []value.Entry
	for key, held := range dict.All() {
		entries = append(entries, value.Entry{Key: key, Value: held})
	}
	was, _ := wasDeclared.AsDict()
	for key, initial := range declared.All() {
		old, known := was.Get(key)
		if held, ok := dict.Get(key); ok {
			entries = append(entries, value.Entry{Key: key, Value: withNewKeys(held, old, initial)})
		} else if !known {
			entries = append(entries, value.Entry{Key: key, Value: initial})
		}
	}
	if merged := value.NewDict(entries); value.Admit(merged) == nil {
		return merged
	}
	return v
}

// watchVariables returns a function that tells observers of what has changed since, whatever the program is by then.
func (s *Story) watchVariables(runners []*Runner) (tell func()) {
	if !s.Observed() {
		return func() {}
	}
	var before save.Story
	s.saveVariables(&before)
	owns := make([]save.Variables, len(runners))
	for i, r := range runners {
		owns[i] = r.ownVariables()
	}
	return func() {
		for _, variable := range s.Program.Variables {
			if variable.Shared {
				s.Note(nil, variable.Name, before.Variables[save.TextOf(variable.Name)].Value)
			}
		}
		for i, r := range runners {
			written := slices.AppendSeq(slices.Collect(maps.Keys(owns[i])), maps.Keys(r.ownVariables()))
			slices.Sort(written)
			for _, name := range written {
				old, ok := owns[i][name]
				if !ok {
					old = before.RunnerDefaults[name]
				}
				s.Note(r.Runner, name.String(), old.Value)
			}
		}
		s.Announce()
	}
}
