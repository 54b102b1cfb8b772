// Web builds a game for the browser, into a folder that can be uploaded as it
// is, and serves that folder on this computer:
//
//	go run ./examples/web examples/showcase
//
// It imports only the standard library, so that it runs from any game's module, whatever that go.sum lists.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"html"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed index.html
var page string

func main() {
	log.SetFlags(0)
	out := flag.String("out", "", "the `folder` to write (default dist/NAME)")
	port := flag.Int("port", 8080, "the port to serve on; 0 takes any that is free")
	buildOnly := flag.Bool("build-only", false, "write the folder, and do not serve it")
	flag.Usage = func() {
		log.Print("Usage: go run ./examples/web [flags] FOLDER\n\nFOLDER holds the game's main package, such as examples/showcase.\n\n")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	site, err := build(flag.Arg(0), *out)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Wrote", site)
	if *buildOnly {
		return
	}
	listener, err := net.Listen("tcp", fmt.Sprint("localhost:", *port))
	if err != nil {
		log.Fatalf("%v; choose another with -port", err)
	}
	fmt.Printf("Serving it at http://%s/ until Ctrl+C\n", listener.Addr())
	log.Fatal(http.Serve(listener, http.FileServer(http.Dir(site))))
}

// build returns the folder that it wrote.
func build(game, out string) (string, error) {
	game, err := filepath.Abs(game)
	if err != nil {
		return "", err
	}
	if out == "" {
		out = filepath.Join("dist", filepath.Base(game))
	}
	out, err = filepath.Abs(out)
	if err != nil {
		return "", err
	}
	if _, err := goTool(game, "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(out, "game.wasm"), "."); err != nil {
		return "", err
	}
	// The loader must come from the toolchain that built the game.
	root, err := goTool(game, "env", "GOROOT")
	if err != nil {
		return "", err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return "", err
	}
	index := strings.Replace(page, "TITLE", html.EscapeString(filepath.Base(game)), 1)
	return out, errors.Join(
		os.WriteFile(filepath.Join(out, "wasm_exec.js"), loader, 0o644),
		os.WriteFile(filepath.Join(out, "index.html"), []byte(index), 0o644),
	)
}

func goTool(folder string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = folder, os.Stderr
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s in %s: %w", args[0], folder, err)
	}
	return strings.TrimSpace(string(output)), nil
}
