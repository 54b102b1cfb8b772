package lsp_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ebreplique/replique/internal/tools/lsp"
)

type files = map[string]string

func writeFiles(tb testing.TB, texts files) string {
	dir := filepath.Join(tb.TempDir(), "mon récit")
	for name, text := range texts {
		write(tb, filepath.Join(dir, name), text)
	}
	return dir
}

func write(tb testing.TB, path, text string) {
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, []byte(text), 0o644))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

type duplex struct {
	io.Reader
	io.WriteCloser
}

// pipe has a buffer, as an editor's has. With none, two ends that write at once would wait for each other.
func pipe(tb testing.TB) duplex {
	r, w, err := os.Pipe()
	must(tb, err)
	tb.Cleanup(func() {
		w.Close()
		r.Close()
	})
	return duplex{r, w}
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// editor is a client over a folder of files.
type editor struct {
	protocol.UnimplementedClient
	tb      testing.TB
	server  protocol.Server
	dir     string
	texts   files
	opened  map[string]int32
	served  chan error
	watches chan string

	mutex     sync.Mutex
	published map[string][]protocol.Diagnostic
	messages  []string
}

// connect starts a server, and does not initialize it.
func connect(tb testing.TB, texts files) *editor {
	e := &editor{
		tb: tb, dir: writeFiles(tb, texts), texts: files{}, opened: map[string]int32{},
		served: make(chan error, 1), watches: make(chan string, 1), published: map[string][]protocol.Diagnostic{},
	}
	for name, text := range texts {
		e.texts[name] = text
	}
	requests, answers := pipe(tb), pipe(tb)
	near, far := duplex{answers.Reader, requests.WriteCloser}, duplex{requests.Reader, answers.WriteCloser}
	go func() { e.served <- lsp.Serve(context.Background(), far) }()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	conn.Go(context.Background(), protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	e.server = protocol.ServerDispatcher(conn)
	return e
}

// start has the editor open a folder among the files.
func start(tb testing.TB, texts files, folder string) *editor {
	e := connect(tb, texts)
	params := &protocol.InitializeParams{}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: e.id(folder).URI}})
	watching := &protocol.WorkspaceClientCapabilities{
		DidChangeWatchedFiles: &protocol.DidChangeWatchedFilesClientCapabilities{DynamicRegistration: new(true)},
	}
	must(tb, protocol.Unmarshal([]byte(`{"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}}`), &params.Capabilities))
	params.Capabilities.Workspace = watching
	_, err := e.server.Initialize(tb.Context(), params)
	must(tb, err)
	must(tb, e.server.Initialized(tb.Context(), &protocol.InitializedParams{}))
	if method := <-e.watches; method != protocol.MethodWorkspaceDidChangeWatchedFiles {
		tb.Fatalf("the server registered %s", method)
	}
	return e
}

func (e *editor) RegisterCapability(_ context.Context, params *protocol.RegistrationParams) error {
	e.watches <- params.Registrations[0].Method
	return nil
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.published[e.name(params.URI)] = params.Diagnostics
	return nil
}

func (e *editor) ShowMessage(_ context.Context, params *protocol.ShowMessageParams) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.messages = append(e.messages, params.Message)
	return nil
}

func (e *editor) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(filepath.Join(e.dir, name))}
}

func (e *editor) name(file uri.URI) string {
	name, _ := filepath.Rel(e.dir, file.FsPath())
	return filepath.ToSlash(name)
}

// edit opens a file if need be, and gives it a text that is not saved.
func (e *editor) edit(name, text string) {
	e.texts[name] = text
	if e.opened[name]++; e.opened[name] == 1 {
		must(e.tb, e.server.DidOpen(e.tb.Context(), &protocol.DidOpenTextDocumentParams{
			TextDocument: protocol.TextDocumentItem{URI: e.id(name).URI, Version: 1, Text: text},
		}))
		return
	}
	must(e.tb, e.server.DidChange(e.tb.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id(name), Version: e.opened[name]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}},
	}))
}

// at opens a file, and returns the position of the ‸ in a piece of its text.
func (e *editor) at(name, piece string) protocol.TextDocumentPositionParams {
	if e.opened[name] == 0 {
		e.edit(name, e.texts[name])
	}
	before, after, _ := strings.Cut(piece, "‸")
	offset := strings.Index(e.texts[name], before+after)
	if offset < 0 {
		e.tb.Fatalf("%s does not hold %q", name, piece)
	}
	lines := strings.Split(e.texts[name][:offset+len(before)], "\n")
	position := protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))}
	return protocol.TextDocumentPositionParams{TextDocument: e.id(name), Position: position}
}

func offsetIn(text string, at protocol.Position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character])))
}

// spell returns file:line:text for a range.
func (e *editor) spell(name string, r protocol.Range) string {
	text := e.texts[name]
	return fmt.Sprintf("%s:%d:%s", name, r.Start.Line+1, text[offsetIn(text, r.Start):offsetIn(text, r.End)])
}

func (e *editor) spellAll(locations []protocol.Location) string {
	var all []string
	for _, location := range locations {
		all = append(all, e.spell(e.name(location.URI), location.Range))
	}
	return strings.Join(all, " | ")
}

func applied(text string, edits []protocol.TextEdit) string {
	for _, edit := range slices.Backward(edits) {
		text = text[:offsetIn(text, edit.Range.Start)] + edit.NewText + text[offsetIn(text, edit.Range.End):]
	}
	return text
}

// settle returns once the server has handled all that was sent.
func (e *editor) settle() {
	_, err := e.server.Hover(e.tb.Context(), &protocol.HoverParams{TextDocumentPositionParams: protocol.TextDocumentPositionParams{TextDocument: e.id("none")}})
	must(e.tb, err)
}

func (e *editor) expectDiagnostics(want ...string) {
	e.tb.Helper()
	e.settle()
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var got []string
	for name, list := range e.published {
		for _, d := range list {
			got = append(got, fmt.Sprintf("%s %s", e.spell(name, d.Range), d.Code))
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		e.tb.Errorf("diagnostics are %q, want %q", got, want)
	}
}
