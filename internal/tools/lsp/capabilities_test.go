package lsp_test

import (
	"testing"

	"go.lsp.dev/protocol"
)

func TestAClientIsSentOnlyWhatItSaysItCanTake(t *testing.T) {
	e := connect(t, files{"a.rep": ":= a\nHello.\n---\n"})
	result, err := e.server.Initialize(t.Context(), &protocol.InitializeParams{})
	must(t, err)
	if result.Capabilities.CodeActionProvider != protocol.Boolean(false) {
		t.Errorf("code actions are offered: %v", result.Capabilities.CodeActionProvider)
	}
	outline, err := e.server.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: e.at("a.rep", "").TextDocument})
	must(t, err)
	if flat, _ := outline.(protocol.SymbolInformationSlice); len(flat) != 1 || flat[0].Location.URI != e.id("a.rep").URI {
		t.Errorf("the outline is %#v", outline)
	}
	if _, err := e.server.Initialize(t.Context(), &protocol.InitializeParams{}); err == nil {
		t.Error("a second initialize was accepted")
	}
}
