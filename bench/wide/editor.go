package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/textproto"
	"net/url"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// editor is a client of the language server that watches files, as VS Code does. It
// has a project's entry open.
type editor struct {
	to        io.Writer
	from      *bufio.Reader
	uri, text string
}

type object = map[string]any

// inEditor times the server for an action, or with none for opening the file.
func inEditor(action func(*editor)) func(*project) time.Duration {
	return func(p *project) time.Duration {
		path := filepath.ToSlash(filepath.Join(p.folder("old", p.old), p.entry))
		server := exec.Command(p.binary, "lsp")
		to, from := must(server.StdinPipe()), must(server.StdoutPipe())
		check(server.Start())
		e := &editor{to, bufio.NewReader(from), (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String(), p.old[p.entry]}
		watches := object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}}
		e.call("initialize", object{"rootUri": strings.TrimSuffix(e.uri, "/"+p.entry), "capabilities": watches})
		start := cpuTime(server.Process.Pid)
		e.notify("didOpen", object{"textDocument": object{"uri": e.uri, "version": 1, "languageId": "", "text": e.text}})
		if action != nil {
			start = cpuTime(server.Process.Pid)
			action(e)
		}
		took := cpuTime(server.Process.Pid) - start
		e.call("shutdown", nil)
		e.send(object{"method": "exit"})
		check(server.Wait())
		return took
	}
}

// typeAtEnd adds to the file. Like an editor, it sends only what has changed.
func (e *editor) typeAtEnd(text string) {
	end := object{"line": strings.Count(e.text, "\n") + 1, "character": 0}
	change := object{"range": object{"start": end, "end": end}, "text": text}
	e.notify("didChange", object{"textDocument": object{"uri": e.uri, "version": 2}, "contentChanges": []object{change}})
}

// atAda makes a request with the cursor in the first mention of Ada.
func (e *editor) atAda(method string) {
	before, _, _ := strings.Cut(e.text, "Ada")
	position := object{"line": strings.Count(before, "\n"), "character": len(before) - strings.LastIndex(before, "\n")}
	e.call("textDocument/"+method, object{"textDocument": object{"uri": e.uri}, "position": position, "newName": "Ida"})
}

// notify waits until the server is done: it answers requests in order.
func (e *editor) notify(method string, params object) {
	e.send(object{"method": "textDocument/" + method, "params": params})
	e.call("textDocument/documentSymbol", object{"textDocument": object{"uri": e.uri + ".closed"}})
}

func (e *editor) send(message object) {
	message["jsonrpc"] = "2.0"
	body := must(json.Marshal(message))
	must(fmt.Fprintf(e.to, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (e *editor) call(method string, params object) {
	e.send(object{"id": 1, "method": method, "params": params})
	for {
		header := must(textproto.NewReader(e.from).ReadMIMEHeader())
		body := make([]byte, must(strconv.Atoi(header.Get("Content-Length"))))
		must(io.ReadFull(e.from, body))
		var answer struct{ ID, Error json.RawMessage }
		check(json.Unmarshal(body, &answer))
		if answer.Error != nil {
			log.Panicf("%s in %s: %s", method, e.uri, answer.Error)
		}
		if answer.ID != nil {
			return
		}
	}
}
