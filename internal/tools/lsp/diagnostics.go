package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/tools/format"
)

// report is what the editor is told about one file.
type report struct {
	from        *workspace
	version     protocol.Optional[int32]
	diagnostics []diag.Diagnostic
}

// publish sends the reports that differ from those last sent. They cover open
// scripts and the rest of their projects, where an edit may break a jump.
func (s *server) publish(ctx context.Context, homeOf func(string) home) error {
	reports := map[string]report{}
	for path, doc := range s.documents {
		if doc.workspace != nil {
			reports[path] = report{from: doc.workspace, version: protocol.NewOptional(doc.version)}
		}
	}
	for at, w := range s.workspaces {
		for rest := w.diagnostics(); len(rest) > 0; {
			own := 1
			for own < len(rest) && rest[own].File == rest[0].File {
				own++
			}
			path := w.Path(rest[0].File)
			if found, open := reports[path]; (open || w.IsProject()) && homeOf(path) == at {
				found.from, found.diagnostics = w, rest[:own]
				if !open {
					found.diagnostics = withFewEchoes(found.diagnostics)
				}
				reports[path] = found
			}
			rest = rest[own:]
		}
	}
	var failures []error
	for _, open := range []bool{true, false} { // what the writer looks at goes first
		for path, next := range reports {
			last := s.published[path]
			if open == (s.documents[path] != nil) && (last.version != next.version || !slices.EqualFunc(last.diagnostics, next.diagnostics, same)) {
				failures = append(failures, s.send(ctx, path, next))
			}
		}
	}
	for path := range s.published {
		if _, kept := reports[path]; !kept {
			failures = append(failures, s.send(ctx, path, report{}))
		}
	}
	s.published = reports
	return errors.Join(failures...)
}

// mostEchoes bounds the diagnostics of a closed file that all point to the same
// error elsewhere. One slip breaks every jump that leads to it, and an editor is slow to take in thousands.
const mostEchoes = 5

func withFewEchoes(list []diag.Diagnostic) (kept []diag.Diagnostic) {
	if len(list) <= mostEchoes {
		return list
	}
	echoes := map[diag.Note]int{}
	for _, d := range list {
		if len(d.Related) > 0 {
			echoes[d.Related[0]]++
			if echoes[d.Related[0]] > mostEchoes {
				continue
			}
		}
		kept = append(kept, d)
	}
	return kept
}

func same(a, b diag.Diagnostic) bool {
	return a.Place == b.Place && a.Message == b.Message && slices.Equal(a.Related, b.Related)
}

// diagnostics keeps those of one file together.
func (w *workspace) diagnostics() (all []diag.Diagnostic) {
	if w.loaded != nil {
		all = w.loaded.Diagnostics
	}
	if w.failure != nil {
		all = slices.Concat(all, w.failure.Diagnostics)
	}
	return all
}

func (s *server) send(ctx context.Context, path string, r report) error {
	params := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Version: r.version, Diagnostics: []protocol.Diagnostic{}}
	for _, d := range r.diagnostics {
		params.Diagnostics = append(params.Diagnostics, s.convert(r.from, d))
	}
	return s.client.PublishDiagnostics(ctx, params)
}

var severities = map[diag.Severity]protocol.DiagnosticSeverity{
	diag.Error: protocol.DiagnosticSeverityError, diag.Warning: protocol.DiagnosticSeverityWarning, diag.Info: protocol.DiagnosticSeverityInformation,
}

func (s *server) convert(w *workspace, d diag.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: rangeOfPlace(d.Place), Severity: severities[d.Severity], Code: protocol.String(d.Code),
		Source: protocol.NewOptional("replique"), Message: protocol.String(d.Message),
	}
	for _, note := range d.Related {
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: s.uriOf(w.Path(note.File)), Range: rangeOfPlace(note.Place)}, Message: note.Message,
		})
	}
	return converted
}

// CodeAction offers the fixes on the lines of a range, wherever on them the cursor is.
func (s *server) CodeAction(_ context.Context, params *protocol.CodeActionParams) (actions []protocol.CommandOrCodeAction, _ error) {
	w, file := s.script(params.TextDocument)
	if only := params.Context.Only; file == nil || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return nil, nil
	}
	offer := func(title string, d diag.Diagnostic, edits ...protocol.TextEdit) {
		actions = append(actions, &protocol.CodeAction{
			Title: title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(true), Diagnostics: []protocol.Diagnostic{s.convert(w, d)},
			Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{params.TextDocument.URI: edits}},
		})
	}
	triedFormatting := false
	for _, d := range file.Diagnostics {
		switch line := uint32(d.Line - 1); {
		case d.File != file.Path || line < params.Range.Start.Line || line > params.Range.End.Line:
		case d.Replacement != "":
			offer("Change to `"+d.Replacement+"`", d, protocol.TextEdit{Range: rangeOfPlace(d.Place), NewText: d.Replacement})
		case (d.Code == "tab-indentation" || d.Code == "irregular-indentation") && !triedFormatting:
			triedFormatting = true
			if edits, _ := s.formatted(params.TextDocument); len(edits) > 0 {
				offer("Format the file", d, edits...)
			}
		}
	}
	return actions, nil
}

// Formatting leaves a script with errors as it is, and says nothing: they are
// on view already, and many editors format at every save.
func (s *server) Formatting(ctx context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	edits, refused := s.formatted(params.TextDocument)
	if len(refused) > 0 && refused[0].Code == format.CodeAmbiguous {
		return nil, s.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: refused[0].String()})
	}
	return edits, nil
}

func (s *server) formatted(id protocol.TextDocumentIdentifier) ([]protocol.TextEdit, []diag.Diagnostic) {
	_, file := s.script(id)
	if file == nil || !format.Handles(file.Path) {
		return nil, nil
	}
	before := source.New(file.Path, string(s.documents[id.URI.FsPath()].text))
	after, refused := format.File(file.Path, []byte(before.Text))
	if len(refused) > 0 || string(after) == before.Text {
		return nil, refused
	}
	return []protocol.TextEdit{{Range: rangeOf(before, source.SpanOf(0, len(before.Text))), NewText: string(after)}}, nil
}
