package main

import (
	"runtime"
	"strings"
	"testing"
)

// Each of these files is under 64 MiB, and would take many gigabytes to hold.
func TestDenseFilesAreRefusedUnderACapOnMemory(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("it writes large files, and takes Linux's limit on address space")
	}
	fill := func(piece string) string { return strings.Repeat(piece, 60<<20/len(piece)) }
	const save = `{"format":"ebreplique-save","version":1,`
	for _, test := range []struct{ file, start, piece, end, command, want string }{
		{"main.rep", ":= start\n", "a\n", "---\n", "check", "file-too-large"},
		{"main.rep", ":= start\n", strings.Repeat("[$a]", 200) + "\n", "---\n", "fmt", "file-too-large"},
		{"fr.csv", "id,source,translation\n", "a\n", "", "strings --import fr.csv", "file-too-large"},
		{"save.json", save + `"runners":[`, "{},", "{}]}", "play --load save.json main.rep", "invalid-save"},
		{"save.json", save + `"variables":{"a":[`, "0,", "0]}}", "play --load save.json main.rep", "invalid-save"},
	} {
		project := files{"replique.toml": "languages.translations = ['fr']", "main.rep": script}
		project[test.file] = test.start + fill(test.piece) + test.end
		printed, status := run(t, project.write(t), "", "sh", "-c", "ulimit -v 4194304 && replique "+test.command)
		if status != statusFaults || !strings.Contains(printed, test.want) {
			t.Errorf("%s gives status %d, and %.200q", test.command, status, printed)
		}
	}
}
