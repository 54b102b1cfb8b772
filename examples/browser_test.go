package examples

import (
	"bufio"
	"context"
	"image"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/ebreplique/replique/internal/testing/browsertest"
)

// tab is an example in Chromium, played with the mouse.
type tab struct {
	t   *testing.T
	ctx context.Context

	mutex   sync.Mutex
	console strings.Builder
}

// serve runs the documented command, and returns the address that it prints.
func serve(t *testing.T, web, name string) string {
	cmd := exec.Command(web, "-port", "0", "-out", t.TempDir(), name)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	address := regexp.MustCompile(`http://\S+`)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if found := address.FindString(lines.Text()); found != "" {
			return found
		}
	}
	t.Fatal("the command served nothing")
	return ""
}

// open returns once the example has reached its first stop.
func open(ctx context.Context, t *testing.T, address string) *tab {
	b := &tab{t: t, ctx: ctx}
	browsertest.FailOnErrors(ctx, t)
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			b.mutex.Lock()
			// What the browser itself notes, such as slow graphics, has a source.
			if message.Source == "" {
				b.console.WriteString(message.Text + "\n")
			}
			b.mutex.Unlock()
		}
	}()
	b.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(address))
	for !firstStop.MatchString(b.output()) {
		b.idle()
	}
	b.idle()
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatalf("%v\n%s", err, b.output())
	}
}

func (b *tab) output() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.console.String()
}

// idle waits for frames, and not for the clock, so that a slow machine plays the same.
func (b *tab) idle() {
	const frames = `async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); return true }`
	if _, err := chromedp.Run(b.ctx, chromedp.PollFunction[bool](frames, chromedp.WithPollingTimeout(time.Minute))); err != nil {
		b.t.Fatalf("%v\n%s", err, b.output())
	}
}

func (b *tab) click(at image.Point) {
	x, y := float64(at.X), float64(at.Y)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.idle()
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.idle()
}

func (b *tab) press(which button)      { b.click(which.at) }
func (b *tab) confirm()                { b.click(clearGround) }
func (b *tab) pick(index, count int)   { b.click(choiceAt(index, count)) }
func (b *tab) approach(_, to villager) { b.click(to.at) }

func TestEveryExamplePlaysToItsEndInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("this builds every example for the browser")
	}
	web := goBuild(t, "web")
	for _, name := range playedAlike(t) {
		t.Run(name, func(t *testing.T) {
			// A first build is slow, and must not use up the browser's time.
			browsertest.Require(t)
			address := serve(t, web, name)
			playThrough(t, name, open(browsertest.Start(t), t, address))
		})
	}
}
