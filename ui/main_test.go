package ui

import (
	"image"
	"os"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/internal/fixture"
)

// hasDisplay says that the tests run inside a game, where pixels can be read.
var hasDisplay bool

// testGame stands still in its Update while the tests run, and goes round when they end a frame.
type testGame struct {
	inUpdate, goRound chan bool
	drawn             bool
}

var game = &testGame{inUpdate: make(chan bool), goRound: make(chan bool)}

func (g *testGame) Update() error {
	if !g.drawn {
		return nil
	}
	g.drawn = false
	g.inUpdate <- true
	if !<-g.goRound {
		return ebiten.Termination
	}
	return nil
}

func (g *testGame) Draw(*ebiten.Image) { g.drawn = true }

func (*testGame) Layout(int, int) (int, int) { return 16, 16 }

func TestMain(m *testing.M) {
	if ebiten.Monitor() == nil {
		os.Exit(m.Run())
	}
	hasDisplay = true
	code := 1
	go func() {
		<-game.inUpdate
		code = m.Run()
		close(game.goRound)
	}()
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetWindowVisible(false)
	ebiten.SetVsyncEnabled(false)
	if err := ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		panic(err)
	}
	os.Exit(code)
}

func needDisplay(t testing.TB) {
	t.Helper()
	if !hasDisplay {
		fixture.Lacking(t, "a display: run the tests under xvfb-run")
	}
}

// endFrame lets the game's loop go round, which sends what was drawn to the GPU.
func endFrame() {
	if hasDisplay {
		game.goRound <- true
		<-game.inUpdate
	}
}

// scene is a game with a box, whose controls the test holds.
type scene struct {
	*Box
	t        testing.TB
	talk     *ebreplique.Plugin
	runner   *ebreplique.Runner
	controls Controls
	canvas   *ebiten.Image
}

func newTalk(t testing.TB, files map[string]string) *ebreplique.Plugin {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	handle := assets.Load(fsys, ".")
	if _, err := handle.Wait(); err != nil {
		t.Fatal(err)
	}
	return ebreplique.NewWithOptions(handle, &ebreplique.Options{SkipCheck: true})
}

func node(body string) string { return ":= start\n" + body + "\n---\n" }

// play starts the body of a .rep node, and shows its first stop.
func play(t testing.TB, body string, options BoxOptions) *scene {
	t.Helper()
	return playFile(t, newTalk(t, map[string]string{"main.rep": node(body)}), "main.rep", options)
}

func playRumor(t testing.TB, script string, options BoxOptions) *scene {
	t.Helper()
	return playFile(t, newTalk(t, map[string]string{"main.rumor": script}), "main.rumor", options)
}

func playFile(t testing.TB, talk *ebreplique.Plugin, file string, options BoxOptions) *scene {
	s := &scene{t: t, talk: talk, runner: talk.Attach(nil, file, nil)}
	options.Input = InputFunc(func() Controls { return s.controls })
	s.Box = NewBox(talk, &options)
	s.runner.Start("")
	s.tick(2)
	return s
}

func (s *scene) tick(n int) {
	for range n {
		s.Update()
		s.talk.Update()
	}
}

func (s *scene) press(actions ...Action) {
	for _, action := range actions {
		s.controls.Held = action
		s.tick(1)
		s.controls.Held = 0
		s.tick(1)
	}
}

// consider waits until choices take a press.
func (s *scene) consider() { s.tick(30) }

func (s *scene) tap(at image.Point) {
	s.controls.Pointer, s.controls.PointerDown = at, true
	s.tick(1)
	s.controls.PointerDown = false
	s.tick(2)
}

// resize draws a frame at a size.
func (s *scene) resize(width, height int) {
	if s.canvas != nil {
		s.canvas.Deallocate()
	}
	s.canvas = ebiten.NewImage(width, height)
	s.Draw(s.canvas)
}

func (s *scene) shows(want string) {
	s.t.Helper()
	if got := s.Text(); got != want {
		s.t.Fatalf("the box shows %q, want %q", got, want)
	}
}

func pixels(of *ebiten.Image) *image.RGBA {
	picture := image.NewRGBA(of.Bounds())
	of.ReadPixels(picture.Pix)
	return picture
}
