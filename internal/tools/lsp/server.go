// Package lsp is the language server for every script syntax.
//
// It knows no grammar. After each edit it has the loader read the project
// again, with open documents laid over the disk; the loader parses only what
// changed. Diagnostics are the loader's, and all else is looked up in an index
// of the names in each tree.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"runtime/debug"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ebreplique/replique/internal/front/syntax"
)

// Serve answers a client until it exits or hangs up.
func Serve(ctx context.Context, client io.ReadWriteCloser) error {
	// protocol.NewServer would handle messages concurrently, and so edits out of order.
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(client), jsonrpc2.WithCodec(codec{}))
	s := &server{client: protocol.ClientDispatcher(conn), exited: make(chan error, 1), documents: map[string]*document{}}
	conn.Go(ctx, s.guard(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case err := <-s.exited:
		return err
	case <-conn.Done():
		s.closeWorkspaces()
		return conn.Err()
	}
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// server handles one message at a time.
type server struct {
	protocol.UnimplementedServer
	client                protocol.Client
	initialized, shutDown bool
	exited                chan error
	// These say what the client can take.
	canWatch, canNest, canFix bool

	// folders are the paths that the editor has open. No project starts above one.
	folders []string
	// documents and published are keyed by path on disk.
	documents  map[string]*document
	published  map[string]report
	workspaces map[home]*workspace
}

// guard keeps to the protocol's order of messages, and keeps one that fails
// from ending the connection, as a panic or a notification's error would.
func (s *server) guard(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%w: %v\n%s", jsonrpc2.ErrInternal, cause, debug.Stack())
			}
			if err != nil && !request.IsCall() {
				err = s.client.LogMessage(ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeLog, Message: request.Method() + ": " + err.Error()})
			}
		}()
		switch method := request.Method(); {
		case method == protocol.MethodExit:
		case method == protocol.MethodCancelRequest: // its request has been answered by now
			return nil, nil
		case !request.IsCall() && (s.shutDown || !s.initialized): // no message may be sent then, even to the log
			return nil, nil
		case s.initialized && method == protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "initialize may be sent only once")
		case s.shutDown:
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
		case !s.initialized && method != protocol.MethodInitialize:
			return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
		}
		return handle(ctx, request)
	}
}

// refusal returns the error of a request that is valid but cannot be done. Editors show its message.
func refusal(format string, args ...any) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), fmt.Sprintf(format, args...))
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.initialized = true
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // some clients send nothing else
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)
	if w := params.Capabilities.Workspace; w != nil && w.DidChangeWatchedFiles != nil {
		s.canWatch = isTrue(w.DidChangeWatchedFiles.DynamicRegistration)
	}
	if t := params.Capabilities.TextDocument; t != nil {
		s.canNest = t.DocumentSymbol != nil && isTrue(t.DocumentSymbol.HierarchicalDocumentSymbolSupport)
		s.canFix = t.CodeAction != nil && t.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
	}
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "replique"},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"$", "#", ">", "[", "(", "@", "`"}},
			RenameProvider:     &protocol.RenameOptions{PrepareProvider: new(true)},
			HoverProvider:      yes, DefinitionProvider: yes, ReferencesProvider: yes, CodeActionProvider: protocol.Boolean(s.canFix),
			DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes, DocumentFormattingProvider: yes,
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			},
		},
	}, nil
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

// watchedFiles returns a pattern for all that a project reads. It spells out both cases, since some editors mind them.
func watchedFiles() string {
	var endings []string
	for _, name := range append(syntax.Extensions(), ".toml", ".yarnproject", ".po") {
		endings = append(endings, path.Ext(name)[1:])
	}
	list := strings.Join(endings, ",")
	return "**/*.{" + list + "," + strings.ToUpper(list) + "}"
}

func (s *server) Initialized(ctx context.Context, _ *protocol.InitializedParams) error {
	if !s.canWatch {
		return nil
	}
	options, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{
			{GlobPattern: protocol.Pattern(watchedFiles())},
			// Of a folder that is deleted or renamed, an editor may name no file.
			{GlobPattern: protocol.Pattern("**/*"), Kind: protocol.WatchKindDelete},
		},
	})
	if err != nil {
		return err
	}
	jsonrpc2.Async(ctx) // the answer can be read only once this handler stands aside
	return s.client.RegisterCapability(ctx, &protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options}},
	})
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	s.closeWorkspaces()
	return nil
}

func (s *server) Exit(context.Context) error {
	var outcome error
	if !s.shutDown {
		outcome = errors.New("the editor sent exit without shutdown")
	}
	select {
	case s.exited <- outcome:
	default:
	}
	return nil
}

// document is a file that the editor has open.
type document struct {
	uri     uri.URI
	version int32
	text    []byte
	// workspace is nil if its folder cannot be opened.
	workspace *workspace
}

func (s *server) DidOpen(ctx context.Context, params *protocol.DidOpenTextDocumentParams) error {
	opened := params.TextDocument
	if !opened.URI.IsFile() {
		return nil
	}
	s.documents[opened.URI.FsPath()] = &document{uri: opened.URI, version: opened.Version, text: []byte(opened.Text)}
	return s.refresh(ctx)
}

func (s *server) DidChange(ctx context.Context, params *protocol.DidChangeTextDocumentParams) error {
	doc := s.documents[params.TextDocument.URI.FsPath()]
	if doc == nil {
		return nil
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.text = []byte(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			doc.text = replaceRange(doc.text, change.Range, change.Text)
		}
	}
	doc.version = params.TextDocument.Version
	return s.refreshAfter(ctx, true)
}

func (s *server) DidClose(ctx context.Context, params *protocol.DidCloseTextDocumentParams) error {
	delete(s.documents, params.TextDocument.URI.FsPath())
	return s.refresh(ctx)
}

func (s *server) DidSave(ctx context.Context, _ *protocol.DidSaveTextDocumentParams) error {
	return s.refresh(ctx)
}

func (s *server) DidChangeWatchedFiles(ctx context.Context, _ *protocol.DidChangeWatchedFilesParams) error {
	return s.refresh(ctx)
}
