package lsp

import (
	"regexp"
	"sync"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/rumor"
	"github.com/ebreplique/replique/internal/front/syntax"
)

// A half-typed line seldom parses, so what fits at the cursor is told from the text before it.

// situation says what to offer where the text before the cursor matches. The
// pattern's last group is what a completion replaces. One group before it is
// the file in a jump's target.
type situation struct {
	pattern *regexp.Regexp
	offers  []offer
}

// offer is a kind of name, and the text to put around it.
type offer struct {
	kind          kind
	before, after string
	// keywords lists the words of keywordKind.
	keywords []string
}

func when(pattern string, offers ...offer) situation {
	return situation{regexp.MustCompile(pattern + `$`), offers}
}

func keywords(words ...string) offer { return offer{kind: keywordKind, keywords: words} }

// typing is how names are typed in one syntax, which no tree can tell.
type typing struct {
	// situations are tried in order, and the first that matches counts.
	situations []situation
	// inComment, if set, tells whether the text before the cursor ends in a comment.
	inComment func(string) bool
	// escapesPaths says that a path is written as a URL, and quotesSpeakers that a name with blanks needs quotes.
	escapesPaths, quotesSpeakers bool
	// readsGame says that scripts read variables that only the game sets, so any that is read is offered.
	readsGame bool
}

// typingOf takes the path of a file in some syntax.
func typingOf(path string) typing { return typings()[syntax.Of(path).Extensions[0]] }

// typings holds that of each syntax, by its first extension. One that is
// missing has every feature but completion.
var typings = sync.OnceValue(func() map[string]typing {
	const (
		word  = `([\pL\pN\pM_]*)`
		words = `((?:[\pL_][\pL\pN\pM_ .'’-]*)?)`
		// inBracket ends in a bracket that is open, and outside any string.
		inBracket = `(?:^|[^\\])\[(?:[^\]"]|"(?:[^"\\]|\\.)*")*?`
		listItem  = "^[\\s>]*(?:(?:[-*+]|\\d+[.)])\\s+)*(?:`[^`]*`\\s*)*"
	)
	nodes, files, variables, tags := offer{kind: nodeKind}, offer{kind: fileKind}, offer{kind: variableKind}, offer{kind: tagKind}
	speakers, commands, functions := offer{kind: speakerKind, after: ": "}, offer{kind: commandKind, after: "()"}, offer{kind: functionKind}
	phrases, features := offer{kind: phraseKind}, offer{kind: featureKind}
	return map[string]typing{
		".rep": {inComment: endsInComment, situations: []situation{
			when(`^\s*<?=>\s+([^#]+)#(.*)`, nodes),
			when(`^\s*=>\s+(.*)`, nodes, files, keywords("END", "RETURN")),
			when(`^\s*<=>\s+(.*)`, nodes, files),
			when(`^\s*<?=>()`, offer{kind: nodeKind, before: " "}, offer{kind: fileKind, before: " "}),
			when(`^\s*>>\s+(?:await\s+)?`+word, commands),
			when(`^\s*>>()`, offer{kind: commandKind, before: " ", after: "()"}),
			when(`\$`+word, variables),
			when(`^\s*\[pick\s+`+word, keywords(rep.PickModes()...)),
			when(`^\s*\[`+word, keywords("let", "if", "elif", "else", "while", "break", "continue", "once", "pick", "option"), functions),
			when(`^\s*->.*[^\\]\[`+word, keywords("if", "once"), functions),
			when(`\bvisits\("([^#"]+)#([^"]*)`, nodes),
			when(`\bvisits\(`+word, nodes),
			when(`\bphrase\("?`+word, phrases),
			when(inBracket+`\shas\s+`+word, features),
			when(`(?:`+inBracket+`|^\s*>>(?:[^"]|"(?:[^"\\]|\\.)*")*?)`+word, functions),
			when(`(?:^|[\s:])#`+word, tags),
			when(`^\s*`+words, speakers, offer{kind: commandKind, before: ">> ", after: "()"}),
		}},
		".dialogue.md": {escapesPaths: true, quotesSpeakers: true, readsGame: true, situations: []situation{
			when(`=>\s*\[[^\]]*\]\(([^#)]+)#([^)]*)`, nodes),
			when(`=>\s*\[[^\]]*\]\(#([^)]*)`, nodes, keywords("END")),
			when(`=>\s*\[[^\]]*\]\(([^)]*)`, offer{kind: nodeKind, before: "#"}, files),
			when("^(?:[^`]|`[^`]*`)*`\""+word, variables),
			when("^(?:[^`]|`[^`]*`)*`"+word, commands, offer{kind: variableKind, after: "?"}),
			when(`[^\s#].*\s#`+word, tags),
			when(listItem+word, speakers),
		}},
		".rumor": {situations: []situation{
			when(`^(?:[^"]|"(?:[^"\\]|\\.)*")*#(.*)`),
			when(`^\s*(?:jump|call)\s+`+word, nodes),
			when(`^\s*\$\s*`+word, commands, variables),
			when(`^\s*`+word, keywords(rumor.Commands...)),
			when(`(?:^(?:[^"]|"(?:[^"\\]|\\.)*")*?|\{[^{}"]*?)`+word, variables, functions),
		}},
		".phrases": {situations: []situation{
			when(`@`+word, phrases),
			when(inBracket+`\$`+word, variables),
			when(inBracket+`\shas\s+`+word, features),
			when(inBracket+word, functions),
		}},
	}
})

func endsInComment(text string) (found bool) {
	for line := range rep.Lines(source.New("", text)) {
		found = line.Comment.End > line.Comment.Start
	}
	return found
}
