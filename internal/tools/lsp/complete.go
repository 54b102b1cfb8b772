package lsp

import (
	"context"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/project"
)

var itemKinds = [...]protocol.CompletionItemKind{
	nodeKind: protocol.CompletionItemKindReference, fileKind: protocol.CompletionItemKindFile, variableKind: protocol.CompletionItemKindVariable,
	speakerKind: protocol.CompletionItemKindClass, tagKind: protocol.CompletionItemKindProperty, commandKind: protocol.CompletionItemKindEvent,
	functionKind: protocol.CompletionItemKindFunction, featureKind: protocol.CompletionItemKindField, phraseKind: protocol.CompletionItemKindReference,
	keywordKind: protocol.CompletionItemKindKeyword, localKind: protocol.CompletionItemKindVariable,
	poolKind: protocol.CompletionItemKindModule, wordKind: protocol.CompletionItemKindEnumMember,
}

// completion is a name that is being typed.
type completion struct {
	*workspace
	file  *project.File
	typed source.Span
	// target is the file that a jump names before its #, or the variable that a word is for.
	target string
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	items := protocol.CompletionItemSlice{}
	w, file := s.script(params.TextDocument)
	if file == nil {
		return items, nil
	}
	src := file.Source
	offset := offsetOf(src, params.Position)
	start := src.LineSpan(src.LineOf(offset)).Start
	offers, groups := typingOf(file.Path).at(src.Text[start:offset])
	for _, o := range offers {
		c := completion{workspace: w, file: file, typed: source.Span{Start: offset - int32(len(groups[len(groups)-1])), End: offset}}
		if len(groups) > 2 {
			c.target = groups[1]
		}
		items = c.appendItems(items, o)
	}
	return items, nil
}

func (c *completion) appendItems(items protocol.CompletionItemSlice, o offer) protocol.CompletionItemSlice {
	replaced := rangeOf(c.file.Source, c.typed)
	if mark := strings.TrimSpace(o.after); mark != "" && strings.HasPrefix(c.file.Source.Text[c.typed.End:], mark[:1]) {
		o.after = ""
	}
	for _, name := range c.names(o) {
		written := name
		switch {
		case o.kind == fileKind && typingOf(c.file.Path).escapesPaths:
			written = strings.ReplaceAll(url.PathEscape(name), "%2F", "/")
		case needsQuotes(c.indexOf(c.file), o.kind, name) && !strings.HasSuffix(c.file.Source.Text[:c.typed.Start], `"`):
			written = `"` + name + `"`
		}
		item := protocol.CompletionItem{Label: name, Kind: itemKinds[o.kind], TextEdit: &protocol.TextEdit{Range: replaced, NewText: o.before + written + o.after}}
		if about := describe(c.loaded.Schema, c.indexOf(c.file).library(), symbol{kind: o.kind, name: name}); about != "" {
			item.Detail = protocol.NewOptional(about)
		}
		items = append(items, item)
	}
	return items
}

// names returns those of a kind: the schema's if it lists any, else those that the scripts use.
func (c *completion) names(o offer) (names []string) {
	declared := c.loaded.Schema
	switch o.kind {
	case keywordKind:
		return o.keywords
	case nodeKind:
		names = c.nodes()
	case fileKind:
		names = c.otherScripts()
	case variableKind:
		names = slices.AppendSeq(c.used(variableKind), maps.Keys(declared.Variables))
		names = slices.AppendSeq(names, maps.Keys(declared.Formulas))
	case localKind:
		names = c.locals()
	case wordKind:
		return declared.Enums[c.target]
	case speakerKind:
		names = declaredOrUsed(c, speakerKind, declared.Speakers)
	case commandKind:
		names = declaredOrUsed(c, commandKind, declared.Commands)
	case featureKind:
		names = declaredOrUsed(c, featureKind, declared.Features)
	case phraseKind, poolKind:
		names = c.used(o.kind)
	case functionKind:
		names = declaredOrUsed(c, functionKind, declared.Functions)
		for _, b := range c.indexOf(c.file).library().All() {
			if b.Usage != "" && tree.IsName(b.Name) {
				names = append(names, b.Name)
			}
		}
	case tagKind:
		speaker := c.speaker()
		names = slices.DeleteFunc(declaredOrUsed(c, tagKind, declared.Tags), func(name string) bool {
			return declared.Tags[name].Scoped && !slices.Contains(declared.Tags[name].Scope, speaker)
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func declaredOrUsed[Entry any](c *completion, k kind, declared map[string]Entry) []string {
	if len(declared) > 0 {
		return slices.Collect(maps.Keys(declared))
	}
	return c.used(k)
}

// used returns the names of a kind in all the scripts, but for the one being typed.
func (c *completion) used(k kind) []string {
	mustDefine := k == phraseKind || k == poolKind || k == variableKind && !typingOf(c.file.Path).readsGame
	names := map[string]bool{}
	for _, file := range c.loaded.Files {
		for _, m := range c.indexOf(file).mentions {
			if m.kind == k && (m.defines || !mustDefine) && (file != c.file || m.Start != c.typed.Start) {
				names[m.name] = true
			}
		}
	}
	return slices.Collect(maps.Keys(names))
}

// speaker returns who speaks on the line being typed, or "".
func (c *completion) speaker() (name string) {
	src := c.file.Source
	line := src.LineSpan(src.LineOf(c.typed.Start))
	for _, m := range c.indexOf(c.file).mentions {
		if m.kind == speakerKind && line.Start <= m.Start && m.Start < line.End {
			name = m.name
		}
	}
	return name
}

func (c *completion) nodes() (names []string) {
	file := c.loaded.Resolve(c.file.Path, c.target)
	if decoded, err := url.PathUnescape(c.target); file == nil && err == nil {
		file = c.loaded.Resolve(c.file.Path, decoded)
	}
	if file == nil {
		return nil
	}
	sharesNodes := func(f *project.File) bool { return c.indexOf(f).tree != nil && c.indexOf(f).tree.SharesNodes }
	for _, other := range c.loaded.Files {
		if other != file && (!sharesNodes(file) || !sharesNodes(other)) {
			continue
		}
		for _, m := range c.indexOf(other).mentions {
			if m.kind != nodeKind || !m.defines || m.label != 0 && other != c.file {
				continue
			}
			if sharesNodes(other) { // a group's nodes are named Title.subtitle
				m.name, _, _ = strings.Cut(m.name, ".")
			}
			names = append(names, m.name)
		}
	}
	return names
}

func (c *completion) otherScripts() (names []string) {
	for _, file := range c.loaded.Files {
		if file != c.file && syntax.IsScript(file.Path) {
			names = append(names, project.Relative(c.Path(path.Dir(c.file.Path)), c.Path(file.Path)))
		}
	}
	return names
}
