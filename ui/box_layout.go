package ui

import (
	"cmp"

	"github.com/ebreplique/replique/ui/layout"
)

// arrangement is all that the box's layout depends on, besides its theme and its words.
type arrangement struct {
	layout.View
	hideUnavailable, hasMenu bool
	stagePage                int
}

func (b *Box) forgetLayout() {
	b.stage.view = nil
	b.menu.items = nil
}

// lay brings the layout up to date. It costs nothing while nothing changes.
func (b *Box) lay() {
	now := arrangement{layout.View{
		Screen: b.screen, Bounds: b.Bounds, Scale: b.Scale, TextScale: b.Settings.TextScale,
		Portrait: b.stage.portrait != nil, RightToLeft: b.rightToLeft, Page: b.page > 0,
	}, b.Settings.HideUnavailable, b.waitsFor == forChoice && b.menu.appeared, b.stage.page}
	if now.View != b.laidFor.View {
		b.emptyFrame = b.look.metrics.Frame(now.View)
		b.forgetLayout()
		b.historyView.forgetLayout()
	}
	if now != b.laidFor || b.stage.view == nil || now.hasMenu && b.menu.items == nil {
		b.frame = b.emptyFrame
		if b.stage.view == nil {
			b.layStage()
		}
		now.stagePage = b.stage.page
		b.laidFor = now
		b.arrange()
	}
	if b.prompt != nil {
		b.layPrompt()
	}
	if b.historyView.open || b.historyView.fader.progress > 0 {
		b.historyView.lay(&b.history, &b.emptyFrame, b.look)
	}
}

func (b *Box) layStage() {
	b.stage.lay(b.frame.Line, b.look, b.look.ink)
	params := b.frame.Name
	if b.page > 0 {
		params.Width = b.frame.Text.W
	}
	b.name = newParagraph(b.stage.name, params, b.look, white)
	b.plateColor = b.look.speakerColor(b.stage.line.Speaker)
}

// arrange fits the frame around the text, the earlier lines of a page, and the choices.
func (b *Box) arrange() {
	f, menu := &b.frame, &b.menu
	question, menuHeight := b.stage.height(), float32(0)
	if question > 0 {
		question += round(f.Em * 0.25)
	}
	if b.laidFor.hasMenu {
		menu.lay(f, b.look, b.laidFor.hideUnavailable, b.roomForChoices(question))
		menuHeight = menu.area.H + question - b.stage.height()
	}
	b.above = nil
	if b.page > 0 {
		b.layPage(menuHeight)
	}
	switch {
	case !b.laidFor.hasMenu:
	case f.ChoiceStyle == ChoiceInside:
		b.placeMenuInside(question)
	default:
		b.placeMenuBeside()
	}
}

// roomForChoices returns the height that the choices may take. Inside the box they also get the rows that the question leaves.
func (b *Box) roomForChoices(question float32) float32 {
	f := &b.frame
	switch {
	case b.page > 0:
		return f.Text.H - b.name.Pages[0].Height - question
	case f.ChoiceStyle == ChoiceInside:
		return f.Choices.H + f.Text.H - question
	}
	return f.Choices.H - 2*f.ChoiceBorder
}

func (b *Box) placeMenuInside(question float32) {
	f, menu := &b.frame, &b.menu
	if b.page == 0 && b.Bounds.Empty() {
		f.Grow(max(question+menu.area.H-f.Text.H, 0))
	}
	menu.area.Y = f.Text.Y + question
	if b.look.ChoiceAlign == ChoicesAsUsual {
		menu.area.X, menu.area.W = f.Choices.X, f.Choices.W
	} else {
		menu.align(f.Choices, b.look.ChoiceAlign)
	}
}

// placeMenuBeside stacks the choices against the panel or, with no panel, where it would be.
func (b *Box) placeMenuBeside() {
	f, menu, usual := &b.frame, &b.menu, ChoicesAtEnd
	room := f.Choices.Inset(0, f.ChoiceBorder)
	switch {
	case room.Y >= f.Panel.Y:
		menu.area.Y = room.Y
	case !b.stage.isEmpty():
		menu.area.Y = max(room.Bottom()-menu.area.H, room.Y)
	default:
		menu.area.Y = f.Panel.Bottom() - round(f.Em/2) - f.ChoiceBorder - menu.area.H
		usual = ChoicesCentered
	}
	menu.align(f.Panel.Inset(f.ChoiceBorder, 0), cmp.Or(b.look.ChoiceAlign, usual))
}
