package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (s *server) locate(w *workspace, in *index, span source.Span) protocol.Location {
	return protocol.Location{URI: s.uriOf(w.Path(in.source.Path)), Range: in.rangeOf(span)}
}

// Definition gives a variable's declaration if it has one, and else its assignments.
func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	c, ok := s.cursorAt(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	if file := c.loaded.File(c.file); c.kind == fileKind && file != nil {
		return protocol.LocationSlice{s.locate(c.workspace, c.indexOf(file), source.Span{})}, nil
	}
	var found protocol.LocationSlice
	for in, m := range c.mentionsOf(c.symbol) {
		if m.declares || m.defines && in.tree == nil {
			return protocol.LocationSlice{s.locate(c.workspace, in, m.Span)}, nil
		} else if m.defines {
			found = append(found, s.locate(c.workspace, in, m.Span))
		}
	}
	return found, nil
}

func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) (found []protocol.Location, _ error) {
	if err := s.refresh(ctx); err != nil { // not every editor tells of changes on disk
		return nil, err
	}
	if c, ok := s.cursorAt(params.TextDocumentPositionParams); ok {
		for in, m := range c.mentionsOf(c.symbol) {
			if assigns := m.kind == variableKind && in.tree != nil; !m.defines || assigns || params.Context.IncludeDeclaration {
				found = append(found, s.locate(c.workspace, in, m.Span))
			}
		}
	}
	return found, nil
}

// Hover answers in plain text, so that a script's words are never read as Markdown.
func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	c, ok := s.cursorAt(params.TextDocumentPositionParams)
	if !ok {
		return s.explainKeyword(params.TextDocumentPositionParams), nil
	}
	const shownStorylets = 10
	uses, files, opening := 0, map[*index]bool{}, ""
	storylets := 0
	for in, m := range c.mentionsOf(c.symbol) {
		switch {
		case in.tree == nil:
		case m.defines && m.kind == poolKind:
			storylets++
			if storylets <= shownStorylets {
				opening += fmt.Sprintf("\n%s:%d: %s", in.source.Path, in.source.LineOf(m.Start), excerpt(in, m))
			}
		case m.defines && m.kind != variableKind, m.declares:
			opening = "\n\n" + in.source.Path + "\n" + excerpt(in, m)
		default:
			uses++
			files[in] = true
		}
	}
	text := fmt.Sprintf("%s %s", c.kind, c.name)
	if about := describe(c.loaded.Schema, c.in.library(), c.symbol); about != "" {
		text += "\n" + about
	}
	if c.kind == poolKind {
		text += fmt.Sprintf("\nHolds %d storylet(s).", storylets)
	}
	text += fmt.Sprintf("\nUsed %d time(s) in %d file(s).%s", uses, len(files), opening)
	return plainHover(text, c.in.rangeOf(c.Span)), nil
}

func plainHover(text string, over protocol.Range) *protocol.Hover {
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}, Range: &over}
}

// excerpt returns the first lines of a node, or the line that defines anything else.
func excerpt(in *index, header *mention) string {
	const shownLines = 8
	first := in.source.LineOf(header.Start)
	last := min(first+shownLines-1, in.source.Lines())
	if header.kind != nodeKind {
		last = first
	}
	for _, node := range in.tree.Nodes {
		if node.Name != "" && node.Start > header.End {
			last = min(last, in.source.LineOf(node.Start)-1)
			break
		}
	}
	text := in.source.Text[in.source.LineSpan(first).Start:in.source.LineSpan(max(first, last)).End]
	return strings.TrimSpace(strings.ReplaceAll(text, "\r", ""))
}

// describe returns what the schema, or the table of builtins, says of a symbol.
func describe(declared *schema.Schema, library builtin.Library, s symbol) string {
	arities := declared.Commands
	switch s.kind {
	case variableKind:
		return describeVariable(declared, s.name)
	case localKind:
		return "Belongs to one entry into its node. No other node, nor the game, sees it."
	case wordKind:
		return describeEnum(declared, s.enum)
	case keywordKind:
		return keywordDocs[s.name]
	case tagKind:
		if tag := declared.Tags[s.name]; tag.Scoped {
			return "Only on the lines of: " + strings.Join(tag.Scope, ", ")
		}
	case functionKind:
		arities = declared.Functions
		if _, replaced := arities[s.name]; !replaced && library.Lookup(s.name) != nil {
			return library.Lookup(s.name).Usage + ": " + library.Lookup(s.name).Doc
		}
		fallthrough
	case commandKind:
		if arity, ok := arities[s.name]; ok {
			return fmt.Sprintf("Takes %s argument(s).", arity)
		}
	}
	return ""
}

