package yarn

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// pinned is a line that has a #line or a #shadow tag.
type pinned struct {
	at       source.Span
	id, text string
}

func (p *parser) pin(speech *tree.Speech, text string) {
	for _, tag := range speech.Tags {
		switch {
		case tag.Name != "line" && tag.Name != "shadow" || tag.Value == "":
			continue
		case speech.Pin != nil:
			p.Errorf(tag.Span, "duplicate-line-id", "this line already has an id; keep one `#line:` or `#shadow:` tag")
		case tag.Name == "line":
			p.pins = append(p.pins, pinned{tag.Span, tag.Value, text})
		default:
			p.shadows = append(p.shadows, pinned{tag.Span, tag.Value, text})
		}
		speech.Pin = &tree.Pin{Span: tag.Span, ID: tag.Value, Borrowed: tag.Name == "shadow"}
	}
	if speech.Pin == nil && speech.Pinned().ID != "" { // in Yarn, #id is a tag like any other, and may repeat
		speech.Pin = &tree.Pin{}
	}
}

// checkShadows sees that each shadow reads as the line whose id it borrows.
func (p *project) checkShadows() {
	var sources map[string]string
	for _, s := range p.scripts {
		for _, shadow := range s.shadows {
			if sources == nil {
				sources = p.pinnedTexts()
			}
			switch text, found := sources[shadow.id]; {
			case !found:
				suggest(p, s.Errorf(shadow.at, "invalid-shadow", "no line has the tag `#line:%s`", shadow.id), "#shadow:", shadow.id, sources)
			case strings.Contains(text, hole):
				s.Errorf(shadow.at, "invalid-shadow", "a line that inserts a value cannot have a shadow; give this one a `#line:` tag of its own")
			case norm.NFC.String(text) != norm.NFC.String(shadow.text):
				s.Errorf(shadow.at, "invalid-shadow", "a shadow must read as its source does; write `%s`, or give this line its own id", text)
			}
		}
	}
}

func (p *project) pinnedTexts() map[string]string {
	texts := map[string]string{}
	for _, s := range p.scripts {
		for _, pin := range s.pins {
			if _, isTaken := texts[pin.id]; !isTaken {
				texts[pin.id] = pin.text
			}
		}
	}
	return texts
}
