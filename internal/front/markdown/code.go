package markdown

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// code is what a code span says to the game.
type code struct {
	kind codeKind
	// content is the span without its backticks.
	content string
	// name is a key, or a command's name.
	name   string
	args   []string
	number float64
}

type codeKind uint8

const (
	codeInvalid codeKind = iota
	codeQuery
	codeCondition
	codeCommand
	codeMarker
	codeWeight
)

// freeCommand is the name of a command written as ("free text").
const freeCommand = "do"

var (
	markers = []string{"if", "elseif", "else"}
	number  = regexp.MustCompile(`^[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|Infinity)$`)
)

// parseCode reads a code span, backticks included.
func parseCode(span string) *code {
	c := &code{content: strings.TrimSpace(strings.Trim(span, "`"))}
	if c.content == "" {
		return c
	}
	before := strings.TrimSpace(c.content[:len(c.content)-1])
	switch c.content[len(c.content)-1] {
	case '"':
		if key, end := stringAt(c.content, 0); end == len(c.content) && key != "" {
			c.kind, c.name = codeQuery, norm.NFC.String(key)
		}
	case '?':
		c.name = keyOf(before)
		if c.name != "" {
			c.kind = codeCondition
		}
	case '%':
		if number.MatchString(before) {
			c.kind = codeWeight
			c.number, _ = strconv.ParseFloat(before, 64) // too large a number gives an infinity
		} else if name := keyOf(before); name != "" || before == "" {
			c.name = name
			c.kind = codeWeight
		}
	case ')':
		c.parseCommand(before)
	default:
		if isMarker(c.content) {
			c.kind = codeMarker
		}
	}
	return c
}

func isMarker(content string) bool {
	return content == "if" || content == "elseif" || content == "else"
}

func keyOf(written string) string {
	if key, end := stringAt(written, 0); end == len(written) {
		written = key
	}
	return norm.NFC.String(written)
}

// parseCommand reads a call up to its closing parenthesis.
func (c *code) parseCommand(call string) {
	nameEnd := identifierAt(call, 0)
	rest, opens := strings.CutPrefix(strings.TrimSpace(call[nameEnd:]), "(")
	if !opens {
		return
	}
	for more := rest != ""; more; {
		rest = strings.TrimSpace(rest)
		arg, end := stringAt(rest, 0)
		if end == 0 {
			return
		}
		c.args = append(c.args, arg)
		rest, more = strings.CutPrefix(strings.TrimSpace(rest[end:]), ",")
	}
	switch {
	case rest != "":
	case nameEnd > 0:
		c.kind, c.name = codeCommand, norm.NFC.String(call[:nameEnd])
	case len(c.args) == 1:
		c.kind, c.name = codeCommand, freeCommand
	}
}

func (a *atom) query(want value.Want) *tree.Query {
	return &tree.Query{Span: a.Span, Key: a.code.name, Want: want}
}

func (a *atom) command(written string) *tree.Command {
	command := &tree.Command{Span: a.Span, Name: a.code.name, NameSpan: a.Span}
	if at := strings.Index(written, a.code.name); at >= 0 && a.code.content[0] != '(' {
		command.NameSpan = tree.Span{Start: a.Start + int32(at), End: a.Start + int32(at+len(a.code.name))}
	}
	for _, arg := range a.code.args {
		command.Args = append(command.Args, &tree.Literal{Span: a.Span, Value: value.String(arg)})
	}
	return command
}

// isShare reports whether a weight is a bare %.
func (c *code) isShare() bool { return c.content == "%" }

func (c *code) isValidWeight() bool { return c.number >= 0 && !math.IsInf(c.number, 0) }

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "'", `"`, "‘", `"`, "’", `"`)

func (r *reader) invalidCode(a *atom) {
	content := a.code.content
	remedy := "write a query as `\"Key\"`, a condition as `Key?` or a command as `Name(\"text\")`; for plain words, drop the backticks"
	var meant string
	switch straight := straightQuotes.Replace(content); {
	case parseCode(straight).kind != codeInvalid:
		meant, remedy = straight, "strings take straight double quotes (\"), not curly or single ones"
	case strings.HasSuffix(content, ")"):
		remedy = "a command's arguments are strings in double quotes, as in `Pay(\"3\")`"
	case diag.Closest(content, markers) != "":
		meant = diag.Closest(content, markers)
	}
	found := r.report.Errorf(a.Span, "DLG1102", "this code span means nothing to the game: %s%s", remedy, diag.Suggest(meant))
	if meant != "" {
		found.Replacement = "`" + meant + "`"
	}
}

func (r *reader) strayMarker(a *atom) {
	r.report.Errorf(a.Span, "DLG1102",
		"`%s` is out of place: a marker is a paragraph of its own, directly in a quote that opens with `if`; put a bare `>` line before and after it", a.code.content)
}

func (r *reader) strayCondition(a *atom) {
	remedy := "put it at the start of a speech or an option, or right before `=>`"
	if marker, key, _ := strings.Cut(a.code.content, " "); isMarker(marker) {
		remedy = "a marker and its condition are two code spans: `" + marker + "` `" + key + "`"
	}
	r.report.Errorf(a.Span, "DLG1106", "this condition guards nothing; %s", remedy)
}