func describeVariable(declared *schema.Schema, name string) (about string) {
	switch v, isDeclared := declared.Variables[name]; {
	case declared.Formulas[name] != nil:
		src := declared.Computed.Source
		line := src.LineSpan(src.LineOf(declared.Formulas[name].Value.Where().Start))
		about = "Computed at each read, and read-only: " + strings.TrimSpace(src.Slice(line))
	case isDeclared && v.Shared:
		about = fmt.Sprintf("Shared by the whole story; starts as the %s %s.", v.Default.Kind(), v.Default)
	case isDeclared:
		about = fmt.Sprintf("Each runner has its own; starts as the %s %s.", v.Default.Kind(), v.Default)
	}
	return strings.TrimSpace(about + " " + describeEnum(declared, name))
}

func describeEnum(declared *schema.Schema, variable string) string {
	if words := declared.Enums[variable]; words != nil {
		return fmt.Sprintf("$%s holds one of: %s.", variable, strings.Join(words, ", "))
	}
	return ""
}

// isHeading reports whether a mention belongs in a file's outline.
func (m *mention) isHeading() bool { return m.defines && (m.kind == nodeKind || m.kind == phraseKind) }

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	w, file := s.script(params.TextDocument)
	if file == nil || file.Tree() == nil {
		return nil, nil
	}
	src, outline, nodes := file.Source, protocol.DocumentSymbolSlice{}, file.Tree().Nodes
	for _, m := range w.indexOf(file).mentions {
		if !m.isHeading() {
			continue
		}
		whole := m.Span
		for len(nodes) > 0 && (nodes[0].Name == "" || nodes[0].NameSpan.Start < m.Start) {
			nodes = nodes[1:]
		}
		if len(nodes) > 0 && nodes[0].NameSpan == m.Span {
			whole.Start, whole.End = min(nodes[0].Start, m.Start), max(nodeEnd(src, nodes), m.End)
		}
		entry := protocol.DocumentSymbol{Name: src.Slice(m.Span), Kind: protocol.SymbolKindFunction, Range: rangeOf(src, whole), SelectionRange: rangeOf(src, m.Span)}
		if last := len(outline) - 1; m.label != 0 && last >= 0 {
			outline[last].Children = append(outline[last].Children, entry)
		} else {
			outline = append(outline, entry)
		}
	}
	if !s.canNest {
		return flattened(outline, params.TextDocument.URI, nil), nil
	}
	return outline, nil
}

func flattened(outline []protocol.DocumentSymbol, file uri.URI, container *string) (list protocol.SymbolInformationSlice) {
	for _, entry := range outline {
		list = append(list, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: entry.Name, Kind: entry.Kind, ContainerName: container},
			Location:              protocol.Location{URI: file, Range: entry.Range},
		})
		list = append(list, flattened(entry.Children, file, &entry.Name)...)
	}
	return list
}

// nodeEnd returns where the first of some nodes ends.
func nodeEnd(src *source.File, nodes []*tree.Node) int32 {
	switch {
	case nodes[0].Closed:
		return nodes[0].End
	case len(nodes) > 1:
		return src.LineSpan(src.LineOf(nodes[1].Start)).Start - 1
	}
	return int32(len(src.Text))
}

func (s *server) Symbols(_ context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	found, query := protocol.SymbolInformationSlice{}, strings.ToLower(params.Query)
	for _, w := range s.workspaces {
		if w.loaded == nil {
			continue
		}
		for _, file := range w.loaded.Files {
			in := w.indexOf(file)
			for i := range in.mentions {
				if m := &in.mentions[i]; m.isHeading() && strings.Contains(strings.ToLower(in.source.Slice(m.Span)), query) {
					found = append(found, protocol.SymbolInformation{
						BaseSymbolInformation: protocol.BaseSymbolInformation{Name: in.source.Slice(m.Span), Kind: protocol.SymbolKindFunction, ContainerName: &file.Path},
						Location:              s.locate(w, in, m.Span),
					})
				}
			}
		}
	}
	return found, nil
}
