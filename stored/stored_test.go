//go:build !js

package stored_test

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/ebreplique/replique/stored"
)

func TestAnItemHoldsWhatWasLastWritten(t *testing.T) {
	for _, home := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(home, t.TempDir())
	}
	slot := stored.Item{Path: "game/slots/1.json"}
	if _, err := slot.Read(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading before any write gives %v", err)
	}
	for _, save := range []string{"a long first save", "a second"} {
		if err := slot.Write([]byte(save)); err != nil {
			t.Fatal(err)
		}
		if read, err := slot.Read(); err != nil || string(read) != save {
			t.Errorf("after writing %q it holds %q, %v", save, read, err)
		}
	}
}
