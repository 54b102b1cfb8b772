package compile

import (
	"strings"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// own copies a piece of the source, so that the program does not keep all of it alive.
func own(text string) string { return strings.Clone(text) }

// slot returns that of a variable, and counts a use of it.
func (c *compiler) slot(v *tree.Var) int32 {
	index := v.Binding.Index
	c.variables[index].name = v.Name
	c.variables[index].uses++
	return program.Temps + index
}

func (c *compiler) speaker(name string) uint16 {
	return uint16(place(&c.speakers, name, &c.tables.Speakers, itself))
}

// constant returns the operand of a value. Only strings are worth sharing.
func (c *compiler) constant(v value.Value) int32 {
	if s, ok := v.AsString(); ok {
		return c.stringConstant(s)
	}
	return c.newConstant(v)
}

func (c *compiler) stringConstant(s string) int32 {
	return ^place(&c.strings, s, &c.tables.Constants, func(s string) value.Value { return value.String(own(s)) })
}

func (c *compiler) newConstant(v value.Value) int32 {
	if s, ok := v.AsString(); ok {
		v = value.String(own(s))
	}
	return ^add(&c.tables.Constants, v)
}

func (c *compiler) keys(names []string) int32 {
	return add(&c.tables.Keys, names)
}

// site records a use of the game, and returns its callee. The operands of
// its literal arguments go in [program.Program.SiteArgs] from the index returned.
func (c *compiler) site(called program.Callee, at tree.Span) (callee int32, firstArg int) {
	callee = place(&c.callees, called, &c.tables.Callees, itself)
	line, before := c.lastSite.Locate(c.source, at.Start, utf8.RuneCountInString)
	firstArg = len(c.tables.SiteArgs)
	add(&c.tables.Sites, program.Site{Callee: callee, Line: int32(line), Column: int32(before + 1), FirstArg: int32(firstArg)})
	c.tables.SiteArgs = append(c.tables.SiteArgs, make([]int32, called.Count)...)
	return callee, firstArg
}

func (c *compiler) label(label *tree.Label) int32 {
	return place(&c.labels, label, &c.tables.Labels, func(label *tree.Label) program.Label {
		return program.Label{Name: own(label.Name)}
	})
}

func (c *compiler) scope(scope *tree.Scope) int32 {
	if scope == nil {
		return program.None
	}
	return place(&c.scopes, scope, &c.tables.Scopes, func(scope *tree.Scope) program.Scope {
		labels := make(map[string]int32, len(scope.Labels))
		for _, label := range scope.Labels {
			labels[own(label.Name)] = c.label(label)
		}
		return program.Scope{Labels: labels, Outer: c.scope(scope.Outer)}
	})
}
