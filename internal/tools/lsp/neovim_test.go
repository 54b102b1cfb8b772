package lsp_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		if os.Getenv("REPLIQUE_REQUIRE_TOOLS") != "" {
			t.Fatal(err)
		}
		t.Skip("nvim is not installed")
	}
	home := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", home, "../../../cmd/replique").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	dir := writeFiles(t, files{
		"replique.toml": "[variables]\ngold = 3\n",
		"main.rep":      ":= start\n雪: 🌙🌙[$glod]\n[if true]\n\t=> café bar.rep#pay\n---\n",
		"café bar.rep":  ":= pay\r\n🌙 [$gold] 🌙 [$gold]\r\n---\r\n",
	})
	plugin, _ := filepath.Abs("../../../editors/neovim/replique.lua")
	session, _ := filepath.Abs("testdata/session.lua")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-i", "NONE", "-u", plugin, "-S", session)
	nvim.Dir, nvim.Env = dir, append(os.Environ(), "PATH="+home+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, name := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		nvim.Env = append(nvim.Env, "XDG_"+name+"_HOME="+home)
	}
	if out, err := nvim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, want := range (files{
		"replique.toml": "[variables]\ncoins = 3\n\n[renamed]\ngold = \"coins\"\n",
		"main.rep":      ":= start\n雪: 🌙🌙[$coins]\n[if true]\n    => café bar.rep#pay\n---\n",
		"café bar.rep":  ":= pay\r\n🌙 [$coins] 🌙 [$coins]\r\n---\r\n",
	}) {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}
