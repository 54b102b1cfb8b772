//go:build !js

package main

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

func storedPath(name string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "ebreplique-showcase", name), err
}

func writeStored(name string, data []byte) error {
	path, err := storedPath(name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

func readStored(name string) ([]byte, error) {
	path, err := storedPath(name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
