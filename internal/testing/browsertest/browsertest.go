//go:build !js

// Package browsertest starts a headless Chromium for tests, and finds the other programs that they need.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience ends a test whose page never gets ready.
const patience = 3 * time.Minute

// Start returns the chromedp context of a new browser with WebGL, which closes
// with the test. Without Chromium it skips the test, or fails it if the
// environment sets REPLIQUE_REQUIRE_TOOLS.
func Start(tb testing.TB) context.Context {
	tb.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(Chromium(tb)),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has no sandbox for root
	})
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	tb.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatalf("starting Chromium: %v", err)
	}
	return ctx
}

// Require skips or fails a test as [Start] would, and starts nothing.
func Require(tb testing.TB) {
	tb.Helper()
	Chromium(tb)
}

// Chromium is [Find] for that browser.
func Chromium(tb testing.TB) string {
	tb.Helper()
	return Find(tb, "chromium", "chromium-browser", "google-chrome")
}

// Find returns the path of a program that has one of these names, or calls [Missing].
func Find(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(tb, names[0])
	return ""
}

// Missing skips a test for lack of a tool, or fails it if the environment sets REPLIQUE_REQUIRE_TOOLS.
func Missing(tb testing.TB, tool string) {
	tb.Helper()
	if os.Getenv("REPLIQUE_REQUIRE_TOOLS") != "" {
		tb.Fatal(tool + " is not installed, and REPLIQUE_REQUIRE_TOOLS is set")
	}
	tb.Skip(tool + " is not installed")
}

// FailOnErrors fails the test for each uncaught exception and each error in the console.
func FailOnErrors(ctx context.Context, tb testing.TB) {
	ctx, cancel := context.WithCancel(ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == chromedp.ConsoleError {
				tb.Errorf("in the browser: %v", message)
			}
		}
	}()
	tb.Cleanup(func() {
		cancel()
		<-done
	})
}
