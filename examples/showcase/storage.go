//go:build !js

package main

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

func savePath() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "ebreplique-showcase", "save.json"), err
}

func writeSave(data []byte) error {
	path, err := savePath()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

func readSave() ([]byte, error) {
	path, err := savePath()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
