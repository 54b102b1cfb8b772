package main

import (
	"context"
	"io"
	"os"
	"runtime/debug"

	"github.com/ebreplique/replique/internal/tools/lsp"
)

// Each keystroke makes a tree of the edited file and drops it. At Go's usual 100, a long file takes several collections each time.
const serverGCPercent = 400

type lspCommand struct {
	Stdio bool `hidden:"" help:"Many editors pass this; it is the only transport."`
}

func (*lspCommand) Help() string {
	return `Speaks the Language Server Protocol on standard input and output. You seldom run it yourself: give your editor the command below.

Example:

    replique lsp`
}

func (*lspCommand) Run() error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(serverGCPercent)
	}
	err := lsp.Serve(context.Background(), struct {
		io.ReadCloser
		io.Writer
	}{os.Stdin, os.Stdout})
	if err != nil {
		printError(err)
		return errFaults // the protocol asks for status 1
	}
	return nil
}
