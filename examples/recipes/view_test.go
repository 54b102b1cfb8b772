package recipes

import (
	"fmt"
	"image"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui"
)

type view struct {
	talk       *ebreplique.Plugin
	runner     *ebreplique.Runner
	text, menu *ui.Label
	pressed    func(ebiten.Key) bool
}

func newView(talk *ebreplique.Plugin, runner *ebreplique.Runner) *view {
	v := &view{talk, runner, ui.NewLabel(nil), ui.NewLabel(nil), inpututil.IsKeyJustPressed}
	v.text.Bounds = image.Rect(40, 60, 600, 200)
	v.menu.Bounds = image.Rect(80, 220, 600, 460)
	v.menu.Settings.Instant = true
	return v
}

func (v *view) Update() {
	for message := range v.talk.Messages() {
		if message.Runner == v.runner {
			v.show(message)
		}
	}
	v.text.Update()
	stop, _ := v.runner.Current()
	switch stop.Kind {
	case ebreplique.LineMessage, ebreplique.PauseMessage:
		if v.pressed(ebiten.KeySpace) && !v.text.Advance() {
			v.talk.Advance(stop.Token)
		}
	case ebreplique.ChoicesMessage:
		for _, choice := range stop.Group.Choices {
			if choice.Available && v.pressed(ebiten.KeyDigit1+ebiten.Key(choice.Index)) {
				v.talk.Select(stop.Token, choice.Index)
			}
		}
	}
}

func (v *view) show(message ebreplique.Message) {
	switch message.Kind {
	case ebreplique.LineMessage:
		v.say(message.Line)
	case ebreplique.RestagedMessage:
		v.text.Set(dialogue.Speech{})
		for _, line := range message.Lines {
			v.say(line)
		}
	case ebreplique.ClearMessage, ebreplique.FinishedMessage:
		v.text.Set(dialogue.Speech{})
	case ebreplique.ChoicesMessage:
		menu := ""
		for _, choice := range message.Group.Choices {
			if choice.Available {
				menu += fmt.Sprintf("%d. %s\n", choice.Index+1, choice.Text)
			}
		}
		v.menu.Set(dialogue.Speech{Text: menu})
	}
}

func (v *view) say(line dialogue.Line) {
	if line.Append {
		v.text.Append(line.Speech, line.Spaced)
	} else {
		v.text.Set(line.Speech)
	}
}

func (v *view) Draw(screen *ebiten.Image) {
	v.text.Draw(screen)
	if stop, _ := v.runner.Current(); stop.Kind == ebreplique.ChoicesMessage {
		v.menu.Draw(screen)
	}
}

func TestAViewPlaysAndShowsItsQuestionAfterALoad(t *testing.T) {
	g := newGame(t, "stone.rep", nil)
	stone := g.talk.Attach(nil, "stone.rep", nil)
	v := newView(g.talk, stone)
	screen := ebiten.NewImage(640, 480)
	press := func(key ebiten.Key, ticks int) {
		v.pressed = func(asked ebiten.Key) bool { return asked == key }
		for range ticks {
			v.Update()
			g.talk.Update()
			v.Draw(screen)
		}
	}
	widths := func() [2]float64 {
		text, _ := v.text.Size()
		menu, _ := v.menu.Size()
		return [2]float64{text, menu}
	}
	stone.Start("start")
	press(ebiten.KeySpace, 10)
	save, atChoices := g.save(), widths()
	press(ebiten.KeyDigit2, 2)
	press(ebiten.KeySpace, 10)
	if atChoices[0] == 0 || atChoices[1] == 0 || stone.Running() || widths()[0] != 0 {
		t.Fatalf("the text and the menu were %v wide, and are now %v", atChoices, widths())
	}
	v = newView(g.talk, stone)
	if err := g.talk.Load(save); err != nil {
		t.Fatal(err)
	}
	press(ebiten.KeySpace, 10)
	if widths() != atChoices {
		t.Errorf("the text and the menu were %v wide, and after a load are %v", atChoices, widths())
	}
}
