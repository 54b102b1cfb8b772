package ebreplique

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
)

// Check waits for the project, and compares its scripts with what the game has
// registered. It warns of each unknown command, function and feature, wrong
// number of arguments, and literal that its parameter would refuse; of each handler
// that can block and has not said whether it is [Resumable]; and of runners
// that share a key. The error is that of [Plugin.Wait].
//
// The first start logs the same findings, unless [Options.SkipCheck] is set.
func (p *Plugin) Check() ([]Diagnostic, error) {
	err := p.Wait()
	if p.story == nil {
		return nil, err
	}
	found := p.check()
	for _, key := range p.inner.SharedKeys() {
		found = append(found, p.sharedKey(key))
	}
	return found, err
}

func (p *Plugin) check() []Diagnostic {
	c := checker{plugin: p, program: bridge.Program(p.story.Project()), unknown: map[int32]Diagnostic{}, undecided: map[*command]bool{}}
	c.unanswered = make([]bool, len(c.program.Callees))
	for i := range c.program.Stmts {
		if stmt := &c.program.Stmts[i]; stmt.Kind == program.StmtCommand && !c.program.TakesAnswer(int32(i)) {
			c.unanswered[stmt.Target] = true
		}
	}
	var inScripts int32
	for i := range c.program.Files {
		file := &c.program.Files[i]
		for _, site := range c.program.Sites[file.Sites.Start:file.Sites.End] {
			c.check(file.Path, site)
		}
		inScripts = max(inScripts, file.Sites.End)
	}
	for _, site := range c.program.Sites[inScripts:] { // those of computed variables are linked last
		c.check("replique.toml", site)
	}
	slices.SortStableFunc(c.found, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return c.found
}

// checkAtStart logs the findings that no earlier start has.
func (p *Plugin) checkAtStart() {
	var found []Diagnostic
	if !p.checked && !p.options.SkipCheck {
		p.checked = true
		found = p.check()
	}
	if p.inner.KeyClash {
		p.inner.KeyClash = false
		for _, key := range p.inner.SharedKeys() {
			if !p.clashes[key] {
				p.clashes[key] = true
				found = append(found, p.sharedKey(key))
			}
		}
	}
	for _, d := range found {
		p.Logger().Warn("ebreplique: " + d.String())
	}
}

func (p *Plugin) sharedKey(key string) Diagnostic {
	first := p.runners[slices.IndexFunc(p.runners, func(r *Runner) bool { return r.Key() == key })]
	return Diagnostic{
		Code: dialogue.CodeDuplicateRunnerKey, Severity: dialogue.SeverityWarning, Place: dialogue.Place{File: first.File(), Line: 1, Column: 1},
		Message: fmt.Sprintf("several runners have the key `%s`, so saving will fail; give each a Key of its own, or mark them as Transient", key),
	}
}

type checker struct {
	plugin  *Plugin
	program *program.Program
	found   []Diagnostic
	// unknown keeps the finding for a callee that is not registered, since seeking the closest name is slow.
	unknown map[int32]Diagnostic
	// undecided holds the commands that have been named for not saying whether they are resumable.
	undecided map[*command]bool
	// unanswered marks the commands that some script gives without assigning their result.
	unanswered []bool
	args       []Value
}

func (c *checker) check(path string, site program.Site) {
	callee := &c.program.Callees[site.Callee]
	finding, seen := c.unknown[site.Callee]
	if !seen {
		c.args = c.args[:0]
		for _, operand := range c.program.SiteArgs[site.FirstArg:][:callee.Count] {
			var literal Value
			if operand < 0 {
				literal = Value(c.program.Constants[^operand])
			}
			if literal.IsSet() && callee.Form == value.AsWords {
				literal = dialogue.String(literal.String())
			}
			c.args = append(c.args, literal)
		}
		var registered bool
		finding, registered = c.judge(site.Callee)
		if !registered {
			c.unknown[site.Callee] = finding
		}
	}
	if finding.Code != "" {
		finding.Severity = dialogue.SeverityWarning
		finding.Place = dialogue.Place{File: path, Line: int(site.Line), Column: int(site.Column), Length: utf8.RuneCountInString(callee.Name)}
		c.found = append(c.found, finding)
	}
}

// judge returns a finding with no code if all is well.
func (c *checker) judge(index int32) (finding Diagnostic, registered bool) {
	callee := &c.program.Callees[index]
	p, name := c.plugin, callee.Name
	switch callee.Kind {
	case program.CallsCommand:
		if name == "" { // the script computes it
			return finding, true
		}
		if command := p.commands[name]; command != nil {
			finding = c.judgeCommand(command, callee.Form)
			switch h := command.only; {
			case finding.Code != "":
			case c.unanswered[index]:
				finding = c.judgeTraits(command)
			case h != nil && h.result == nil && !h.hasContext:
				finding = unfit(dialogue.CodeNoAnswer, name, errors.New("the script assigns its result, and its handler has none; return a value, or a Flow"))
			}
			return finding, true
		}
		return unknown("command", name, p.commands), false
	case program.CallsFunction:
		switch function, known := p.functions[name], callee.Builtin(); {
		case function != nil && known != nil && !known.Replaceable:
			return unfit("hidden-function", name, errors.New("this calls the builtin, and not the game's function; give that another name")), true
		case function != nil:
			return c.judgeArguments(name, &function.signature, value.AsValues), true
		case known != nil:
			return finding, true
		}
		return unknown("function", name, p.functions), false
	}
	features, ok := byName(p.features, name)
	switch {
	case !ok:
		return unknown("feature", name, p.features), false
	case callee.Kind == program.ReadsFeature && !hasValue(features):
		return Diagnostic{Code: dialogue.CodeFeatureHasNoValue, Message: noValue(name)}, true
	}
	return finding, true
}

func unknown[T any](what, name string, known map[string]T) Diagnostic {
	return Diagnostic{
		Code: dialogue.Code("unknown-" + what), Message: unregistered(what, name, known),
		Replacement: diag.Closest(name, slices.Collect(maps.Keys(known))),
	}
}

func (c *checker) judgeCommand(command *command, form value.CommandForm) Diagnostic {
	if form == value.AsText || command.only == nil && len(c.args) > 0 && !c.args[0].IsSet() {
		return Diagnostic{} // the words, or the shape, are known only in play
	}
	h, err := command.handlerFor(c.args)
	switch {
	case err == nil:
		return c.judgeArguments(command.name, &h.signature, form)
	case len(c.args) == 0:
		return unfit("wrong-arity", command.name, err)
	}
	return unfit("wrong-argument", command.name, err)
}

// judgeTraits names a command once, at its first call, since the remedy is in the game.
func (c *checker) judgeTraits(command *command) Diagnostic {
	if command.is(Resumable|NotResumable) || !command.canBlock() || c.undecided[command] {
		return Diagnostic{}
	}
	c.undecided[command] = true
	return Diagnostic{Code: "undecided-command", Message: fmt.Sprintf(
		"the handler of `%s` can block; register it as Resumable, so that a save made meanwhile issues it again, or as NotResumable, so that it counts as over", command.name)}
}

func (c *checker) judgeArguments(name string, s *signature, form value.CommandForm) Diagnostic {
	if err := s.checkCount(len(c.args)); err != nil {
		return unfit("wrong-arity", name, err)
	}
	if err := s.convert(c.args, conversion{literalsOnly: true, words: form == value.AsWords}); err != nil {
		return unfit("wrong-argument", name, err)
	}
	return Diagnostic{}
}

func unfit(code dialogue.Code, name string, err error) Diagnostic {
	return Diagnostic{Code: code, Message: fmt.Sprintf("`%s`: %v", name, err)}
}
