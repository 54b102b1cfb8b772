package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"

	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/ui/layout"
)

const defaultAnswerLength, longestAnswer = 12, 200

// prompt takes a short text from the player: from a keyboard, or from keys on the screen.
type prompt struct {
	// token names the command that waits for the text.
	token ebreplique.Token
	// question is empty if the line before the command asks it.
	question string
	text     string
	// limit is in characters, as a reader counts them.
	limit int
	// age is the seconds for which the player has had it in view.
	age      float64
	answered bool

	keys   promptKeys
	typing typing
	view   promptView
}

// Ask is the handler of a command that asks the player for a short text, such as a name:
//
//	talk.Command("ask", box.Ask, ebreplique.Resumable, ebreplique.Reversible)
//
// A script then writes [let $name = await ask("Who are you?", "Ash", 8)], and may leave out
// any last arguments. With no question, the line before asks it. The limit is 12 characters by default.
func (b *Box) Ask(call ebreplique.Call, question, suggestion *string, limit *int) ebreplique.Flow {
	p := &prompt{token: call.Token, limit: defaultAnswerLength}
	if question != nil {
		p.question = *question
	}
	if limit != nil {
		p.limit = min(max(*limit, 1), longestAnswer)
	}
	if suggestion != nil {
		p.setText(*suggestion)
	}
	b.prompts = append(b.prompts, p)
	return ebreplique.Blocking
}

// Prompt returns the text in the prompt, and whether one is showing.
func (b *Box) Prompt() (text string, showing bool) {
	if b.prompt == nil {
		return "", false
	}
	return b.prompt.text, true
}

func (b *Box) promptOf(runner *ebreplique.Runner) *prompt {
	at := slices.IndexFunc(b.prompts, func(p *prompt) bool { return p.token.Runner() == runner && p.token.Valid() })
	if at < 0 {
		return nil
	}
	return b.prompts[at]
}

// followPrompts opens the prompt of the box's runner once its text has been seen, and drops those that are over.
func (b *Box) followPrompts() {
	var due *prompt
	if b.waitsFor == forCommand && b.stage.onLastPage() && !b.stage.typing() && !b.isHidden() {
		due = b.promptOf(b.runner)
	}
	if b.prompt != nil && (b.prompt != due || b.isFrozen() || b.historyView.open) {
		b.prompt.typing.stop()
		b.prompt.age = 0
	}
	opens := due != nil && due != b.prompt
	b.prompt = due
	b.prompts = slices.DeleteFunc(b.prompts, func(p *prompt) bool { return !p.token.Valid() })
	if opens {
		b.openPrompt(due)
	}
}

func (b *Box) openPrompt(p *prompt) {
	language := b.feed.talk.Language()
	p.keys = newPromptKeys(b.options.PromptKeys, language)
	p.view = promptView{}
	// A phone's own keyboard would cover the game, so there it waits for a tap on the text.
	p.typing.focused = b.gestures.fingerSize(b.screen) == 0
	b.gestures.forget()
	b.skipLocked = false
	if b.options.OnAnnounce != nil && p.question != "" {
		b.options.OnAnnounce(Announcement{Text: p.question, Language: language})
	}
}

func (b *Box) promptQuestion() *layout.Text {
	if b.prompt.question == "" {
		return b.stage.text
	}
	return layout.PlainText(b.prompt.question, b.feed.talk.Language())
}

func (b *Box) updatePrompt(seconds float64) {
	p, g := b.prompt, &b.gestures
	if p.answered {
		return
	}
	typed, keyIsDown := p.typing.update(p, b.feed.talk.Logger)
	if keyIsDown {
		// The keys that the box knows as actions, such as W and Space, are letters here.
		g.pressed = 0
		b.tookInput = true
	}
	p.age += seconds
	if p.age < b.choiceDelay() {
		typed &^= Confirm
		g.pressed &^= Confirm
		g.forgetTap()
	}
	if g.tapped && p.view.field.Contains(g.x, g.y) {
		p.typing.focused = true
	}
	pressed := p.keys.update(g)
	if g.pressed&Cancel != 0 {
		pressed.action = Left
	}
	if p.press(cmp.Or(pressed, promptKey{action: typed})) {
		p.typing.stop()
		p.answered = true
		_ = b.feed.talk.Answer(p.token, strings.TrimSpace(p.text)) // A string this short always converts.
	}
}

// press acts on a key, and reports whether it has accepted the text. An empty text is not accepted.
func (p *prompt) press(key promptKey) (accepted bool) {
	if key == (promptKey{}) {
		return false
	}
	p.typing.settle()
	switch key.action {
	case Confirm:
		return p.text != ""
	case Left:
		p.text = firstCharacters(p.text, countCharacters(p.text)-1)
	case Right:
		p.setText(p.text + " ")
	case Up:
		p.keys.turnPage()
	default:
		if p.text == "" && unicode.IsUpper(key.letter) && p.keys.page == 0 {
			p.keys.turnPage() // A name has one capital.
		}
		p.setText(p.text + string(key.letter))
	}
	return false
}

// setText keeps what fits of a text, less any leading space and control character, such as a pasted line feed.
func (p *prompt) setText(text string) {
	const mostBytesPerCharacter = 64
	text = strings.ToValidUTF8(text[:min(len(text), mostBytesPerCharacter*p.limit)], "")
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return -1
		}
		return r
	}, text)
	p.text = firstCharacters(strings.TrimLeftFunc(text, unicode.IsSpace), p.limit)
}

// characters cuts a text into what a reader takes for characters.
func characters(text string) (all []string) {
	var cutter segmenter.Segmenter
	cutter.Init([]rune(text))
	for each := cutter.GraphemeIterator(); each.Next(); {
		all = append(all, string(each.Grapheme().Text))
	}
	return all
}

func countCharacters(text string) int { return len(characters(text)) }

func firstCharacters(text string, n int) string {
	all := characters(text)
	return strings.Join(all[:min(max(n, 0), len(all))], "")
}
