package scene

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"log/slog"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

var (
	red   = color.RGBA{0xff, 0, 0, 0xff}
	green = color.RGBA{0, 0xff, 0, 0xff}
	blue  = color.RGBA{0, 0, 0xff, 0xff}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
)

// stripes returns a PNG of upright stripes.
func stripes(width, height int, colors ...color.RGBA) *fstest.MapFile {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i, c := range colors {
		draw.Draw(picture, image.Rect(i*width/len(colors), 0, width, height), image.NewUniform(c), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return &fstest.MapFile{Data: file.Bytes()}
}

func text(content string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(content)} }

var art = fstest.MapFS{
	"backgrounds/red.png": stripes(32, 18, red), "backgrounds/Blue-Sea.PNG": stripes(32, 18, blue),
	"characters/mira/neutral.png": stripes(8, 16, white, green), "characters/mira/sad.png": stripes(8, 16, blue),
	"characters/mira/glad.png": stripes(8, 16, green), "characters/Old Tom.png": stripes(8, 16, white),
}

// theatre is a game with a stage, whose controls and speakers the test holds.
type theatre struct {
	*Stage
	t       testing.TB
	files   fstest.MapFS
	scripts *assets.Handle
	runner  *ebreplique.Runner
	held    ui.Controls
	log     strings.Builder
	music   string
	effects []string
}

func (th *theatre) PlayMusic(clip Clip, _ float64) { th.music = clip.Name }
func (th *theatre) PlayEffect(clip Clip)           { th.effects = append(th.effects, clip.Name) }
func (th *theatre) EffectPlays() bool              { return len(th.effects) > 0 }
func (th *theatre) StopEffects()                   { th.effects = nil }

func node(body string) string { return ":= start\n" + body + "\n---\n" }

func play(t testing.TB, body string) *theatre {
	return open(t, "main.rep", fstest.MapFS{"main.rep": text(node(body))}, Options{})
}

// open starts a script, among the usual art and some more files.
func open(t testing.TB, script string, more fstest.MapFS, options Options) *theatre {
	t.Helper()
	th := &theatre{t: t, files: maps.Clone(art)}
	maps.Copy(th.files, more)
	th.scripts = assets.Load(th.files, ".")
	talk := ebreplique.NewWithOptions(th.scripts, &ebreplique.Options{Logger: slog.New(slog.NewTextHandler(&th.log, nil))})
	if err := talk.Wait(); err != nil {
		t.Fatal(err)
	}
	options.Input = ui.InputFunc(func() ui.Controls { return th.held })
	th.Stage = New(talk, th.files, &options)
	th.SetAudio(th)
	th.runner = talk.Attach(nil, script, &ebreplique.RunnerOptions{Rewind: 1000})
	th.runner.Start("")
	th.tick(1)
	return th
}

// tick lets time pass, and none of it in waiting for a picture.
func (th *theatre) tick(n int) {
	for range n {
		th.talk.Update()
		th.Update()
		for th.store.job != nil {
			<-th.store.job.decoded
			th.store.update(th.catalog)
		}
	}
}

func (th *theatre) stop() ebreplique.Message {
	m, _ := th.runner.Current()
	return m
}

// ticksToLine counts the ticks until no command is waited for.
func (th *theatre) ticksToLine() (ticks int) {
	for ; th.stop().Kind == ebreplique.CommandMessage; ticks++ {
		if ticks > 1000 {
			th.t.Fatal("the command never ends")
		}
		th.tick(1)
	}
	return ticks
}

func (th *theatre) advance() {
	th.talk.Advance(th.runner.Token())
	th.tick(1)
}

// edit saves a new script. The files are replaced, since pictures are being read from them.
func (th *theatre) edit(script string) {
	th.t.Helper()
	th.scripts.ReloadFrom(fstest.MapFS{"main.rep": text(script)}, ".")
	if _, err := th.scripts.Wait(); err != nil {
		th.t.Fatal(err)
	}
	th.tick(2)
}

func (th *theatre) has(want string) {
	th.t.Helper()
	if got := fmt.Sprint(th.State()); got != want {
		th.t.Fatalf("the stage is %s, want %s\n%s", got, want, &th.log)
	}
}

func TestCommandsAndMoods(t *testing.T) {
	th := play(t, `>> background(blue_sea)
>> show(Mira)
>> show("old tom", right, slide, 2)
>> music(waltz)
Mira: #sad #loud One.
Old Tom: Two.
>> move(Mira, far_left)
>> turn("Old Tom", left)
>> tint("#88f")
Mira: #neutral Three.
>> hide()
>> background(none)
>> music(none)
>> tint(none)
Four.`)
	th.has("{blue_sea [{mira sad center false} {old_tom  right false}] mira  waltz}")
	th.advance()
	th.has("{blue_sea [{mira sad center false} {old_tom  right false}] old_tom  waltz}")
	th.advance()
	th.has("{blue_sea [{mira neutral far_left false} {old_tom  right true}] mira #88f waltz}")
	th.advance()
	th.has("{ []   }")
	if th.log.Len() > 0 {
		t.Error(&th.log)
	}
}

func TestEverySyntaxAndOtherNames(t *testing.T) {
	for name, script := range map[string]string{
		"a.dialogue.md": "`Place(\"red\", \"fade\", \"0.5\")` `Enter(\"Mira\", \"door\")`\n\nMira: Hello. #mood=sad\n",
		"a.yarn":        "title: Start\n---\n<<Place red fade 0.5>>\n<<Enter Mira door 100 nowait>>\n<<tint \"#fff\" cut>>\n<<tint none>>\nMira: Hello. #sad\n===\n",
		"a.rumor":       "$ Place(\"red\")\n$ Enter(\"Mira\", \"sad\", \"door\", 1)\n$ who = \"Mira\"\nsay who \"Hello.\"\n",
	} {
		config := text("[commands]\nbackground = 'Place'\nshow = 'Enter'\n[places]\ndoor = 0.9\n")
		th := open(t, name, fstest.MapFS{name: text(script), "scene.toml": config}, Options{})
		th.ticksToLine()
		th.has("{red [{mira sad door false}] mira  }")
	}
}

func TestAMistakenCommandIsSkippedAndSaysWhatItTakes(t *testing.T) {
	for command, want := range map[string]string{
		"background(red, wipe)": "one of cut, dissolve", "show()": "needs a name", "move(Mira, door)": "far_left, far_right",
		"turn(Mira)": "left or right", "tint(reddish)": "no colour", "shake(-1)": "from 0 to 600", `shake("NaN")`: "from 0 to 600",
	} {
		th := play(t, ">> await "+command+"\nOn.")
		if log := th.log.String(); th.stop().Line.Text != "On." || !strings.Contains(log, want) || !strings.Contains(log, "main.rep:2") {
			t.Errorf("%s: %s", command, log)
		}
	}
}

func TestHowLongATransitionIsWaitedFor(t *testing.T) {
	const script = ">> await background(red, fade, 2)\nOn."
	if ticks := play(t, script).ticksToLine(); ticks < 120 || ticks > 123 {
		t.Errorf("two seconds took %d ticks", ticks)
	}
	reduced := open(t, "main.rep", fstest.MapFS{"main.rep": text(node(script))}, Options{Settings: &ui.Settings{ReducedMotion: true}})
	if ticks := reduced.ticksToLine(); ticks > 12 {
		t.Errorf("with reduced motion it took %d ticks", ticks)
	}
	for _, press := range []ui.Controls{{Held: ui.Confirm}, {PointerDown: true}, {Held: ui.Skip}} {
		th := play(t, script)
		th.tick(10)
		th.held = press
		if ticks := th.ticksToLine(); ticks > 2 || th.Moving() {
			t.Errorf("after %+v it took %d ticks", press, ticks)
		}
	}

	th := play(t, "First.\n"+script)
	th.held.Held = ui.Confirm
	th.advance()
	th.talk.SetPaused(true)
	th.tick(200)
	th.talk.SetPaused(false)
	if ticks := th.ticksToLine(); ticks < 115 {
		t.Errorf("the press that led to it, or the pause, left only %d ticks", ticks)
	}

	th = play(t, ">> await sound(bell)\nOn.")
	th.tick(30)
	waited := th.stop().Kind == ebreplique.CommandMessage
	th.effects = nil
	if ticks := th.ticksToLine(); !waited || ticks > 2 {
		t.Errorf("a sound was waited for: %v, and then for %d ticks", waited, ticks)
	}
}

func TestAPressFinishesWhatWasMovingAndNotWhatItLeadsTo(t *testing.T) {
	th := play(t, ">> show(Mira, cut)\n>> tint(red, 60)\nOne.\nMira: #sad Two.")
	th.held.Held = ui.Confirm
	th.advance()
	if tint, face := &th.view.tint[1], &th.view.figures[0].face.progress; tint.moving() || !face.moving() {
		t.Errorf("the tint is %+v, and the change of mood %+v", tint, face)
	}
}

func TestPicturesAreDecodedAheadDownEveryBranch(t *testing.T) {
	th := open(t, "main.rep", fstest.MapFS{
		"main.rep":  text(node("One.\n-> A\n    >> background(red)\n-> B\n    => other.rep#far\n>> show(Mira)\nMira: #sad Two.\n=> END\n>> show(Mira, glad)")),
		"other.rep": text(":= far\n>> background(blue_sea)\n---\n"),
	}, Options{})
	var held []string
	for _, p := range th.store.held {
		held = append(held, p.id)
	}
	if got := fmt.Sprint(held); got != "[characters/mira/neutral backgrounds/red characters/mira/sad backgrounds/blue_sea]" {
		t.Error(got)
	}
}

func TestMemoryStaysBoundedOver500Backgrounds(t *testing.T) {
	const size, room = 4 * 64 * 64, 5
	files, script, picture := fstest.MapFS{}, "", stripes(64, 64, red)
	for i := range 500 {
		files[fmt.Sprintf("backgrounds/b%d.png", i)] = picture
		script += fmt.Sprintf("Line.\n>> background(b%d, cut)\n", i)
	}
	files["main.rep"] = text(node(script + "End."))
	th := open(t, "main.rep", files, Options{Memory: room * size})
	for i := range 500 {
		if th.store.get(fmt.Sprint("backgrounds/b", i)).image == nil {
			t.Fatalf("background %d was not decoded ahead", i)
		}
		th.advance()
		inMemory := 0
		for _, p := range th.store.pictures {
			if p.image != nil {
				inMemory++
			}
		}
		if inMemory > room {
			t.Fatalf("%d pictures are in memory", inMemory)
		}
	}
}

func TestMemoryBelowZeroKeepsOnlyWhatShows(t *testing.T) {
	script := node("One.\n>> background(red, cut)\nTwo.\n>> background(blue_sea, cut)\nThree.")
	th := open(t, "main.rep", fstest.MapFS{"main.rep": text(script)}, Options{Memory: -1})
	th.advance()
	if held := th.store.held; len(held) != 1 || held[0].id != "backgrounds/red" {
		t.Errorf("%d pictures are in memory", len(held))
	}
}

// slowServer cannot list its files, and opens none until it is let.
type slowServer struct {
	files fs.FS
	let   chan struct{}
}

func (s slowServer) Open(name string) (fs.File, error) {
	if !strings.HasSuffix(name, ".png") {
		return nil, fs.ErrNotExist
	}
	<-s.let
	return s.files.Open(name)
}

func TestNoFrameWaitsForAFileThatCannotEvenBeListed(t *testing.T) {
	th := play(t, "One.\n>> await background(red, 0.1)\nTwo.")
	server := slowServer{art, make(chan struct{})}
	th.Stage = New(th.talk, server, &Options{Input: th.options.Input})
	th.talk.Advance(th.runner.Token())
	for range 100 {
		th.talk.Update()
		th.Update()
	}
	if !th.Moving() || th.stop().Kind != ebreplique.CommandMessage {
		t.Fatal("the transition went on without its picture")
	}
	close(server.let)
	if th.ticksToLine(); th.view.background.new.image == nil {
		t.Error(th.view.background.new.err)
	}
}

func TestABadFileIsReportedOnceAndMendedByAReload(t *testing.T) {
	whole := stripes(32, 18, red, blue).Data
	th := open(t, "main.rep", fstest.MapFS{
		"main.rep":             text(node(">> await background(cut_short)\n>> show(Mira, sadd)\n>> show(giant)\nOne.\nTwo.")),
		"characters/giant.png": stripes(1, 5000, red), "backgrounds/cut_short.png": {Data: whole[:len(whole)-30]},
	}, Options{})
	th.ticksToLine()
	th.advance()
	for _, want := range []string{"main.rep:2: backgrounds/cut_short.png is damaged", "main.rep:3: there is no file characters/mira/sadd", "did you mean `sad`", "at most 4096"} {
		if strings.Count(th.log.String(), want) != 1 {
			t.Errorf("want %q once in:\n%s", want, &th.log)
		}
	}
	for i, file := range []*fstest.MapFile{{Data: whole}, stripes(5, 5, green)} {
		file.ModTime = time.Unix(int64(i), 0)
		th.files["backgrounds/cut_short.png"] = file
		th.Reload()
		th.tick(2)
		if p := th.view.background.new; p.err != nil || p.size.X != []int{32, 5}[i] {
			t.Errorf("after reload %d it is %v: %v", i, p.size, p.err)
		}
	}
}

func TestACrowdIsBounded(t *testing.T) {
	th := play(t, "[let $n = 0]\n[while $n < 300]\n    [let $n += 1]\n    >> show($n, cut)\nFull.")
	if crowd := th.State().Characters; len(crowd) != mostCharacters || crowd[0].Name != "237" || len(th.view.figures) != mostCharacters {
		t.Errorf("%d figures for %v", len(th.view.figures), crowd)
	}
}
