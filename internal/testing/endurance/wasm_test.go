package endurance

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/testing/randstory"
	"github.com/ebreplique/replique/runner"
)

// The test runs itself as wasm, where it only prints its digest.
func TestNativeAndWasmPlayAlike(t *testing.T) {
	digest := sha256.New()
	add := func(files fstest.MapFS, file string, seed uint64) {
		project, err := assets.Load(files, ".").Wait()
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(digest, transcript(project, file, seed, func(story *runner.Story) {
			save, err := story.Save()
			fmt.Fprint(digest, string(save), err)
		}))
	}
	for _, syntax := range randstory.Syntaxes {
		for seed := range uint64(10) {
			story := randstory.New(seed, randstory.Options{Syntax: syntax})
			add(story.Files(), story.Main(), seed)
			files, name := oneScript(syntax, samples[syntax])
			add(files, name, seed)
		}
	}
	here := fmt.Sprintf("digest %x", digest.Sum(nil))
	if runtime.GOOS == "js" {
		t.Log(here)
		return
	}

	if _, err := exec.LookPath("node"); err != nil && os.Getenv("REPLIQUE_REQUIRE_TOOLS") == "" {
		t.Skip("running wasm takes node")
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	launcher := filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "go_js_wasm_exec")
	test := exec.Command("go", "test", "-v", "-exec", launcher, "-run", "^"+t.Name()+"$", ".")
	test.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := test.CombinedOutput(); err != nil || !strings.Contains(string(out), here) {
		t.Errorf("native gave the %s, and wasm (%v):\n%s", here, err, out)
	}
}
