package main

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/internal/tools/boxflags"
	"github.com/ebreplique/replique/ui"
)

func TestMain(m *testing.M) {
	if os.Getenv("REPLIQUE_PREVIEW_MAIN") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// desk is a writer's folder, with a preview whose keys and mouse the test holds.
type desk struct {
	*preview
	t    *testing.T
	held ui.Controls
	key  ebiten.Key
}

const noKey = ebiten.KeyF24

func open(t *testing.T, given flags, files ...string) *desk {
	t.Chdir(t.TempDir())
	d := &desk{t: t, key: noKey}
	for pair := range slices.Chunk(files, 2) {
		d.save(pair[0], pair[1])
	}
	var err error
	d.preview, err = newPreview(&given)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.scripts.close)
	d.devices = ui.InputFunc(func() ui.Controls { return d.held })
	d.pressed = func(key ebiten.Key) bool { return key == d.key }
	return d
}

func (d *desk) save(name, text string) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) tick() {
	d.box.Settings.Instant = true
	if err := d.Update(); err != nil {
		d.t.Fatal(err)
	}
	d.key = noKey
}

// seen returns the text in the window.
func (d *desk) seen() string {
	lines := slices.Concat([]string{d.box.Text()}, d.problems(), d.notes.all(), d.commands)
	for _, l := range d.lists() {
		lines = append(lines, l.title)
		for _, r := range l.rows {
			lines = append(lines, r.text)
		}
	}
	return strings.Join(lines, "\n")
}

// sees waits until the window shows each text, and none that has a ! before it.
func (d *desk) sees(texts ...string) {
	d.t.Helper()
	wrong := func(text string) bool {
		text, absent := strings.CutPrefix(text, "!")
		return strings.Contains(d.seen(), text) == absent
	}
	for giveUp := time.Now().Add(20 * time.Second); ; time.Sleep(time.Millisecond) {
		d.tick()
		if !slices.ContainsFunc(texts, wrong) {
			return
		} else if time.Now().After(giveUp) {
			d.t.Fatalf("want %q in:\n%s", texts, d.seen())
		}
	}
}

func (d *desk) click(at image.Point) {
	d.held.Pointer = at
	for _, down := range []bool{false, true, false} {
		d.held.PointerDown = down
		d.tick()
	}
}

func (d *desk) goOn() { d.click(d.stageArea.Min.Add(image.Pt(5, 5))) }

const story = `:= start
Ana: You have [$gold].
[let $gold += 1]
>> await bow(low, 2)
Ana: Now [$gold].
-> Stay
    Ana: Good.
-> Leave
    Ana: Farewell.
---
:= cellar
Ana: Dark, with [$gold].
---
`

var withGold = []string{"replique.toml", "[variables]\ngold = 3\n", "main.rep", story}

func TestPlayingRewindingAndStartingElsewhere(t *testing.T) {
	d := open(t, flags{File: "main.rep"}, withGold...)
	d.sees("You have 3.", "$gold = 3", "main.rep, line 2")
	d.goOn()
	d.sees("Now 4.", "$gold = 4", `>> bow("low", 2)`)
	d.key = ebiten.KeyBackspace
	d.sees("You have 3.", "$gold = 3", "!bow")
	d.goOn()
	d.sees("Now 4.")
	d.click(d.rowBounds(&d.nodeList, 1).Min)
	d.sees("Dark, with 4.")
	d.key = ebiten.KeyR
	d.sees("Dark, with 3.")
	d.key = ebiten.KeyPageUp
	d.sees("You have 3.")
}

func TestClicksReachAScaledScreen(t *testing.T) {
	d := open(t, flags{File: "main.rep", Screen: boxflags.Size{X: 320, Y: 180}}, withGold...)
	d.sees("You have 3.")
	d.goOn()
	d.sees("Now 4.")
	d.goOn()
	d.Draw(ebiten.NewImage(1200, 640))
	d.sees("line 6")
	for range 30 { // Choices ignore a hasty click.
		d.tick()
	}
	leave := d.box.Choices()[1].Bounds
	d.click(leave.Min.Add(leave.Max).Mul(d.stageArea.Dx()).Div(2 * 320).Add(d.stageArea.Min))
	d.sees("Farewell.")
}

func TestEditsShowAndMistakesAreToldUntilMended(t *testing.T) {
	for _, marker := range []string{"story/replique.toml", "story/notes.txt"} {
		t.Run(marker, func(t *testing.T) {
			script := func(line string) string { return ":= start\nAna: First.\n" + line + "\n---\n" }
			d := open(t, flags{File: "story/main.rep"}, marker, "", "story/main.rep", script("=> nowhere"))
			d.sees("main.rep:3:", "=> nowhere")
			d.save("story/main.rep", script("Ana: Second."))
			d.sees("First.", "!nowhere")
			d.goOn()
			d.sees("Second.")
			d.save("story/main.rep", script("Ana: Second, reworded."))
			d.sees("Second, reworded.")
			d.save("story/main.rep", script("[if]"))
			d.sees("Second, reworded.", "main.rep:3:")
			d.save("story/main.rep", script("Ana: Second.\nAna: [1 / 0]"))
			d.sees("Second.", "!error[")
			d.goOn()
			d.sees("Stopped by an error", "main.rep:4:")
			d.save("story/main.rep", script("Ana: Mended."))
			d.sees("First.", "!main.rep:4:")
		})
	}
}

