package examples

import (
	"errors"
	"image"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"
)

// host runs the tests inside its one Update, since a guest's frames need a game's.
type host struct {
	tests *testing.M
	code  int
}

func (h *host) Update() error {
	h.code = h.tests.Run()
	return ebiten.Termination
}

func (*host) Draw(*ebiten.Image) {}

func (*host) Layout(int, int) (int, int) { return 1, 1 }

func TestMain(m *testing.M) {
	if ebiten.Monitor() == nil {
		os.Exit(m.Run())
	}
	h := &host{tests: m}
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(h); err != nil {
		panic(err)
	}
	os.Exit(h.code)
}

func needDisplay(t *testing.T) {
	t.Helper()
	switch {
	case ebiten.Monitor() != nil:
	case os.Getenv("REPLIQUE_REQUIRE_TOOLS") != "":
		t.Fatal("there is no display, and REPLIQUE_REQUIRE_TOOLS is set")
	default:
		t.Skip("there is no display: run the tests under xvfb-run")
	}
}

// guest is an example, unchanged, whose ticks and input the test gives.
type guest struct {
	*vmhost.GuestSession
	t      *testing.T
	log    string
	screen *ebiten.Image
}

func buildGuest(t *testing.T, name string) string { return goBuild(t, name, "-tags=ebitenginevmguest") }

