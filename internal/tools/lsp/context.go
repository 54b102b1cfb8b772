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
// the file in a jump's target, or the variable that a word is for.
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
	// explainsKeywords says that its keywords are those of [keywordDocs].
	explainsKeywords bool
}

// at returns what to offer after the start of a line, and the groups of the pattern that says so.
func (t typing) at(before string) ([]offer, []string) {
	if t.inComment != nil && t.inComment(before) {
		return nil, nil
	}
	for _, candidate := range t.situations {
		if groups := candidate.pattern.FindStringSubmatch(before); groups != nil {
			return candidate.offers, groups
		}
	}
	return nil, nil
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
		inBracket = `(?:^|[^\\])\[(?:[^\]"]|\[[^\]]*\]|"(?:[^"\\]|\\.)*")*?`
		// inCall ends in the arguments of a command or a jump, or in a header, and outside any string.
		inCall   = `^\s*(?:>>|<?=>|:=)(?:[^"]|"(?:[^"\\]|\\.)*")*?`
		variable = `\$([\pL\pN\pM_]+)\s*`
		listItem = "^[\\s>]*(?:(?:[-*+]|\\d+[.)])\\s+)*(?:`[^`]*`\\s*)*"
	)
	nodes, files, variables, tags := offer{kind: nodeKind}, offer{kind: fileKind}, offer{kind: variableKind}, offer{kind: tagKind}
	speakers, commands, functions := offer{kind: speakerKind, after: ": "}, offer{kind: commandKind, after: "()"}, offer{kind: functionKind}
	phrases, features := offer{kind: phraseKind}, offer{kind: featureKind}
	pools, enumWords := offer{kind: poolKind}, offer{kind: wordKind}
	return map[string]typing{
		".rep": {inComment: endsInComment, explainsKeywords: true, situations: []situation{
			when(`\$`+word, offer{kind: localKind}, variables),
			when(`^\s*<?=>\s+([^#"]+)#([^(\[]*)`, nodes),
			when(`^\s*=>\s+([^(\[]*)`, nodes, files, keywords("END", "RETURN")),
			when(`^\s*<=>\s+([^(\[]*)`, nodes, files),
			when(`^\s*<?=>()`, offer{kind: nodeKind, before: " "}, offer{kind: fileKind, before: " "}),
			when(`^\s*(?:>>|\[(?:let|local)\s.*=)\s*await\s+`+word, commands),
			when(`^\s*>>\s+`+word, commands, keywords("await")),
			when(`^\s*>>()`, offer{kind: commandKind, before: " ", after: "()"}),
			when(`(?:^\s*\[storylet\s+|^\s*\[pick\s.*\bfrom\s+|\bstorylets\("?)`+word, pools),
			when(`^\s*\[pick\s+`+word, keywords(rep.PickModes()...), keywords("from", "per runner")),
			when(`^\s*\[pick\s[^\]]*\s`+word, keywords("from", "per runner")),
			when(`^\s*\[(?:option|storylet\s+\S+)\s+(?:once\s+)?(?:per runner\s+)?(?:weight\s+\S+\s+)?`+word, keywords("once", "per runner", "weight", "if")),
			when(`\[once\s+(?:per runner\s+)?`+word, keywords("if", "per runner")),
			when(`\[for\s+\$\S+\s+`+word, keywords("in")),
			when(`\[/`+word, keywords("if")),
			when(`^\s*\[`+word, functions, keywords(
				"let", "local", "if", "elif", "else", "while", "for", "break", "continue", "once", "pick", "option", "storylet", "pause", "clear")),
			when(`^\s*->.*[^\\]\[`+word, keywords("if", "elif", "else", "once", "timeout", "for"), functions),
			when(`^\s*(?:>>|<?=>).*[\s)]\[`+word, keywords("if", "once"), functions),
			when(`[^\\]\[`+word, keywords("if", "elif", "else", "once", "nowait"), functions),
			when(variable+`[=!]?=\s*"`+word, enumWords),
			when(`^\s*\[(?:let|local)\s+`+variable+`=\s*`+word, enumWords, functions, keywords("await")),
			when(variable+`[=!]=\s*`+word, enumWords, functions),
			when(`\bvisits\("([^#"]+)#([^"]*)`, nodes),
			when(`\bvisits\(`+word, nodes),
			when(`\bphrase\("?`+word, phrases),
			when(inBracket+`\shas\s+`+word, features),
			when(`(?:`+inBracket+`|`+inCall+`)`+word, functions),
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
		".yarn": {situations: []situation{
			when(`//(.*)`),
			when(`\$`+word, variables),
			when(`(?:<<\s*(?:jump|detour)\s+|\b(?:visited|visited_count|has_any_content)\(")`+word, nodes),
			when(`<<\s*`+word, offer{kind: commandKind}, keywords(
				"set", "declare", "if", "elseif", "else", "endif", "once", "endonce", "jump", "detour", "return", "stop", "wait", "call", "enum", "case", "endenum")),
			when(`(?:<<\s*(?:set|declare|if|elseif|once|call)\s[^>]*?|\{[^}]*?|^when:.*?)`+word, functions, keywords("visited", "has_any_content")),
			when(`\s#`+word, tags),
			when(`^\s*(?:[-=]>\s*)?`+words, speakers),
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
