package po

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
)

// CodeBroken is the code of an entry that cannot be used.
const CodeBroken diag.Code = "broken-translation"

// Scan yields the entries of the report's file. Those that are malformed are reported,
// and left out. It only lends each entry, and then reuses it and its lists.
func Scan(report *source.Report) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		r := reader{report: report, yield: yield}
		for line := 1; line <= report.File.Lines() && r.yield != nil; line++ {
			pace.Tick()
			r.readLine(report.File.LineSpan(line))
		}
		r.finish()
	}
}

// stage is how far an entry has got. Its keywords come in this order.
type stage uint8

const (
	atComments stage = iota
	atContext
	atSource
	atPlural
	atText
)

type reader struct {
	report *source.Report
	// yield is nil once it wants no more.
	yield func(*Entry) bool
	line  source.Span

	entry Entry
	stage stage
	// broken says that the entry has an error, and apart that the last line was empty.
	broken, apart bool
	// field is the one that a string on its own line continues, and pieces holds its strings.
	field  *string
	pieces []string
}

func (r *reader) fail(message string) {
	if !r.broken {
		r.report.Errorf(r.line, CodeBroken, "%s", message)
	}
	r.broken = true
}

func (r *reader) readLine(span source.Span) {
	line := strings.TrimRightFunc(r.report.File.Slice(span), unicode.IsSpace)
	span.End = span.Start + int32(len(line))
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	r.line = source.Span{Start: span.End - int32(len(line)), End: span.End}

	line, obsolete := cutMark(line, "#~")
	mark := "#|"
	if obsolete && strings.HasPrefix(line, "|") {
		mark = "|"
	}
	line, previous := cutMark(line, mark)
	switch {
	case line == "":
	case line[0] == '#':
		r.comment(line[1:])
	case line[0] == '"' && r.field != nil:
		r.readStrings(line)
	default:
		r.keyword(line, previous)
		r.entry.Obsolete = r.entry.Obsolete || obsolete && !previous
	}
	r.apart = line == ""
	if r.apart && r.broken && r.stage == atComments {
		r.broken = false // the error stood between two entries
	}
}

func cutMark(line, mark string) (string, bool) {
	if !strings.HasPrefix(line, mark) {
		return line, false
	}
	return strings.TrimLeftFunc(line[len(mark):], unicode.IsSpace), true
}

func (r *reader) comment(line string) {
	r.closeField()
	if r.stage == atText {
		r.finish()
	}
	e := &r.entry
	switch kind, rest := line[:min(len(line), 1)], line[min(len(line), 1):]; kind {
	case ".":
		e.Notes = append(e.Notes, strings.TrimPrefix(rest, " "))
	case ":":
		e.References = append(e.References, strings.TrimSpace(rest))
	case ",", "=":
		for flag := range strings.SplitSeq(rest, ",") {
			if flag := strings.TrimSpace(flag); flag != "" {
				e.Flags = append(e.Flags, flag)
			}
		}
	default:
		e.Comments = append(e.Comments, strings.TrimPrefix(line, " "))
	}
}

func (r *reader) keyword(line string, previous bool) {
	r.closeField()
	end := strings.IndexFunc(line, func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
	if end < 0 {
		end = len(line)
	}
	e, word := &r.entry, line[:end]
	original := &e.Original
	if previous {
		original = &e.Previous
	}
	var field *string
	var next stage
	switch {
	case word == "msgctxt":
		field, next = &original.Context, atContext
	case word == "msgid":
		field, next = &original.Source, atSource
	case word == "msgid_plural":
		field, next = &original.Plural, atPlural
	case previous:
		r.comment(line)
		return
	case word == "msgstr" || word == "msgstr[0]":
		field, next = &e.Text, atText
	case r.stage == atText && e.Plural != "" && word == "msgstr["+strconv.Itoa(len(e.Forms)+1)+"]":
		e.Forms = append(e.Forms, "")
		r.field = &e.Forms[len(e.Forms)-1]
		r.readStrings(line[end:])
		return
	default:
		if r.apart && r.stage == atText {
			r.finish()
		}
		r.fail("this is no part of an entry: a line starts with `msgctxt`, `msgid`, `msgstr`, `#` or the `\"` of a text that goes on")
		return
	}
	r.reach(next, previous)
	r.field = field
	r.readStrings(line[end:])
}

// reach moves on to a keyword, which may start another entry.
func (r *reader) reach(next stage, previous bool) {
	if previous && r.stage == atText || !previous && next <= atSource && next <= r.stage {
		r.finish()
	}
	switch {
	case previous:
		return
	case next > atSource && r.stage < atSource:
		r.fail("no `msgid` comes before this; put back the one that story.pot has")
	case next <= r.stage:
		r.fail("the entry has this twice; remove one")
	}
	r.stage = next
	if next == atText {
		r.entry.TextAt = r.line
	} else if next <= atSource {
		r.entry.SourceAt = r.line
	}
}

// readStrings adds the quoted strings that fill the rest of a line to the open field.
func (r *reader) readStrings(rest string) {
	for first := true; ; first = false {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		switch {
		case !first && (rest == "" || rest[0] == '#'):
			return
		case first && !strings.HasPrefix(rest, `"`):
			r.fail("the text must stand between straight double quotes, as in `msgstr \"Bonjour\"`")
			return
		case rest[0] != '"':
			r.fail("text follows the closing quote; write `\\\"` for a quote inside the text")
			return
		}
		text, size, problem := unquote(rest)
		if problem != "" {
			r.fail(problem)
			return
		}
		r.pieces = append(r.pieces, text)
		rest = rest[size:]
	}
}

func (r *reader) closeField() {
	if r.field == nil {
		return
	}
	*r.field = strings.Join(r.pieces, "")
	if !isText(*r.field) && !r.broken {
		r.report.Errorf(r.entry.SourceAt, CodeBroken, "an escape in this entry gives bytes that are not UTF-8 text; write the character itself")
		r.broken = true
	}
	r.field, r.pieces = nil, r.pieces[:0]
}

func (r *reader) finish() {
	r.closeField()
	e := &r.entry
	switch {
	case r.broken || r.yield == nil:
	case r.stage == atText:
		if !r.yield(e) {
			r.yield = nil
		}
	case r.stage > atComments:
		r.report.Errorf(e.SourceAt, CodeBroken, "this entry has no `msgstr`; end it with `msgstr \"\"`")
	case slices.ContainsFunc(e.Comments, func(comment string) bool { return comment != "" }):
		r.yield(&Entry{Comments: e.Comments, Obsolete: true}) // comments that end the file
	}
	*e = Entry{Comments: e.Comments[:0], Notes: e.Notes[:0], References: e.References[:0], Flags: e.Flags[:0]}
	r.stage, r.broken = atComments, false
}
