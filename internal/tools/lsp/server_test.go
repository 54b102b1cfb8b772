package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func TestLifecycle(t *testing.T) {
	e := connect(t, story)
	if _, err := e.server.Symbols(t.Context(), &protocol.WorkspaceSymbolParams{}); err == nil {
		t.Error("a request before initialize was answered")
	}
	e.edit("main.rep", "too early")
	must(t, e.server.Exit(t.Context()))
	if err := <-e.served; err == nil {
		t.Error("exit without shutdown is no failure")
	}

	e = start(t, story, ".")
	must(t, e.server.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: "untitled:1", Text: "x"}}))
	e.edit("notes.txt", "not a script")
	e.expectDiagnostics()
	must(t, e.server.Shutdown(t.Context()))
	if _, err := e.server.Symbols(t.Context(), &protocol.WorkspaceSymbolParams{}); err == nil {
		t.Error("a request after shutdown was answered")
	}
	must(t, e.server.Exit(t.Context()))
	must(t, <-e.served)
}

func TestDiagnosticsFollowEdits(t *testing.T) {
	e := start(t, story, ".")
	e.edit("town/shop.rep", story["town/shop.rep"])
	e.expectDiagnostics()
	e.edit("town/shop.rep", ":= haggle\r\n雪: 🌙e\u0301 [$glod]\r\n---\r\n")
	e.expectDiagnostics("town/shop.rep:2:$glod never-assigned")
	e.edit("quay.dialogue.md", "# Other\n\nHi.\n")
	e.expectDiagnostics("main.rep:8:=> quay.dialogue.md#the-quay jump-unknown-node", "town/shop.rep:2:$glod never-assigned")
	for _, name := range []string{"quay.dialogue.md", "town/shop.rep"} {
		must(t, e.server.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.id(name)}))
	}
	e.expectDiagnostics()
	e.edit("new/unsaved.rumor", "sya \"hi\"\n")
	e.expectDiagnostics("new/unsaved.rumor:1:sya rumor-unknown-command")
}

func TestSchemaIsRereadAndReportedOnce(t *testing.T) {
	const script = ":= a\nIda: Hi.\n=> b\n---\n"
	e := start(t, files{"talk/a.rep": script}, ".")
	e.edit("talk/a.rep", script)
	e.expectDiagnostics("talk/a.rep:3:=> b jump-unknown-node")
	save := func(text string) {
		e.texts["replique.toml"] = text
		write(t, filepath.Join(e.dir, "replique.toml"), text)
		must(t, e.server.DidChangeWatchedFiles(t.Context(), &protocol.DidChangeWatchedFilesParams{}))
	}
	save(`speakers = ["Bram"]`)
	e.expectDiagnostics("talk/a.rep:2:Ida unknown-speaker", "talk/a.rep:3:=> b jump-unknown-node")
	save(`speekers = []`)
	e.edit("talk/a.rep", script+"\n")
	e.expectDiagnostics("replique.toml:1:speekers invalid-schema", "talk/a.rep:3:=> b jump-unknown-node")
	if len(e.messages) != 1 || !strings.Contains(e.messages[0], "speekers") {
		t.Errorf("messages are %q", e.messages)
	}
	must(t, os.Remove(filepath.Join(e.dir, "replique.toml")))
	e.edit("talk/a.rep", script)
	e.expectDiagnostics("talk/a.rep:3:=> b jump-unknown-node")
}

func TestNoProjectStartsAboveTheEditorsFolder(t *testing.T) {
	texts := files{"replique.toml": `speakers = ["Bram"]`, "talk/a.rep": ":= a\nIda: Hi.\n---\n", "talk/broken.rep": "Hi"}
	e := start(t, texts, "talk")
	e.at("talk/a.rep", "")
	e.expectDiagnostics()
	must(t, e.server.DidChangeWorkspaceFolders(t.Context(), &protocol.DidChangeWorkspaceFoldersParams{
		Event: protocol.WorkspaceFoldersChangeEvent{Added: []protocol.WorkspaceFolder{{URI: e.id(".").URI}}},
	}))
	e.expectDiagnostics("talk/a.rep:2:Ida unknown-speaker", "talk/broken.rep:1:Hi content-outside-node")
}

