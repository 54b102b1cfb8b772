package check

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// IsOwnTag reports whether a tag means something to the runner, and so needs no entry in a schema.
func IsOwnTag(name string) bool { return name == "id" || name == "hide" || name == "no_wait" }

// maxSpelled bounds the unknown names of one file that are given a suggestion.
// With more, the schema is out of date, and they are no typos.
const maxSpelled = 30

// unknown warns of a name that the schema lacks.
func (c *checker) unknown(what string, used mention, known iter.Seq[string], otherRemedy string) {
	d := c.report.Warnf(used.Span, diag.Code("unknown-"+what), "%s has no %s `%s`: add it there%s", schema.FileName, what, used.name, otherRemedy)
	if d.Code == "" { // the report is full
		return
	}
	mistake := [2]string{what, used.name}
	if _, seen := c.meant[mistake]; !seen && len(c.meant) < maxSpelled {
		c.meant[mistake] = c.closest(used.name, known)
	}
	suggest(d, c.source, used.Span, used, c.meant[mistake])
}

// speech checks that of a line or, if line is nil, of a choice.
func (c *checker) speech(at source.Span, speech *tree.Speech, line *tree.Line) {
	speakers := c.schema.Speakers
	if name := speech.Speaker; len(speakers) > 0 && name != "" && speech.ComputedSpeaker == nil && !speakers[name] && !speakers[norm.NFC.String(name)] {
		if speech.SpeakerSpan.End > speech.SpeakerSpan.Start {
			at = speech.SpeakerSpan
		}
		c.unknown("speaker", mention{at, name}, maps.Keys(speakers), ", or write `\\:` if this is narration")
	}
	pin := speech.Pinned()
	if pin.ID != "" && !pin.Borrowed {
		c.ids = append(c.ids, mention{pin.Span, pin.ID})
	}
	for _, tag := range speech.Tags {
		if len(c.schema.Tags) > 0 && tag.Span != pin.Span {
			c.tag(tag, line)
		}
	}
}

func (c *checker) tag(tag tree.Tag, line *tree.Line) {
	switch declared, known := c.schema.Tags[tag.Name]; {
	case !known && !IsOwnTag(tag.Name):
		c.unknown("tag", mention{tag.Span, tag.Name}, maps.Keys(c.schema.Tags), "")
	case !declared.Scoped:
	case line != nil && (line.ComputedSpeaker != nil || line.Continues): // only a run can tell who speaks
	case line != nil && slices.Contains(declared.Scope, norm.NFC.String(line.Speaker)):
	default:
		allowed := "nobody's lines"
		if len(declared.Scope) > 0 {
			allowed = "the lines of " + strings.Join(declared.Scope, ", ")
		}
		c.report.Warnf(tag.Span, "tag-out-of-scope", "`#%s` is only for %s; remove it, or widen its `scope` in %s", tag.Name, allowed, schema.FileName)
	}
}

func (c *checker) call(call *tree.Call) {
	switch {
	case call.Builtin == nil && !schema.CanList(call.Name):
	case call.Builtin == nil:
		c.callee("function", c.schema.Functions, mention{call.NameSpan, call.Name}, len(call.Args), call.Library.All())
	case call.Visited != nil && !c.inFormula:
		c.depart(departure{call.Visited.NodeSpan, *call.Visited, onlyAsked})
	case call.Name == "storylets" && len(call.Args) == 1:
		if pool, ok := word(call.Args[0]); ok {
			c.counts = append(c.counts, pool)
		}
	case call.Name == "phrase":
		c.render(call)
	}
}

// uncounted stands for a number of arguments that only play will tell.
const uncounted = -1

func (c *checker) command(command *tree.Command) {
	count := len(command.Args)
	if command.Form == value.AsText {
		count = uncounted
	}
	if command.Name != "" {
		c.callee("command", c.schema.Commands, mention{command.NameSpan, command.Name}, count, nil)
	}
}

func (c *checker) callee(what string, declared map[string]schema.Arity, used mention, count int, builtins []builtin.Builtin) {
	switch arity, known := declared[used.name]; {
	case len(declared) == 0:
	case !known:
		names := slices.Collect(maps.Keys(declared))
		for _, b := range builtins {
			names = append(names, b.Name)
		}
		c.unknown(what, used, slices.Values(names), "")
	case count != uncounted && !arity.Allows(count):
		c.report.Warnf(used.Span, "wrong-arity", "the %s `%s` takes %s argument(s), and is given %d", what, used.name, arity, count)
	}
}

func (c *checker) binary(e *tree.Binary) {
	switch e.Op {
	case value.Has:
		if feature, ok := word(e.Right); ok {
			c.feature(e.Left, feature)
		}
	case value.Equal, value.NotEqual:
		c.compare(e.Left, e.Right)
		c.compare(e.Right, e.Left)
	}
}

func (c *checker) field(e *tree.Field) {
	if !e.DictOnly {
		c.feature(e.Of, mention{e.Key.Span, e.Key.Name})
	}
	if variable, holder := c.declared(e.Of); variable != nil {
		c.key(variable, holder, e.Key)
	}
}

func (c *checker) index(e *tree.Index) {
	if key, ok := word(e.At); ok {
		if variable, holder := c.declared(e.Of); variable != nil {
			c.key(variable, holder, tree.Key{Span: key.Span, Name: key.name})
		}
	}
}

// feature checks a name asked of a holder that is known to be a subject, and so no dict.
func (c *checker) feature(holder tree.Expr, used mention) {
	if len(c.schema.Features) == 0 || c.schema.Features[used.name] {
		return
	}
	_, isWord := word(holder)
	if _, held := c.declared(holder); isWord || held.Kind() == value.KindString {
		c.unknown("feature", used, maps.Keys(c.schema.Features), "")
	}
}

// word is [tree.Word], with the word's place.
func word(e tree.Expr) (mention, bool) {
	text, ok := tree.Word(e)
	if !ok {
		return mention{}, false
	}
	return mention{e.Where(), text}, true
}
