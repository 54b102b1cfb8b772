package texts

import (
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/front/tree"
)

// IsChooser reports whether a builtin gives one of the entries of a dict.
func IsChooser(name string) bool { return name == "select" || name == "plural" || name == "ordinal" }

// CountWords leaves out markup, and counts every branch and every form of a select. Any other value is one word.
func CountWords(text tree.Text) int {
	if text.Rich == nil {
		return source.CountWords(text.Source)
	}
	var words strings.Builder
	for _, part := range text.Rich.Parts {
		words.WriteString(part.Plain)
		if part.Fork != tree.NoFork {
			words.WriteByte(' ')
		} else if part.Expr != nil {
			words.WriteString(wordsOf(part.Expr))
		}
	}
	return source.CountWords(words.String())
}

func wordsOf(e tree.Expr) string {
	if word, isWord := tree.Word(e); isWord {
		return word
	}
	if sum, isBinary := e.(*tree.Binary); isBinary && sum.Op == value.Add {
		return wordsOf(sum.Left) + wordsOf(sum.Right)
	}
	_, forms := compile.Chooser(e)
	if forms == nil {
		return "x"
	}
	var all []string
	for _, entry := range forms.Entries {
		all = append(all, wordsOf(entry.Value))
	}
	return strings.Join(all, " ")
}
