package voice

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ebreplique/replique/internal/testing/browsertest"
	"github.com/ebreplique/replique/ui/internal/fixture"
)

// build compiles testdata/game, which plays through Ebitengine's real audio.
func build(t *testing.T, env ...string) string {
	if testing.Short() {
		t.Skip("this builds a game")
	}
	program := filepath.Join(t.TempDir(), "game")
	cmd := exec.Command("go", "build", "-o", program, "./testdata/game")
	cmd.Env = append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func TestAGameRunsWithNoSoundDevice(t *testing.T) {
	if cards, _ := filepath.Glob("/dev/snd/pcm*"); runtime.GOOS != "linux" || len(cards) > 0 {
		t.Skip("this is for Linux with no sound card")
	}
	if os.Getenv("DISPLAY") == "" {
		fixture.Lacking(t, "a display: run the tests under xvfb-run")
	}
	cmd := exec.Command(build(t), "twice")
	cmd.Env = append(os.Environ(), "PULSE_SERVER=unix:"+filepath.Join(t.TempDir(), "none"))
	out, err := cmd.CombinedOutput()
	if err != nil || strings.Count(string(out), "heard: false") != 2 || strings.Count(string(out), "no sound device") != 1 {
		t.Errorf("%v\n%s", err, out)
	}
}

// page keeps the game's output, and the loudest sample that it sends to the speakers.
const page = `<!doctype html><link rel="icon" href="data:,"><body><script src="wasm_exec.js"></script><script>
var output = "", loudest = 0;
console.log = line => output += line + "\n";
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (samples, ...rest) {
	if (samples instanceof Float32Array) loudest = Math.max(loudest, ...samples);
	return post.call(this, samples, ...rest);
};
const go = new Go();
go.argv = ["game", location.search.slice(1)].filter(Boolean);
WebAssembly.instantiateStreaming(fetch("game.wasm"), go.importObject).then(loaded => go.run(loaded.instance));
</script>`

func TestABrowserIsSilentUntilAPressAndThenSpeaks(t *testing.T) {
	browsertest.Require(t)
	game := build(t, "GOOS=js", "GOARCH=wasm")
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"/game.wasm": game, "/wasm_exec.js": filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js")}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, ok := files[r.URL.Path]; ok {
			http.ServeFile(w, r, file)
		} else {
			_, _ = w.Write([]byte(page))
		}
	}))
	defer server.Close()
	ctx := browsertest.Start(t)
	browsertest.FailOnErrors(ctx, t)
	await := func(condition string) {
		t.Helper()
		if _, err := chromedp.Run(ctx, chromedp.PollFunction[bool]("() => "+condition)); err != nil {
			t.Fatalf("%s: %v", condition, err)
		}
	}
	for _, query := range []string{"", "?own-context"} {
		if err := chromedp.Do(ctx, chromedp.Navigate(server.URL+query)); err != nil {
			t.Fatal(err)
		}
		await(`output.startsWith("heard: false") && loudest == 0`)
		if err := chromedp.Do(ctx, chromedp.MouseClickXY(5, 5)); err != nil {
			t.Fatal(err)
		}
		await(`output.includes("heard: true") && loudest > 0.4 && loudest < 0.6`)
	}
}
