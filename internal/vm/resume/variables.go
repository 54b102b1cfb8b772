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
	saved.Types, saved.FormerTypes = make(map[save.Text]save.Type, len(s.Program.Variables)), s.kept.types
	maps.Copy(saved.Variables, s.kept.variables)
	for i, variable := range s.Program.Variables {
		name, declared := save.TextOf(variable.Name), save.Value{Value: variable.Default}
		if _, isKept := s.kept.types[name]; !isKept && !value.IsHidden(variable.Name) {
			saved.Types[name] = save.TypeOf(variable.Default)
		}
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
