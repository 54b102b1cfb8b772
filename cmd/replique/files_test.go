package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/tools/disk"
)

const longFile = 8 << 20

// rewriteForEver is a command that fills a file with one letter after another.
func rewriteForEver() {
	for letter := byte(0); ; letter++ {
		if disk.WriteFile(os.Args[1], bytes.Repeat([]byte{'a' + letter%26}, longFile)) != nil {
			os.Exit(1)
		}
	}
}

func TestAKilledWriterLeavesTheOldFileWhole(t *testing.T) {
	dir := files{"main.rep": strings.Repeat("z", longFile)}.write(t)
	halfWritten := func() bool {
		entries, _ := os.ReadDir(dir)
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
			info, err := entry.Info()
			return err == nil && info.Size() < longFile
		})
	}
	for !halfWritten() { // a kill that falls between two writes proves nothing
		writer := exec.Command("rewrite-for-ever", filepath.Join(dir, "main.rep"))
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- writer.Wait() }()
		for !halfWritten() && len(ended) == 0 {
			runtime.Gosched()
		}
		if err := writer.Process.Kill(); err != nil {
			t.Fatal("the writer ended by itself:", <-ended)
		}
		<-ended
	}
	if text := read(t, dir, "main.rep"); len(text) != longFile || strings.Trim(text, text[:1]) != "" {
		t.Errorf("the file is not whole: it has %d bytes", len(text))
	}
	if scripts, err := scriptsIn(dir, true); len(scripts) != 1 {
		t.Errorf("what the writer left behind counts as a script: %q, %v", scripts, err)
	}
}

func TestEveryToolCutShortLeavesTheOldFileWhole(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it takes a shell's limit on the size of files")
	}
	old := files{
		"main.rep":      ":= start\n" + strings.Repeat("Ida:   The river is wide.\n", 200) + "---\n",
		"replique.toml": "languages.translations = ['fr']",
		"locale/fr.po":  "msgctxt \"speaker\"\nmsgid \"Ida\"\nmsgstr \"Ide\"\n",
		"save.json":     `{"format":"ebreplique-save"}`,
		"story.html":    `<p id="totals"></p><script id="story" type="application/json">`,
	}
	for name, command := range map[string]string{
		"main.rep": "fmt", "locale/fr.po": "strings", "save.json": "play --stops 1 --save save.json main.rep", "story.html": "report -o story.html",
	} {
		dir := old.write(t)
		if printed, status := run(t, dir, "", "sh", "-c", "ulimit -f 1 && replique "+command); status != statusCannotRun || read(t, dir, name) != old[name] {
			t.Errorf("%s, cut short, gives status %d and leaves %.40q:\n%s", command, status, read(t, dir, name), printed)
		}
		if printed, _ := run(t, dir, "", "sh", "-c", "replique "+command); read(t, dir, name) == old[name] {
			t.Errorf("%s does not write %s at all:\n%s", command, name, printed)
		}
	}
}
