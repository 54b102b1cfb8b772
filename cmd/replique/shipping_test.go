package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	script        = ":= start\nHello.\n---\n"
	embeddingGame = "package main\nimport \"embed\"\n//go:embed story\nvar story embed.FS\nfunc main() {}\n"
)

// embedded asks the go command which files a game in dir would hold. With status 1, it would not build.
func embedded(t *testing.T, dir string) (names string, status int) {
	t.Helper()
	return run(t, dir, "", "go", "list", "-f", `{{join .EmbedFiles "\n"}}`)
}

func TestCheckWarnsOfJustWhatGoWouldNotEmbed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems cannot make all these names")
	}
	for _, name := range []string{
		"two words/é & co (2).rep", "ミラ/a_.rep", "Mira's quest/a.rep", "Mira’s.rep", "_drafts/a.rep", "sub/_a.rep", "e\u0301.rep", "राम.rep",
		"aux/a.rep", "con.dialogue.md", "etc./a.rep", "what?.rumor", "tool/a.rep", "Zoo.rep", "link.rep",
	} {
		game := files{"go.mod": "module game\ngo 1.26\n", "main.go": embeddingGame, "story/ZOO.rep": script, "story/tool/go.mod": "", "story/" + name: ""}
		dir := game.write(t)
		if path := filepath.Join(dir, "story", name); name == "link.rep" && (os.Remove(path) != nil || os.Symlink("ZOO.rep", path) != nil) {
			t.Fatal("cannot make the link")
		}
		listed, status := embedded(t, dir)
		ships := status == 0 && strings.Contains(listed, name)
		if err := os.WriteFile(filepath.Join(dir, "story/replique.toml"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		printed, _ := run(t, dir, "", "replique", "check", "-f", "short", "story")
		if strings.Contains(printed, name+":1:1: warning[unshippable-name]") == ships {
			t.Errorf("%s ships: %t, and check says:\n%s", name, ships, printed)
		}
	}
}

func TestAFolderInNoProjectIsCheckedForShippingFromItsTop(t *testing.T) {
	dir := files{"_story/a/_drafts/b.rep": script, "_story/main.rep": script}.write(t)
	printed, _ := run(t, dir, "", "replique", "check", "-r", "-f", "short", "_story")
	if strings.Count(printed, "unshippable-name") != 1 || !strings.Contains(printed, "`_drafts` starts with") {
		t.Error(printed)
	}
}

func TestAGameBuildsWithItsRecordingSheetsInIt(t *testing.T) {
	dir := files{
		"go.mod": "module game\ngo 1.26\n", "main.go": embeddingGame, "story/replique.toml": "",
		"story/main.rep": ":= start\nराम: A.\nरीम: B.\nAux: C.\nσ: D.\nς: E.\nR２: F.\n---\n",
		"story/locale/recording/en/राम.csv": "\uFEFFfile,status,speaker,text,tags,after,place\r\n", // as the first release named it
	}.write(t)
	if printed, status := run(t, dir, "", "replique", "strings", "--voice", "en", "story"); status != 0 {
		t.Fatal(printed)
	}
	if listed, status := embedded(t, dir); status != 0 || strings.Count(listed, "recording/en/") != 6 {
		t.Error(listed)
	}
}
