//go:build !js

package stored

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

func (i Item) path() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, filepath.FromSlash(i.Path)), err
}

// Write replaces the item in one step.
func (i Item) Write(data []byte) error {
	path, err := i.path()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// Read returns what was last written.
func (i Item) Read() ([]byte, error) {
	path, err := i.path()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
