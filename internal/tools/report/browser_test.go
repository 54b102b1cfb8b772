package report

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ebreplique/replique/internal/testing/browsertest"
)

type tab struct {
	*testing.T
	ctx context.Context
}

// open shows a page from a file, as a writer would.
func open(t *testing.T, options Options, namesAndTexts ...string) tab {
	t.Helper()
	var page bytes.Buffer
	path := filepath.Join(t.TempDir(), "story.html")
	if err := Write(&page, load(t, namesAndTexts...), options); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, page.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	b := tab{t, browsertest.Start(t)}
	browsertest.FailOnErrors(b.ctx, t)
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate("file:///"+strings.TrimPrefix(filepath.ToSlash(path), "/")))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// await waits until an expression holds.
func (b tab) await(expression string) {
	b.Helper()
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](expression)); err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
}

// shows waits until an element's text holds all the texts.
func (b tab) shows(selector string, texts ...string) {
	b.Helper()
	for _, text := range texts {
		b.await(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q) === true", selector, text))
	}
}

func TestPanningSearchingAndFollowing(t *testing.T) {
	b := open(t, Options{}, "a.rep", generate("braid", 120, 1), "b.rep", ":= start\nZoë: The café is shut.\n=> a.rep#n7\n---\n:= attic\nDust.\n---\n")
	b.shows("#totals", "2 files · 122 nodes")
	b.await(`document.querySelectorAll(".card").length === 122`)

	b.await(`(window.before = { ...camera }, true)`)
	b.do(chromedp.DragAndDropXY(300, 300, 400, 350))
	b.await(`Math.round(camera.x - before.x) === 100 && Math.round(camera.y - before.y) === 50`)
	b.click("#zoom-in")
	b.await(`camera.scale > before.scale`)
	b.click("#zoom-fit")
	b.await(`camera.scale === before.scale && camera.x === before.x`)

	b.do(chromedp.KeyEvent("/"))
	b.await(`document.activeElement === search && (search.value = "", true)`) // chromedp types the key even so
	b.do(chromedp.KeyEvent("CAFE"))
	b.shows("#panel", "b.rep:2", "The café is shut.")
	b.await(`document.querySelectorAll(".card.found").length === 1`)
	b.do(chromedp.KeyEvent(kb.Enter))
	b.shows(".line.marked", "café")
	b.await(`document.elementFromPoint(view.clientWidth / 2, view.offsetTop + view.clientHeight / 2).closest(".card.selected") !== null`)

	b.click("#panel a.jump")
	b.shows("#panel", "This is room 7,", "Reached from")
	b.await(`(history.back(), true)`)
	b.shows("#panel h2", "start")
	b.click("#tab-speakers")
	b.shows("#panel", "Zoë", "Ana")
	b.click(".card.selected")
	b.shows("#panel h2", "start")
	b.click("#tab-unreached")
	b.shows("#panel", "a.rep:")
}

func TestScriptTextStaysText(t *testing.T) {
	const markup = `</script><!--<script><u id=leak>x</u>`
	b := open(t, Options{Title: markup}, "a&<u>.dialogue.md", strings.ReplaceAll(`---
M
---
# \M

"<u>": a M

- b \M => [\<u>](#END)
- ´M?´ => [c](#\<u\>)

| M |
|---|

´´´mermaid
M
´´´
`, "M", markup))
	b.shows("h1", markup)
	b.shows("figure pre", markup)
	b.shows("figure th", markup)
	for _, name := range []string{"problems", "unreached", "speakers", "node"} {
		b.click("#tab-" + name)
		b.await(`document.querySelector("u") === null && document.scripts.length === 2`)
	}
	b.shows("#panel .note.error", "DLG2009", "<u>")
}

func TestDiagramsAreDrawnByTheGivenScript(t *testing.T) {
	const mock = "// </script> <!-- é\r\n" + `window.mermaid = {
		initialize(options) { this.level = options.securityLevel; },
		async render(id, text) {
			if (text === "bad") throw new Error("no such diagram");
			return { svg: "<svg><text>" + this.level + " " + text + "</text></svg>" };
		},
	};`
	b := open(t, Options{Mermaid: mock}, "a.dialogue.md", "´´´mermaid\ngood\n´´´\n\n´´´mermaid\nbad\n´´´\n")
	b.await(`document.querySelector(".diagram")?.shadowRoot.querySelector("svg text").textContent === "strict good"`)
	b.shows("figure .note", "no such diagram")
}
