// Package examples tests the examples as a player meets them: built, run, and given real input.
package examples

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// The size of the screen in every test.
const width, height = 640, 360

// clearGround is a point that no choice, button or villager covers.
var clearGround = image.Pt(300, 225)

// choiceAt returns a point on a choice in the default box.
func choiceAt(index, count int) image.Point { return image.Pt(560, 217-35*(count-1-index)) }

// routes holds an example's first picks, among the available choices. Later ones take the first.
var routes = map[string][]int{"simple": {0, 1}, "multi": {1}, "markdown": {1}}

// player holds one device, on a running example.
type player interface {
	// confirm completes a line, or goes on from it.
	confirm()
	pick(index, count int)
	// approach goes up to a villager of the showcase, and starts to talk.
	approach(from, to villager)
	// press uses one of the showcase's buttons.
	press(button)
	// idle lets a moment pass.
	idle()
	// output is all that the example has printed.
	output() string
}

// windowed returns the examples that open a window.
func windowed(t *testing.T) (names []string) {
	mains, _ := filepath.Glob("*/main.go")
	for _, main := range mains {
		if text, err := os.ReadFile(main); err != nil {
			t.Fatal(err)
		} else if strings.Contains(string(text), "window.Run(") || strings.Contains(string(text), "ebiten.RunGame(") {
			names = append(names, filepath.Dir(main))
		}
	}
	if len(names) < 5 {
		t.Fatalf("found only %v", names)
	}
	return names
}

// playedAlike returns the examples that [playThrough] plays. The novel has tests of its own.
func playedAlike(t *testing.T) []string {
	return slices.DeleteFunc(windowed(t), func(name string) bool { return name == "novel" })
}

// until repeats an action until the example prints, after now, a line that matches a pattern.
func until(t *testing.T, p player, pattern string, action func()) {
	t.Helper()
	wanted, before := regexp.MustCompile("(?m)"+pattern), len(p.output())
	for range 400 {
		action()
		if wanted.MatchString(p.output()[before:]) {
			return
		}
	}
	t.Fatalf("the example never printed %s, only:\n%s", pattern, p.output())
}

// after does something once, and waits for a line that matches a pattern.
func after(t *testing.T, p player, pattern string, action func()) {
	t.Helper()
	until(t, p, pattern, func() {
		action()
		action = p.idle
	})
}

var (
	// A runner whose key is its script's path is one that the box shows.
	boxStop   = regexp.MustCompile(`(?m)^\[\S+\.\w+\] .*`)
	firstStop = regexp.MustCompile(`(?m)^\[`)
	complaint = regexp.MustCompile(`(?m)^.*(ERROR|WARN|panic|\(failed\)).*$`)
)

// goOn answers the stop that the box shows.
func goOn(p player, route []int) {
	groups, count := 0, 0
	for _, stop := range boxStop.FindAllString(p.output(), -1) {
		count = strings.Count(stop, "-> ")
		if count > 0 {
			groups++
		}
	}
	switch {
	case count == 0:
		p.confirm()
	case groups <= len(route):
		p.pick(route[groups-1], count)
	default:
		p.pick(0, count)
	}
}

// playThrough plays an example to its end.
func playThrough(t *testing.T, name string, p player) {
	t.Helper()
	switch name {
	case "showcase":
		playShowcase(t, p)
	case "pixel":
		playPixel(t, p)
	default:
		until(t, p, `^\[\S+\.\w+\] \(completed\)$`, func() { goOn(p, routes[name]) })
	}
	if found := complaint.FindAllString(p.output(), -1); found != nil {
		t.Errorf("the example complained:\n%s", strings.Join(found, "\n"))
	}
}

// villager is someone in the showcase, at a point of the screen.
type villager struct {
	script string
	at     image.Point
}

var (
	ysolde = villager{"ysolde.rep", image.Pt(300, 160)}
	tobias = villager{"tobias.rep", image.Pt(160, 160)}
	pim    = villager{"pim.rep", image.Pt(464, 160)}
)

// button is one of the showcase's, on each device.
type button struct {
	key ebiten.Key
	pad ebiten.StandardGamepadButton
	at  image.Point
}

var (
	save     = button{ebiten.KeyK, ebiten.StandardGamepadButtonCenterLeft, image.Pt(30, 16)}
	load     = button{ebiten.KeyL, ebiten.StandardGamepadButtonCenterRight, image.Pt(140, 16)}
	rewind   = button{ebiten.KeyR, ebiten.StandardGamepadButtonFrontTopLeft, image.Pt(240, 16)}
	language = button{ebiten.KeyT, ebiten.StandardGamepadButtonRightLeft, image.Pt(340, 16)}
)

func playShowcase(t *testing.T, p player) {
	t.Helper()
	confirm := func() { goOn(p, nil) }
	after(t, p, `Nothing has been saved`, func() { p.press(load) })
	after(t, p, `^\[ysolde.rep\] Ysolde: Tonight`, func() { p.approach(ysolde, ysolde) })
	after(t, p, `^\[notice\] Saved`, func() { p.press(save) })
	until(t, p, `^\[ysolde.rep\] Ysolde: Tobias`, confirm)
	after(t, p, `^\[ysolde.rep\] .*\(rewound\)$`, func() { p.press(rewind) })
	until(t, p, `^\[ysolde.rep\] \(completed\)`, confirm)
	after(t, p, `^\[ysolde.rep\] Ysolde: Tonight.*\(loaded\)$(?s:.*)^\[save\] K`, func() { p.press(load) })
	until(t, p, `^\[ysolde.rep\] \(completed\)`, confirm)

	from := ysolde
	for _, to := range []villager{pim, tobias, ysolde} {
		after(t, p, `^\[`+to.script+`\] `, func() { p.approach(from, to) })
		until(t, p, `^\[`+to.script+`\] \(completed\)`, confirm)
		from = to
	}
	for _, want := range []string{"[goal] The lamps are lit", " barks] "} {
		if !strings.Contains(p.output(), want) {
			t.Errorf("the showcase never printed %q:\n%s", want, p.output())
		}
	}
}

// goBuild builds the program in a folder, and returns its path.
func goBuild(t *testing.T, folder string, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	build := exec.Command("go", append([]string{"build", "-C", folder, "-o", program, "-ldflags=-s -w"}, flags...)...)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", folder, err, output)
	}
	return program
}