func must[T any](t *testing.T) func(T, error) T {
	return func(result T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

// startGuest returns once the example has reached its first stop.
func startGuest(t *testing.T, program string, args ...string) *guest {
	// The path of a socket must be shorter than that of a test's own folder may be.
	home := must[string](t)(os.MkdirTemp("", "guest"))
	t.Cleanup(func() { os.RemoveAll(home) })
	listener := must[*net.UnixListener](t)(net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(home, "socket")}))
	defer listener.Close()
	g := &guest{t: t, log: filepath.Join(home, "log")}
	log := must[*os.File](t)(os.Create(g.log))
	defer log.Close()

	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.Env = append(cmd.Environ(), "EBITENGINE_VM_ENDPOINT="+must[string](t)(vmhost.EndpointURLFromAddr(listener.Addr())),
		"HOME="+home, "XDG_CONFIG_HOME="+home, "AppData="+home) // where saves go
	if err := errors.Join(listener.SetDeadline(time.Now().Add(time.Minute)), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	conn, err := listener.Accept()
	if err != nil {
		t.Fatalf("%v\n%s", err, g.output())
	}
	g.GuestSession = must[*vmhost.GuestSession](t)(vmhost.NewGuestSession(conn, &vmhost.NewGuestSessionOptions{IdleTimeout: time.Minute}))
	t.Cleanup(func() { g.Close() })
	scale := ebiten.Monitor().DeviceScaleFactor()
	g.screen = ebiten.NewImage(int(width*scale), int(height*scale))
	if err := g.SetOutsideScreen(g.screen); err != nil {
		t.Fatal(err)
	}
	for !firstStop.MatchString(g.output()) {
		g.idle()
	}
	g.idle()
	return g
}

func (g *guest) output() string { return string(must[[]byte](g.t)(os.ReadFile(g.log))) }

// idle also draws a frame, which tells the box where things are.
func (g *guest) idle() {
	g.AdvanceTicks(15)
	g.AdvanceFrame()
	if !g.WaitFrame() || !g.CompositeFrame() {
		g.t.Fatalf("the example has ended: %v\n%s", g.Err(), g.output())
	}
}

// hold calls down, then up some ticks later, and lets the game see both.
func (g *guest) hold(ticks int, down, up func()) {
	down()
	g.AdvanceTicks(ticks)
	up()
	g.idle()
}

// ticksBetween is how long the hero walks from one villager to another.
func ticksBetween(from, to villager) int {
	const pixelsPerTick = 2.6
	return int(float64(max(to.at.X-from.at.X, from.at.X-to.at.X)) / pixelsPerTick)
}

// buttons is a keyboard or a gamepad.
type buttons struct {
	*guest
	push func(b button, ticks int)
}

var (
	ok    = button{key: ebiten.KeySpace, pad: ebiten.StandardGamepadButtonRightBottom}
	down  = button{key: ebiten.KeyArrowDown, pad: ebiten.StandardGamepadButtonLeftBottom}
	left  = button{key: ebiten.KeyArrowLeft, pad: ebiten.StandardGamepadButtonLeftLeft}
	right = button{key: ebiten.KeyArrowRight, pad: ebiten.StandardGamepadButtonLeftRight}
)

func (b buttons) press(which button) { b.push(which, 2) }

func (b buttons) confirm() { b.press(ok) }

func (b buttons) pick(index, _ int) {
	for range index {
		b.press(down)
	}
	b.press(ok)
}

func (b buttons) approach(from, to villager) {
	if to.at.X < from.at.X {
		b.push(left, ticksBetween(from, to))
	} else {
		b.push(right, ticksBetween(from, to))
	}
	b.press(ok)
}

// pointer is a mouse or a finger.
type pointer struct {
	*guest
	tap func(image.Point)
}

func (p pointer) press(which button)      { p.tap(which.at) }
func (p pointer) confirm()                { p.tap(clearGround) }
func (p pointer) pick(index, count int)   { p.tap(choiceAt(index, count)) }
func (p pointer) approach(_, to villager) { p.tap(to.at) }

var devices = map[string]func(*guest) player{
	"keyboard": func(g *guest) player {
		return buttons{g, func(b button, ticks int) {
			g.hold(ticks, func() { g.PressKey(b.key) }, func() { g.ReleaseKey(b.key) })
		}}
	},
	"gamepad": func(g *guest) player {
		return buttons{g, func(b button, ticks int) {
			g.hold(ticks, func() { g.UpdateGamepads(gamepad(b, true)) }, func() { g.UpdateGamepads(gamepad(b, false)) })
		}}
	},
	"mouse": func(g *guest) player {
		return pointer{g, func(at image.Point) {
			g.MoveCursor(float64(at.X), float64(at.Y))
			g.hold(2, func() { g.PressMouseButton(ebiten.MouseButtonLeft) }, func() { g.ReleaseMouseButton(ebiten.MouseButtonLeft) })
		}}
	},
	"touch": func(g *guest) player {
		return pointer{g, func(at image.Point) {
			g.hold(2, func() { g.PressTouch(1, float64(at.X), float64(at.Y)) }, func() { g.ReleaseTouch(1) })
		}}
	},
}

func gamepad(b button, pressed bool) []vmhost.GamepadState {
	state := vmhost.GamepadStandardButtonState{Pressed: pressed}
	if pressed {
		state.Value = 1
	}
	return []vmhost.GamepadState{{Name: "test", StandardButtons: map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{b.pad: state}}}
}

func TestEveryExamplePlaysToItsEndOnEveryDevice(t *testing.T) {
	needDisplay(t)
	for _, name := range playedAlike(t) {
		t.Run(name, func(t *testing.T) {
			program := buildGuest(t, name)
			for device, hold := range devices {
				t.Run(device, func(t *testing.T) { playThrough(t, name, hold(startGuest(t, program))) })
			}
		})
	}
}

func TestTheShowcaseIgnoresPressesThatAreNotForItsButtons(t *testing.T) {
	needDisplay(t)
	g := startGuest(t, buildGuest(t, "showcase"))
	keys := devices["keyboard"](g)
	after(t, keys, `Ysolde: Tonight`, func() { keys.approach(ysolde, ysolde) })
	until(t, keys, `Ysolde: Tobias`, func() { goOn(keys, nil) })
	before := len(g.output())
	for _, b := range []button{save, load, rewind, language} {
		for _, hold := range devices {
			keys.press(button{key: ebiten.KeyH})
			hold(g).press(b)
			keys.press(button{key: ebiten.KeyEscape})
		}
	}
	// Between dialogues, where Ctrl skips nothing.
	during := g.output()[before:]
	until(t, keys, `^\[ysolde.rep\] \(completed\)`, func() { goOn(keys, nil) })
	before = len(g.output())
	for _, b := range []button{load, rewind} {
		g.hold(2, func() { g.PressKey(ebiten.KeyControlLeft); keys.press(b) }, func() { g.ReleaseKey(ebiten.KeyControlLeft) })
	}
	if acted := regexp.MustCompile(`\[notice\].*|.*\((loaded|rewound|translated)\)`).FindString(during + g.output()[before:]); acted != "" {
		t.Errorf("a button acted: %s", acted)
	}
	after(t, keys, `Nothing has been saved`, func() { keys.press(load) })
}

func TestTheShowcaseShowsAnEditAtOnce(t *testing.T) {
	needDisplay(t)
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("showcase/dialogue")); err != nil {
		t.Fatal(err)
	}
	p := devices["keyboard"](startGuest(t, buildGuest(t, "showcase"), "-watch", folder))
	after(t, p, `Ysolde: Tonight`, func() { p.approach(ysolde, ysolde) })
	after(t, p, `Ysolde: Tomorrow is Lantern Night.*\(reloaded\)`, func() {
		script := filepath.Join(folder, ysolde.script)
		edited := strings.Replace(string(must[[]byte](t)(os.ReadFile(script))), "Tonight", "Tomorrow", 1)
		if err := os.WriteFile(script, []byte(edited), 0o644); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWithNoDisplayAnExampleNamesACommandThatPlaysIt(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("this builds every example, and only on Linux can a test take the display away")
	}
	replique := goBuild(t, "../cmd/replique")
	for _, name := range windowed(t) {
		t.Run(name, func(t *testing.T) {
			example := exec.Command(goBuild(t, name))
			example.Env = append(example.Environ(), "DISPLAY=")
			said, err := example.CombinedOutput()
			_, args, named := strings.Cut(string(said), "go run ./cmd/replique ")
			if err == nil || !named || !strings.Contains(string(said), "no display") {
				t.Fatalf("the example ended with %v, and said:\n%s", err, said)
			}
			// With --save, play stops at the first question that nobody answers, such as the novel's name.
			play := exec.Command(replique, append(strings.Fields(args), "--json", "--save", filepath.Join(t.TempDir(), "save"))...)
			play.Dir = ".."
			if events, err := play.CombinedOutput(); err != nil || !strings.Contains(string(events), `"line"`) {
				t.Errorf("replique %s: %v\n%s", args, err, events)
			}
		})
	}
}
