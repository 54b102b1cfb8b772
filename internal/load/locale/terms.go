package locale

import (
	"regexp"
	"strings"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/po"
)

// The msgctxt of a speaker's name, and of a term: a string that lines insert.
const (
	SpeakerContext = "speaker"
	TermContext    = "term"
)

// IsNameContext reports whether a msgctxt is one of those.
func IsNameContext(context string) bool { return context == SpeakerContext || context == TermContext }

// NameKey returns the key of the entry that translates a speaker's name or a term.
func NameKey(context, name string) po.Key {
	return po.Key{Context: context, Source: tree.Compose([]tree.Part{{Plain: name}}, nil).Source}
}

// constantText returns what a text prints, and whether that is always the same.
func constantText(text tree.Text) (string, bool) {
	if text.Rich == nil {
		return text.Source, true
	}
	var printed strings.Builder
	for _, part := range text.Rich.Parts {
		word, isWord := tree.Word(part.Expr)
		if part.Fork != tree.NoFork || part.Expr != nil && !isWord {
			return "", false
		}
		printed.WriteString(part.Plain + word)
	}
	return printed.String(), true
}

// formsStart tells {text: "…"} from a name that only stands in braces. It also takes full-width signs,
// an = for the colon, and forms that lack their braces, so that these draw an error and are not shown as a name.
var formsStart = regexp.MustCompile(`^([{｛]\s*["“]?[\pL_][\pL\pN_]*["”]?|text)[\s\x{A0}]*[:：=]`)

// readForms reads the translation of a name or a term that is written as a dict.
func (p *Parsed) readForms(report *source.Report, span source.Span) {
	const example = "`{text: \"clé\", gender: f}`"
	if strings.HasPrefix(report.File.Slice(span), builtin.TermText) {
		report.Errorf(span, po.CodeBroken, "a term's forms stand in braces, as in %s", example)
		return
	}
	written := rep.ParseExpr(report, span)
	if len(diag.Errors(report.Diagnostics)) > 0 {
		return
	}
	forms, _ := tree.Constant(written)
	dict, _ := forms.AsDict()
	text, _ := dict.Get(builtin.TermText)
	if plain, isString := text.AsString(); isString && strings.TrimSpace(plain) != "" {
		p.Text, p.Forms = tree.Text{Source: plain}, dict
		return
	}
	report.Errorf(span, po.CodeBroken, "a term's forms are written out, and the usual one is under `text`, as in %s", example)
}

// forms returns those of a name or a term, and whether lines can insert it. They cannot insert a name that is itself computed.
func (p *Parsed) forms() (value.Dict, bool) {
	if p.Forms.Len() > 0 {
		return p.Forms, true
	}
	text, isConstant := constantText(p.Text)
	dict, _ := value.NewDict([]value.Entry{{Key: builtin.TermText, Value: value.String(strings.Clone(text))}}).AsDict()
	return dict, isConstant
}
