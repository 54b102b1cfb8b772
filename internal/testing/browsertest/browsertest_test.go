//go:build !js

package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ebreplique/replique/internal/testing/browsertest"
)

func TestBrowserHasWebGL(t *testing.T) {
	ctx := browsertest.Start(t)
	browsertest.FailOnErrors(ctx, t)
	has, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.createElement("canvas").getContext("webgl2") !== null`))
	if err != nil || !has {
		t.Fatalf("WebGL 2: %v, %v", has, err)
	}
}