func TestAFileInNoProjectBringsOnlyWhatItReaches(t *testing.T) {
	d := open(t, flags{File: "my scripts/é.rep"}, "my scripts/é.rep", ":= start\n=> ../far.rep#there\n---\n",
		"far.rep", ":= there\nFar.\n---\n", "my scripts/other.rep", ":= unrelated\n[if]\n---\n")
	d.sees("Far.", "!other.rep", "!unrelated")
	d.save("far.rep", ":= there\nFarther.\n---\n")
	d.sees("Farther.")
}

func TestAWorldFileStandsInForTheGame(t *testing.T) {
	world := "[vars]\nname = 'Bo'\n[functions]\n'price(\"lamp\")' = 7\n[subjects.Ana]\nAngry = true\nMana = 2\nAsleep = false\n"
	d := open(t, flags{File: "main.rep", World: "world.toml"}, "world.toml", world,
		"main.rep", ":= start\n[$name] [price(lamp)] [Ana has Angry] [Ana has Asleep] [Ana.Mana]\n---\n")
	d.sees("Bo 7 true false 2")
	d.save("world.toml", "[vars")
	d.sees("Bo 7", "world.toml:1:")
	d.save("world.toml", strings.Replace(world, "7", "9", 1))
	d.sees("Bo 9", "!world.toml")
}

func TestTheLanguageChangesOnTheLine(t *testing.T) {
	d := open(t, flags{File: "main.rep", Lang: "fr"}, "replique.toml", "[languages]\ntranslations = ['fr']\n",
		"main.rep", ":= start\nHello. #id:hi\n---\n", "locale/fr.po", "msgctxt \"hi\"\nmsgid \"Hello.\"\nmsgstr \"Bonjour.\"\n")
	d.sees("Bonjour.", "Language: fr")
	d.save("locale/fr.po", "msgctxt \"hi\"\nmsgid \"Hello.\"\nmsgstr \"Salut.\"\n")
	d.sees("Salut.")
	d.key = ebiten.KeyL
	d.sees("Hello.", "Language: en")
}

func TestTheCommandLine(t *testing.T) {
	self, _ := os.Executable()
	open(t, flags{File: "main.rep"}, withGold...)
	for args, want := range map[string]string{
		"--help":                   "replique-preview --node",
		"--version":                "replique-preview ",
		"gone.rep":                 "gone.rep",
		"replique.toml":            "cannot be played",
		"--node celar main.rep":    "did you mean `cellar`",
		"--lang fr main.rep":       "fr",
		"--font main.rep main.rep": "not a font",
		"--screen wide main.rep":   "such as 1280x720",
	} {
		cmd := exec.Command(self, strings.Fields(args)...)
		cmd.Env = append(os.Environ(), "REPLIQUE_PREVIEW_MAIN=1", "DISPLAY=")
		if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), want) || (err == nil) != (args == "--help" || args == "--version") {
			t.Errorf("%s: %v\n%s", args, err, out)
		}
	}
}

func TestPageModeAndThePromptPlayAndAreTakenBack(t *testing.T) {
	d := open(t, flags{File: "main.rep"}, "main.rep", ":= start\nOne.\n>> page_mode(true)\nTwo.\n[let $name = await ask(\"Who?\", \"Ash\")]\nHello, [$name].\n---\n")
	d.sees("One.")
	d.goOn()
	d.sees("Two.", "!page_mode")
	if !d.box.PageMode() {
		t.Error("the box shows no page")
	}
	d.goOn()
	d.tick()
	d.Draw(ebiten.NewImage(1200, 640))
	if text, prompts := d.box.Prompt(); !prompts || text != "Ash" {
		t.Errorf("the prompt shows: %v, with %q", prompts, text)
	}
	d.click(d.rowBounds(&d.actions, 0).Min)
	d.sees("Two.")
	d.key = ebiten.KeyBackspace
	d.sees("One.")
	if d.box.PageMode() {
		t.Error("the page stays after a rewind")
	}
}

func TestAWriterStagesASceneWithNoGo(t *testing.T) {
	picture, err := os.ReadFile("../../examples/novel/story/characters/moth/free.png")
	if err != nil {
		t.Fatal(err)
	}
	const script = ":= start\n>> await background(cellar, 0.1)\n>> bow()\nAna: Dark.\n[let $name = await ask()]\n---\n"
	d := open(t, flags{File: "main.rep"}, "main.rep", script)
	d.sees("Dark.", ">> background")
	d.save("backgrounds/cellar.png", string(picture[:200]))
	d.sees("Dark.", "cellar.png is damaged", ">> bow", "!>> background")
	d.save("backgrounds/cellar.png", string(picture))
	d.sees("Dark.", "!damaged")
	d.save("main.rep", strings.Replace(script, "cellar", "celar", 1))
	d.sees("Dark.", "main.rep:2: there is no file backgrounds/celar", "did you mean `cellar`", "!damaged")
	d.goOn()
	d.tick()
	d.key = ebiten.KeyR
	d.tick()
	if _, prompts := d.box.Prompt(); !prompts {
		t.Errorf("there is no prompt, or its letter R started afresh:\n%s", d.seen())
	}
}
