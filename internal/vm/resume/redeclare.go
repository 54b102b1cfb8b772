package resume

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
)

// This file carries a save's variables over to today's declarations. A patch may
// have renamed one, changed its default or its type, or moved it between the story and the runners.

// redeclared returns the runner variables whose default is no longer the saved one.
func redeclared(saved *save.Story, p *program.Program) (names []save.Text) {
	for name, old := range saved.RunnerDefaults {
		if now := declarationOf(p, name.String()); now.Shared || !now.Default.Equal(old.Value) {
			names = append(names, name)
		}
	}
	return names
}

// LatestName returns the name that [renamed] leads to from another, and after how many steps.
func LatestName(p *program.Program, name string) (latest string, steps int) {
	for latest = name; p.Renamed[latest] != ""; steps++ {
		latest = p.Renamed[latest]
	}
	return latest, steps
}

// rename gives saved variables their latest names, unless the save has a value under those.
// If it has values under several names of one chain, the last of them counts.
func rename(saved *save.Story, p *program.Program) {
	type renaming struct {
		old, now save.Text
		steps    int
	}
	var all []renaming
	for old := range p.Renamed {
		if now, steps := LatestName(p, old); declarationOf(p, now).Name != "" {
			all = append(all, renaming{save.TextOf(old), save.TextOf(now), steps})
		}
	}
	slices.SortFunc(all, func(a, b renaming) int { return cmp.Or(a.steps-b.steps, cmp.Compare(a.old, b.old)) })
	for _, r := range all {
		_, isShared := saved.Variables[r.now]
		_, hasDefault := saved.RunnerDefaults[r.now]
		if isShared || hasDefault {
			continue
		}
		for _, variables := range [...]save.Variables{saved.Variables, saved.RunnerDefaults, saved.DictDefaults} {
			moveKey(variables, r.old, r.now)
		}
		moveKey(saved.Types, r.old, r.now)
		moveKey(saved.FormerTypes, r.old, r.now)
		for _, runner := range saved.Runners {
			moveKey(runner.Variables, r.old, r.now)
		}
	}
}

func moveKey[Entry any](in map[save.Text]Entry, old, now save.Text) {
	entry, found := in[old]
	if _, taken := in[now]; found && !taken {
		in[now] = entry
		delete(in, old)
	}
}

// loadVariables sets the shared variables, and makes each saved runner's relative to today's defaults.
// A variable that has become shared, or stopped being so, keeps its value.
func (s *Story) loadVariables(saved *save.Story) {
	p := s.Program
	rename(saved, p)
	s.kept.variables, s.kept.types = save.Variables{}, map[save.Text]save.Type{}
	// inherited holds what every saved runner has, unless it lists another value.
	inherited := save.Variables{}
	for _, name := range redeclared(saved, p) {
		inherited[name] = saved.RunnerDefaults[name]
	}
	for name, v := range saved.Variables {
		switch now := declarationOf(p, name.String()); {
		case now.Shared:
			*s.Shared(p.Slots[now.Name]) = s.carry(saved, name, v)
		case now.Name != "" && len(saved.Runners) > 0:
			inherited[name] = v
		default:
			s.kept.variables[name] = v
			s.keepType(saved, name)
		}
	}
	s.share(saved, inherited)
	for _, runner := range saved.Runners {
		if len(inherited)+len(runner.Variables) == 0 {
			continue
		}
		own := maps.Clone(inherited)
		maps.Copy(own, runner.Variables)
		for name, v := range own {
			switch now := declarationOf(p, name.String()); {
			case now.Shared:
				delete(own, name)
			case now.Name == "":
				s.keepType(saved, name)
			default:
				own[name] = save.Value{Value: s.carry(saved, name, v)}
				if own[name].Equal(now.Default) {
					delete(own, name)
				}
			}
		}
		runner.Variables = own
	}
}

// keepType sees to a saved variable that the story has no place for. If scripts had it until now, it is gone.
func (s *Story) keepType(saved *save.Story, name save.Text) {
	recorded := saved.TypeOf(name)
	if recorded == "" {
		return // the game made it, or the save is too old to tell
	}
	s.kept.types[name] = recorded
	if _, known := s.Program.Slots[name.String()]; !known && saved.FormerTypes[name] == "" {
		s.adjustVariable(VariableGone, name.String())
	}
}

// share gives each variable that has become shared the value that a runner had set, or else the one that
// all had. If runners had set different ones, the first by its key wins, and the game is told.
func (s *Story) share(saved *save.Story, inherited save.Variables) {
	p, values := s.Program, save.Variables{}
	isNowShared := func(name save.Text) bool {
		_, wasShared := saved.Variables[name]
		return !wasShared && declarationOf(p, name.String()).Shared
	}
	for _, runner := range slices.SortedStableFunc(slices.Values(saved.Runners), func(a, b *save.Runner) int { return cmp.Compare(a.Key, b.Key) }) {
		for name, v := range runner.Variables {
			first, isSet := values[name]
			if !isSet && isNowShared(name) {
				values[name] = v
			} else if isSet && !first.Equal(v.Value) {
				s.adjustVariable(VariableMerged, name.String())
			}
		}
	}
	for name, v := range inherited {
		if _, isSet := values[name]; !isSet && len(saved.Runners) > 0 && isNowShared(name) {
			values[name] = v
		}
	}
	for name, v := range values {
		*s.Shared(p.Slots[name.String()]) = s.carry(saved, name, v)
	}
}

// carry returns what a saved value becomes under today's declaration of its variable.
func (s *Story) carry(saved *save.Story, name save.Text, v save.Value) value.Value {
	was := saved.DictDefaults[name].Value
	if !was.IsSet() {
		was = saved.RunnerDefaults[name].Value
	}
	carried, retyped := suit(v.Value, saved.TypeOf(name), was, declarationOf(s.Program, name.String()).Default)
	if retyped {
		s.adjustVariable(VariableRetyped, name.String())
	}
	return carried
}

// Retypes reports whether a change of a variable's default, or of a key's inside it, is one of type.
func Retypes(was, now value.Value) bool {
	_, retyped := suit(was, save.TypeOf(was), was, now)
	return retyped
}

// suit fits a value to a default, which once was another, of a recorded type. If the type has changed it
// takes the default, unless it has the new type already. A dict gains the keys that the default has
// gained, and its own are suited in turn. suit reports whether anything has been replaced.
func suit(v value.Value, recorded save.Type, was, now value.Value) (_ value.Value, retyped bool) {
	wanted := save.TypeOf(now)
	if now.IsSet() && recorded.IsDeclared() && recorded != wanted && save.TypeOf(v) != wanted {
		return now, true
	}
	dict, isDict := v.AsDict()
	declared, _ := now.AsDict()
	if !isDict || declared.Len() == 0 || was.Equal(now) {
		return v, false
	}
	var entries []value.Entry
	for key, held := range dict.All() {
		entries = append(entries, value.Entry{Key: key, Value: held})
	}
	wasDeclared, _ := was.AsDict()
	for key, initial := range declared.All() {
		old, known := wasDeclared.Get(key)
		if held, ok := dict.Get(key); ok {
			suited, replaced := suit(held, save.TypeOf(old), old, initial)
			entries = append(entries, value.Entry{Key: key, Value: suited})
			retyped = retyped || replaced
		} else if !known {
			entries = append(entries, value.Entry{Key: key, Value: initial})
		}
	}
	if merged := value.NewDict(entries); value.Admit(merged) == nil {
		return merged, retyped
	}
	return v, false
}
