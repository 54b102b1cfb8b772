package check

import (
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// variableFacts is noted only where the schema has a table of variables.
type variableFacts struct {
	writes map[string]*writes
	// reads are those of variables that were not declared, nor assigned above.
	reads       []mention
	missingKeys []missingKey
	comparisons []comparison
}

// writes sums up what scripts put in one variable.
type writes struct {
	// whole says that it is assigned, and not only a key of it.
	whole bool
	// words holds the strings assigned, and computed says that something else is.
	words    set
	computed bool
	// keys holds those of the dicts written out for it, at any depth, and those
	// that an index adds. anyKey says that an index adds one that is computed.
	keys   set
	anyKey bool
}

// set takes no memory while it is empty, as those of most variables are.
type set map[string]bool

func (s *set) add(word string) {
	if *s == nil {
		*s = set{}
	}
	(*s)[word] = true
}

// missingKey is a key that the declared dict lacks.
type missingKey struct {
	mention
	variable string
	dict     value.Dict
}

// comparison is a bare word compared with a variable.
type comparison struct {
	mention
	variable string
}

// follows reports whether the uses of a variable are checked.
func (c *checker) follows(v *tree.Var) bool {
	return c.schema.Variables != nil && !value.IsHidden(v.Name) && !v.IsLocal() && !v.Binding.Computed
}

func (f *variableFacts) writesTo(name string) *writes {
	if f.writes == nil {
		f.writes = map[string]*writes{}
	}
	w := f.writes[name]
	if w == nil {
		w = &writes{}
		f.writes[name] = w
	}
	return w
}

// declare notes a variable that a script declares, and that the game may give any value.
func (f *variableFacts) declare(name string) {
	w := f.writesTo(name)
	w.whole, w.computed = true, true
}

func (f *variableFacts) assigns(name string) bool {
	w := f.writes[name]
	return w != nil && w.whole
}

func (c *checker) read(v *tree.Var) {
	c.noteOldName(v)
	if c.follows(v) && !v.Binding.InSchema && !c.assigns(v.Name) {
		c.reads = append(c.reads, mention{v.Span, v.Name})
	}
}

func (c *checker) write(v *tree.Var, keys []tree.Step, written tree.Expr) {
	c.noteOldName(v)
	if v.Binding.Computed {
		c.report.Errorf(v.Span, "read-only-variable", "`$%s` is computed, so nothing can assign it; assign the variables that it reads", v.Name)
	} else if assigned, isWord := word(written); isWord && len(keys) == 0 {
		c.inEnum(v, assigned)
	}
	if !c.follows(v) {
		return
	}
	w := c.writesTo(v.Name)
	w.noteKeys(written)
	if len(keys) > 0 {
		c.read(v) // writing a key needs the dict
		c.writeInside(v, keys, w)
		return
	}
	w.whole = true
	if assigned, ok := word(written); ok {
		w.words.add(assigned.name)
	} else {
		w.computed = true
	}
}

func (c *checker) writeInside(v *tree.Var, steps []tree.Step, w *writes) {
	_, holder := c.declared(v)
	for _, step := range steps {
		if step.Index == nil {
			holder = c.key(v, holder, step.Key)
			continue
		}
		holder = value.Value{}
		if added, ok := tree.Word(step.Index); ok {
			w.keys.add(added)
		} else {
			w.anyKey = true
		}
	}
}

// inEnum checks a word that is assigned to a variable, or compared with it. It reports whether all is well.
func (c *checker) inEnum(v *tree.Var, used mention) bool {
	allowed := c.schema.Enums[v.Name]
	if allowed == nil || v.IsLocal() || slices.Contains(allowed, used.name) {
		return true
	}
	d := c.report.Errorf(used.Span, "not-in-enum", "`$%s` never holds `%s`: use a word of its list under [enums] in %s, or add this one", v.Name, used.name, schema.FileName)
	suggest(d, c.source, used.Span, used, c.closest(used.name, slices.Values(allowed)))
	return false
}

// wordsSought checks the words among which a `select` or a `has` looks for a variable.
func (c *checker) wordsSought(e tree.Expr) {
	v, words := tree.WordsSought(e)
	for _, w := range words {
		c.inEnum(v, mention{w.Span, w.Name})
	}
}

func (w *writes) noteKeys(written tree.Expr) {
	if dict, ok := written.(*tree.Dict); ok {
		for _, entry := range dict.Entries {
			w.keys.add(entry.Key.Name)
			w.noteKeys(entry.Value)
		}
	}
}

// declared returns the variable that an expression reads, or reads keys of,
// and what the schema puts there. That is unset where it says nothing.
func (c *checker) declared(e tree.Expr) (*tree.Var, value.Value) {
	switch e := e.(type) {
	case *tree.Var:
		if e.Binding.InSchema {
			return e, c.schema.Variables[e.Name].Default
		}
		return e, value.Value{}
	case *tree.Field:
		variable, holder := c.declared(e.Of)
		dict, _ := holder.AsDict()
		held, _ := dict.Get(e.Key.Name)
		return variable, held
	}
	return nil, value.Value{}
}

// key returns what a declared dict holds under a key, and notes one that it lacks.
func (c *checker) key(v *tree.Var, holder value.Value, key tree.Key) value.Value {
	dict, isDict := holder.AsDict()
	held, found := dict.Get(key.Name)
	if isDict && !found {
		c.missingKeys = append(c.missingKeys, missingKey{mention{key.Span, key.Name}, v.Name, dict})
	}
	return held
}

func (c *checker) compare(one, other tree.Expr) {
	v, isVariable := one.(*tree.Var)
	if compared, ok := word(other); ok && isVariable && c.inEnum(v, compared) && c.follows(v) && other.(*tree.Literal).Bare {
		c.comparisons = append(c.comparisons, comparison{compared, v.Name})
	}
}

func (p *pass) checkVariables(declared *schema.Schema) {
	most := 0
	for _, script := range p.scripts {
		most = max(most, len(script.writes))
	}
	all := variableFacts{writes: make(map[string]*writes, most)}
	for _, script := range p.scripts {
		for name, w := range script.writes {
			all.writesTo(name).merge(w)
		}
	}
	var known []string
	for _, script := range p.scripts {
		for _, read := range script.reads {
			if !all.assigns(read.name) {
				if known == nil {
					known = all.known(declared)
				}
				d := script.report.Warnf(read.Span, "never-assigned", "`$%s` is read, but no script assigns it and %s does not declare it", read.name, schema.FileName)
				suggest(d, script.source, read.Span, read, p.closest(read.name, slices.Values(known)))
			}
		}
		for _, key := range script.missingKeys {
			if w := all.writes[key.variable]; w == nil || !w.anyKey && !w.keys[key.name] {
				d := script.report.Warnf(key.Span, "unknown-key", "%s declares `$%s` with no key `%s` here", schema.FileName, key.variable, key.name)
				suggest(d, script.source, key.Span, key.mention, p.closest(key.name, maps.Keys(maps.Collect(key.dict.All()))))
			}
		}
		for _, compared := range script.comparisons {
			w := all.writes[compared.variable]
			if w == nil || !w.whole || w.computed {
				continue
			}
			if initial, ok := declared.Variables[compared.variable].Default.AsString(); ok {
				w.words.add(initial)
			}
			if !w.words[compared.name] {
				d := script.report.Warnf(compared.Span, "never-equal", "no script sets `$%s` to `%s`, so the two are never equal", compared.variable, compared.name)
				suggest(d, script.source, compared.Span, compared.mention, p.closest(compared.name, maps.Keys(w.words)))
			}
		}
	}
}

// known lists the variables that have a value.
func (f *variableFacts) known(declared *schema.Schema) []string {
	names := slices.Collect(maps.Keys(declared.Variables))
	names = slices.AppendSeq(names, maps.Keys(declared.Formulas))
	for name, w := range f.writes {
		if w.whole {
			names = append(names, name)
		}
	}
	return names
}

func (w *writes) merge(other *writes) {
	w.whole, w.computed = w.whole || other.whole, w.computed || other.computed
	w.anyKey = w.anyKey || other.anyKey
	for word := range other.words {
		w.words.add(word)
	}
	for key := range other.keys {
		w.keys.add(key)
	}
}
