//go:build !js

package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ebreplique/replique/internal/testing/browsertest"
)

// The page's tests are in JavaScript, because Puppeteer drives both Chromium and Firefox and no Go library does.
const browserTests = "testdata/browser"

func TestInChromiumAndFirefox(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts two browsers")
	}
	chromium := browsertest.Chromium(t)
	firefox := browsertest.Find(t, "firefox-esr", "firefox")
	node := browsertest.Find(t, "node")
	scripts, _ := filepath.Glob(browserTests + "/*.js") // the pattern is sound
	for _, needed := range append(scripts, browserTests+"/node_modules") {
		if _, err := os.Stat(needed); err != nil { // this also tells go test's cache of the file
			browsertest.Missing(t, "Puppeteer (run `npm ci` in "+browserTests+")")
		}
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, "../../../cmd/replique").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	run := exec.CommandContext(t.Context(), node, "--test", "page.test.js")
	run.Dir = browserTests
	run.Env = append(os.Environ(), "CHROMIUM="+chromium, "FIREFOX="+firefox, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
