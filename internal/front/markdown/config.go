package markdown

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Config is a dialogue.toml. It never changes, so scripts may share it.
type Config struct {
	cast cast
	kept map[construct]bool
}

// ParseConfig reads a dialogue.toml. With diagnostics, which are all errors, it holds what survived.
func ParseConfig(path string, data []byte) (*Config, []diag.Diagnostic) {
	c := &Config{cast: newCast(), kept: map[construct]bool{}}
	unmodeled := map[string]func(tomldoc.Item){}
	for kind := range keptByDefault {
		unmodeled[string(kind)] = func(item tomldoc.Item) { c.kept[kind] = either(item, "keep", "ignore") == "keep" }
	}
	doc := tomldoc.Read(path, data, "config-invalid")
	doc.Root().Fields(map[string]func(tomldoc.Item){
		"mode": func(item tomldoc.Item) { either(item, "best-effort", "stage-boundary") },
		"speakers": func(list tomldoc.Item) {
			for _, item := range list.List() {
				c.readSpeaker(item)
			}
		},
		"markdown": func(item tomldoc.Item) {
			item.Fields(map[string]func(tomldoc.Item){"unmodeled": func(item tomldoc.Item) { item.Fields(unmodeled) }})
		},
	})
	return c, doc.Refusals()
}

func either(item tomldoc.Item, one, other string) string {
	text, isText := item.Text()
	if isText && text != one && text != other {
		item.Refusef("unknown value `%s`: write \"%s\" or \"%s\"%s", text, one, other, diag.DidYouMean(text, []string{one, other}))
	}
	return text
}

// readNamed reads a table that needs a name, and returns the name or "".
func readNamed(table tomldoc.Item, what string, fields map[string]func(tomldoc.Item)) (name string) {
	missing := table.IsTable()
	fields["name"] = func(item tomldoc.Item) {
		text, isText := item.Text()
		name, missing = norm.NFC.String(text), isText && strings.TrimSpace(text) == ""
	}
	table.Fields(fields)
	if missing {
		table.Refusef("this %s needs a `name` that is not empty", what)
	}
	return name
}

func (c *Config) readSpeaker(table tomldoc.Item) {
	var id string
	var tags []tomldoc.Item
	var asDefault *tomldoc.Item
	name := readNamed(table, "speaker", map[string]func(tomldoc.Item){
		"id": func(item tomldoc.Item) {
			text, isText := item.Text()
			id = norm.NFC.String(text)
			if isText && !tree.IsName(id) {
				item.Refusef("no script can write the id `%s`: an id is a letter or `_`, then letters, digits and `_`, with no `@`", id)
			}
		},
		"default": func(item tomldoc.Item) {
			if item.Bool() {
				asDefault = &item
			}
		},
		"tags": func(item tomldoc.Item) { tags = item.List() },
	})
	if name == "" {
		return
	}
	who, _, problem := c.cast.declare(name, id)
	if problem != "" {
		table.Refusef("%s", problem)
	}
	for _, item := range tags {
		if !who.addTag(tree.Tag{Tag: readTag(item)}) {
			item.Refusef("a speaker can have %d tags; remove some", maxSpeakerTags)
		}
	}
	switch first := c.cast.configured; {
	case asDefault == nil:
	case first != nil && first != who:
		asDefault.Refusef("`%s` is already the default speaker; keep `default` on one of them", first.name)
	default:
		c.cast.configured = who
	}
}

func readTag(item tomldoc.Item) (tag value.Tag) {
	switch text, isText := item.Scalar().AsString(); {
	case isText:
		tag.Name, tag.Value, _ = strings.Cut(norm.NFC.String(text), "=")
		if tag.Name == "" {
			item.Refusef("this tag has no name; write \"name\" or \"name=value\"")
		}
	case item.IsTable():
		name := readNamed(item, "tag", map[string]func(tomldoc.Item){"value": func(item tomldoc.Item) { tag.Value, _ = item.Text() }})
		tag.Name = name
	default:
		item.Expected("a string, or a table with `name` and `value`")
	}
	return tag
}

func (c *Config) keeps(kind construct) bool {
	if kept, named := c.kept[kind]; named {
		return kept
	}
	return keptByDefault[kind]
}

// speakers returns a copy of the configured speakers, for one script to add to.
func (c *Config) speakers() cast {
	own := newCast()
	for name, shared := range c.cast.byName {
		who := &speaker{name: name, id: shared.id, tags: slices.Clone(shared.tags)}
		own.byName[name] = who
		if who.id != "" {
			own.byID[who.id] = who
		}
		if shared == c.cast.configured {
			own.configured = who
		}
	}
	return own
}
