package source

import "strings"

// Kind is the syntax that a file is written in.
type Kind uint8

// The kinds.
const (
	None Kind = iota
	Replique
	Markdown
	Rumor
	Phrases
)

var extensions = [...]struct {
	text string
	kind Kind
}{{".rep", Replique}, {".replique", Replique}, {".dialogue.md", Markdown}, {".rumor", Rumor}, {".phrases", Phrases}}

// KindOf returns the syntax that a file's extension stands for, in any letter case.
func KindOf(name string) Kind {
	for _, extension := range extensions {
		if at := len(name) - len(extension.text); at >= 0 && strings.EqualFold(name[at:], extension.text) {
			return extension.kind
		}
	}
	return None
}

// IsScript reports whether a file of this kind has nodes that a jump can enter.
func (k Kind) IsScript() bool { return k != None && k != Phrases }
