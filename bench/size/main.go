// Command size builds the games in its folder as wasm, and prints their gzipped sizes.
//
//	go -C bench run ./size
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	var empty float64
	for i, game := range []string{"empty", "loader", "plugin"} {
		size, err := megabytes(game)
		if err != nil {
			log.Fatal(err)
		}
		if i == 0 {
			empty = size
		}
		fmt.Printf("%-7s %.2f MB  +%.2f\n", game, size, size-empty)
	}
}

// megabytes builds a game as it would ship, and returns its gzipped size.
func megabytes(game string) (float64, error) {
	dir, err := os.MkdirTemp("", "size")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "game.wasm")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, "github.com/ebreplique/replique/bench/size/"+game)
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := build.Run(); err != nil {
		return 0, err
	}
	wasm, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // only a wrong level fails
	_, err = packer.Write(wasm)
	err = errors.Join(err, packer.Close())
	return float64(packed.Len()) / 1e6, err
}