func TestQuickFixes(t *testing.T) {
	e := start(t, story, ".")
	for wrong, right := range map[string]string{
		"🌙 [$glod]":                "🌙 [$gold]",
		"Idda: Hi.":                "Ida: Hi.",
		"=> town/shop.rep#hagle":   "=> town/shop.rep#haggle",
		"=> town/Shop.rep#haggle":  "=> town/shop.rep#haggle",
		"[if true]\n\tIda: Hello.": "[if true]\n    Ida: Hello.",
	} {
		e.edit("a.rep", ":= a\n"+wrong+"\n---\n")
		cursor := e.at("a.rep", "‸\n---").Position
		actions, err := e.server.CodeAction(t.Context(), &protocol.CodeActionParams{TextDocument: e.id("a.rep"), Range: protocol.Range{Start: cursor, End: cursor}})
		if err != nil || len(actions) != 1 {
			t.Fatalf("%q: %d actions, %v", wrong, len(actions), err)
		}
		if got := applied(e.texts["a.rep"], actions[0].(*protocol.CodeAction).Edit.Changes[e.id("a.rep").URI]); got != ":= a\n"+right+"\n---\n" {
			t.Errorf("%q became %q", wrong, got)
		}
	}
}

func TestFormatting(t *testing.T) {
	e := start(t, story, ".")
	for _, c := range []struct{ name, text, want string }{
		{"a.rep", ":=  a\r\nIda:🌙\r\n--- //🌙", ":= a\r\nIda: 🌙\r\n--- //🌙\r\n"},
		{"a.rep", ":=  a\n[1 +]\n---", ":=  a\n[1 +]\n---"},
		{"a.rumor", "say  \"a\"", "say  \"a\""},
	} {
		e.edit(c.name, c.text)
		edits, err := e.server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: e.id(c.name)})
		if got := applied(c.text, edits); err != nil || got != c.want {
			t.Errorf("%q became %q, %v", c.text, got, err)
		}
	}
}

// BenchmarkLargeProject times a keystroke, up to its answer, in 100 files of 1,000 lines.
func BenchmarkLargeProject(b *testing.B) {
	const node = ":= n%d\nIda: The ferry leaves at dusk, and it does not wait for anyone. #id:%[2]d_%[1]d\n[if $gold > 3]\n    Bram: That makes [$gold] coins for the two of you.\n" +
		"-> Pay the fare\n    [let $gold -= 1]\n-> Walk along the river\n    >> play(bell)\n=> f%[3]d.rep#n%[1]d\n---\n"
	texts := files{"replique.toml": "speakers = [\"Ida\", \"Bram\"]\n[variables]\ngold = 3\n"}
	for f := range 100 {
		var text strings.Builder
		for n := range 100 {
			fmt.Fprintf(&text, node, n, f, (f+1)%100)
		}
		texts[fmt.Sprintf("f%d.rep", f)] = text.String()
	}
	e := start(b, texts, ".")
	at := e.at("f0.rep", "[$go‸ld]")
	for _, c := range []struct {
		name, typed string
		then        func() error
	}{
		{"edit", "// %d", func() error { e.settle(); return nil }},
		{"edit that breaks every file", "%d", func() error { e.settle(); return nil }},
		{"edit and completion", "// %d", func() error {
			_, err := e.server.Completion(b.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
			return err
		}},
		{"edit and hover", "// %d", func() error {
			_, err := e.server.Hover(b.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
			return err
		}},
		{"edit and rename", "// %d", func() error {
			_, err := e.server.Rename(b.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "coins"})
			return err
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				text := texts["f0.rep"]
				if i%2 == 0 {
					text += fmt.Sprintf(c.typed, i)
				}
				e.edit("f0.rep", text)
				must(b, c.then())
			}
		})
	}
}

func TestOneCauseIsToldAFewTimesInAClosedFile(t *testing.T) {
	caller := ":= b\n" + strings.Repeat("<=> a.rep\n", 8) + "---\n"
	e := start(t, files{"replique.toml": "", "a.rep": "", "b.rep": caller}, ".")
	for _, step := range []struct {
		open, text string
		told       int
	}{{"a.rep", ":= a\nHi.\n---\nstray", 5}, {"b.rep", caller, 8}} {
		e.edit(step.open, step.text)
		e.settle()
		e.mutex.Lock()
		if told := len(e.published["b.rep"]); told != step.told {
			t.Errorf("with %s open, b.rep has %d diagnostics, want %d", step.open, told, step.told)
		}
		e.mutex.Unlock()
	}
}

func TestAKeystrokeSeesTheDiskIfTheEditorDoesNotWatchIt(t *testing.T) {
	const caller = ":= a\n=> b.rep#b\n---\n"
	e := connect(t, files{"replique.toml": "", "b.rep": ":= b\nHi.\n---\n"})
	params := &protocol.InitializeParams{}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: e.id(".").URI}})
	_, err := e.server.Initialize(t.Context(), params)
	must(t, err)
	e.edit("a.rep", caller)
	e.expectDiagnostics()
	write(t, filepath.Join(e.dir, "b.rep"), ":= other\nHi.\n---\n")
	e.edit("a.rep", caller+"\n")
	e.expectDiagnostics("a.rep:2:=> b.rep#b jump-unknown-node")
}
