package lsp

import (
	"regexp"
	"sync"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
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

// situations lists those of each syntax. The first that matches counts.
var situations = sync.OnceValue(func() map[source.Kind][]situation {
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
	return map[source.Kind][]situation{
		source.Replique: {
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
		},
		source.Markdown: {
			when(`=>\s*\[[^\]]*\]\(([^#)]+)#([^)]*)`, nodes),
			when(`=>\s*\[[^\]]*\]\(#([^)]*)`, nodes, keywords("END")),
			when(`=>\s*\[[^\]]*\]\(([^)]*)`, offer{kind: nodeKind, before: "#"}, files),
			when("^(?:[^`]|`[^`]*`)*`\""+word, variables),
			when("^(?:[^`]|`[^`]*`)*`"+word, commands, offer{kind: variableKind, after: "?"}),
			when(`[^\s#].*\s#`+word, tags),
			when(listItem+word, speakers),
		},
		source.Rumor: {
			when(`^(?:[^"]|"(?:[^"\\]|\\.)*")*#(.*)`),
			when(`^\s*(?:jump|call)\s+`+word, nodes),
			when(`^\s*\$\s*`+word, commands, variables),
			when(`^\s*`+word, keywords("say", "add", "choice", "choose", "clear", "pause", "if", "elif", "else", "label", "jump", "call", "return")),
			when(`(?:^(?:[^"]|"(?:[^"\\]|\\.)*")*?|\{[^{}"]*?)`+word, variables, functions),
		},
		source.Phrases: {
			when(`@`+word, phrases),
			when(inBracket+`\$`+word, variables),
			when(inBracket+`\shas\s+`+word, features),
			when(inBracket+word, functions),
		},
	}
})
