package lsp

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/tree"
)

func (s *server) renameable(at protocol.TextDocumentPositionParams) (cursor, error) {
	c, ok := s.cursorAt(at)
	switch {
	case !ok || c.kind == fileKind || c.kind == featureKind:
		return c, refusal("Only a node, a variable, a pool, a word of an enum, a speaker, a tag, a command, a function or a phrase can be renamed.")
	case c.kind == functionKind && c.in.library().Lookup(c.name) != nil, c.kind == tagKind && check.IsOwnTag(c.name):
		return c, refusal("`%s` is part of the language, so it cannot be renamed.", c.name)
	case c.failure != nil:
		return c, refusal("Fix %s first: it may hold this name too.", c.failure.File)
	}
	return c, nil
}

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	c, err := s.renameable(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	return new(c.in.rangeOf(c.Span)), nil
}

// Rename tries its edits before it offers them. So the front ends themselves
// judge the new name, in each syntax where it lands.
func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	if err := s.refresh(ctx); err != nil { // not every editor tells of changes on disk
		return nil, err
	}
	c, err := s.renameable(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	r := newRenaming(c)
	typed := strings.TrimLeft(strings.TrimSpace(params.NewName), "$#")
	edits, name := r.edits(typed, typed), norm.NFC.String(typed)
	if c.isAnchor() { // the new text goes in the heading, and the anchor that it gives in the jumps
		anchor, _ := r.try(edits)
		edits, name = r.edits(typed, anchor.name), anchor.name
	}
	r.recordOldName(edits, name)
	if made, faithful := r.try(edits); !faithful || made.name != name || strings.ContainsFunc(typed, unicode.IsControl) {
		return nil, refusal("The %s `%s` cannot be renamed to `%s`: that name is taken, or cannot be written everywhere that this one is.", c.kind, c.name, typed)
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for in, list := range edits {
		file := s.uriOf(c.Path(in.source.Path))
		for _, e := range list {
			changes[file] = append(changes[file], protocol.TextEdit{Range: in.rangeOf(e.Span), NewText: e.text})
		}
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

// isAnchor reports whether the cursor is on a node whose name is made from a heading.
func (c *cursor) isAnchor() bool {
	file := c.loaded.File(c.file)
	return c.kind == nodeKind && file != nil && file.Tree() != nil &&
		slices.ContainsFunc(file.Tree().Nodes, func(node *tree.Node) bool { return node.Title != "" })
}

type edit struct {
	source.Span
	text string
}

// renaming holds a workspace as it is before a rename.
type renaming struct {
	cursor
	errors int
	all    []*index
	// renamed holds the mentions of the symbol.
	renamed map[*mention]bool
}

func newRenaming(c cursor) *renaming {
	r := &renaming{cursor: c, errors: diag.Count(c.loaded.Diagnostics, diag.Error), all: c.allIndexes(), renamed: map[*mention]bool{}}
	for _, m := range c.mentionsOf(c.symbol) {
		r.renamed[m] = true
	}
	return r
}

// edits returns, in order for each file, those that give the symbol's definitions one text and its uses another.
func (r *renaming) edits(defined, used string) map[*index][]edit {
	edits := map[*index][]edit{}
	for _, in := range r.all {
		for i := range in.mentions {
			m, text := &in.mentions[i], used
			if !r.renamed[m] || !m.exact {
				continue
			}
			if m.defines {
				text = defined
			}
			isBare := m.Start == 0 || strings.IndexByte(`"'$`, in.source.Text[m.Start-1]) < 0
			if isBare && needsQuotes(in, m.kind, text) {
				text = `"` + text + `"`
			}
			edits[in] = append(edits[in], edit{m.Span, text})
		}
	}
	return edits
}

func needsQuotes(in *index, k kind, name string) bool {
	if in.tree == nil { // TOML's bare keys are ASCII
		return len(name) != len([]rune(name))
	}
	return (k == wordKind || k == speakerKind && typingOf(in.source.Path).quotesSpeakers) && !tree.IsName(name)
}

// try loads a copy of the workspace with edits. It returns the symbol that they make,
// and whether that has the old one's mentions and no others, with no new error.
func (r *renaming) try(edits map[*index][]edit) (made symbol, faithful bool) {
	trial := r.fork()
	for in, list := range edits {
		text := make([]byte, 0, len(in.source.Text)+len(list)*len(list[0].text))
		var at int32
		for _, e := range list {
			text = append(append(text, in.source.Text[at:e.Start]...), e.text...)
			at = e.End
		}
		trial.Overlay[in.source.Path] = append(text, in.source.Text[at:]...)
	}
	trial.load()
	if trial.failure != nil {
		return made, false
	}
	after := trial.allIndexes()
	if len(after) != len(r.all) {
		return made, false
	}
	for f, in := range r.all {
		if len(in.mentions) != len(after[f].mentions) {
			return made, false
		}
		for i := range in.mentions {
			if m := &in.mentions[i]; r.renamed[m] && (made.name == "" || m.defines) {
				made = trial.resolve(after[f], after[f].mentions[i].symbol)
			}
		}
	}
	for f, in := range r.all {
		for i := range in.mentions {
			if r.renamed[&in.mentions[i]] != trial.means(after[f], &after[f].mentions[i], made) {
				return made, false
			}
		}
	}
	shadowed := made.kind == functionKind && r.in.library().Lookup(made.name) != nil
	return made, made.kind == r.kind && !shadowed && diag.Count(trial.loaded.Diagnostics, diag.Error) <= r.errors
}
