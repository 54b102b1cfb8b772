package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

var keywordDocs = map[string]string{
	"let":        "[let $name = value] sets a variable, or a key or an item inside one. += and -= change it.",
	"local":      "[local $name = value] makes a variable that lasts to the end of its block, and that no other node sees.",
	"if":         "[if condition] guards the block below it, or the line that it ends. Inside a text it guards the words up to [/if].",
	"elif":       "[elif condition] is tried when no branch before it holds.",
	"else":       "[else] plays when no branch holds, no choice is available, or no option takes part.",
	"while":      "[while condition] repeats its block.",
	"for":        "[for $item in list] repeats its block for each item. At the end of a choice it gives one choice for each.",
	"in":         "[for $item in list] reads the list once.",
	"break":      "[break] leaves the innermost loop.",
	"continue":   "[continue] starts the next round of the innermost loop.",
	"once":       "once plays only the first time, in the whole story. It may be followed by per runner, and by if condition.",
	"per runner": "per runner makes each runner remember apart, so that thirty guards each greet the player once.",
	"pick":       "[pick mode] plays one of the options below it. [pick mode from pool] plays one of a pool's storylets.",
	"from":       "from pool picks among the nodes that start with [storylet pool], in every file.",
	"option":     "[option once weight w if condition] is an option of a pick that has a block. Each part may be left out.",
	"storylet":   "[storylet pool once weight w if condition] puts its node in a pool. It is the node's first statement.",
	"weight":     "weight w makes an option likelier, or the winner under best. At 0 it takes no part.",
	"random":     "Draws an option by weight.",
	"shuffle":    "Draws by weight, and repeats none until all have played.",
	"cycle":      "Plays the options in written order, and starts again.",
	"sequence":   "Plays the options in written order, and then the last for ever.",
	"best":       "Plays the heaviest option, or the most specific storylet; among equals, the least recently played.",
	"fresh":      "Plays the option that has played least often; among equals, the heaviest.",
	"pause":      "[pause] waits for the player, and [pause 1.5] for that many seconds.",
	"clear":      "[clear] empties the stage, so the box closes until the next line.",
	"nowait":     "[nowait] ends a line that goes on without the player.",
	"timeout":    "[timeout 5] ends a choice. Its group then has that many seconds, and this choice is the default.",
	"await":      "await waits until the game has finished a command. As the value of a [let] or a [local], it gives the command's answer.",
	"END":        "Finishes the dialogue, whatever detours wait.",
	"RETURN":     "Comes back from the latest detour, or finishes if none waits.",
}

// explainKeyword returns nil unless the cursor is on a word that completion would offer there as a keyword.
func (s *server) explainKeyword(at protocol.TextDocumentPositionParams) *protocol.Hover {
	_, file := s.script(at.TextDocument)
	if file == nil || !typingOf(file.Path).explainsKeywords {
		return nil
	}
	src := file.Source
	offset := offsetOf(src, at.Position)
	lineStart := src.LineSpan(src.LineOf(offset)).Start
	end := offset + int32(tree.NameLength(src.Text[offset:]))
	offers, groups := typingOf(file.Path).at(src.Text[lineStart:end])
	for _, o := range offers {
		word := groups[len(groups)-1]
		if i := slices.IndexFunc(o.keywords, func(keyword string) bool { return slices.Contains(strings.Fields(keyword), word) }); i >= 0 {
			return plainHover(keywordDocs[o.keywords[i]], rangeOf(src, source.Span{Start: end - int32(len(word)), End: end}))
		}
	}
	return nil
}
