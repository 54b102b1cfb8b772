// Package rep is the front end of the .rep language.
//
// A script is read a line at a time. The scanner finds a line's indentation,
// comment and kind; the parser nests lines into nodes and blocks, and hands
// stretches of them to the readers of text and of expressions. All of these
// work on offsets into the file's text, which the tree shares.
//
// Parsing never stops early. A faulty statement that has a block stays in the
// tree with a [tree.Bad] condition, so that tools still see what it holds.
// Whether a jump's target exists is left to the resolver and the checker.
package rep

import (
	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Project is what the parser needs to know of the project around a script.
type Project struct {
	// IsScript reports whether a jump may name a file with this path.
	IsScript func(path string) bool
	// Speakers holds the declared ones, which are never taken for narration.
	Speakers map[string]bool
}

// usualNode is how many statements a node has room for at first.
const usualNode = 32

// Parse reads a script. Its diagnostics are sorted by place.
func Parse(src *source.File, project Project) (*tree.File, []diag.Diagnostic) {
	p := newParser(&source.Report{File: src})
	p.project = project
	p.pending = make([]tree.Stmt, 0, min(src.Lines(), usualNode))
	file := &tree.File{Source: src}
	for p.advance(); p.line.Kind != endOfFile; {
		switch p.line.Kind {
		case Header:
			file.Nodes = append(file.Nodes, p.node())
		case NodeEnd:
			p.errorf(p.line.Content, "stray-node-end", "this `---` ends no node; remove it, or start a node above it with `:= name`")
			p.nodeEnd()
		default:
			p.skipOutsideNode()
		}
	}
	file.Entry = p.indexNodes(file.Nodes)["start"]
	p.warnOfUnlikelySpeakers()
	diag.Sort(p.report.Diagnostics)
	return file, p.report.Diagnostics
}

// ParseExpr reads a span of the report's file as one expression, and checks
// its static types. The result is never nil.
func ParseExpr(report *source.Report, span source.Span) tree.Expr {
	return NewExprReader(report).Read(span)
}

// ExprReader is [ParseExpr] for many spans of one file.
type ExprReader struct{ parser *parser }

// NewExprReader returns a reader of the report's file.
func NewExprReader(report *source.Report) ExprReader { return ExprReader{newParser(report)} }

// Read is [ParseExpr].
func (r ExprReader) Read(span source.Span) tree.Expr {
	r.parser.beginExpr(bounds(span))
	return r.parser.lastExpr().Expr
}

// ParseText reads a span of the report's file as the text of a line, with
// expressions, markup and escapes, but no speaker, tags or comment.
func ParseText(report *source.Report, span source.Span) tree.Text {
	return newParser(report).words(span, withMarkup)
}

type parser struct {
	scanner
	lexer
	project Project
	report  *source.Report
	// faults counts errors, even those that the report has no room for.
	faults int

	// line is the next line to parse, and lineNumber its number.
	line       Line
	lineNumber int
	// parsedEnd is where the line before it ends.
	parsedEnd int32
	// depth and loops count the blocks and the loops around the line.
	depth, loops int
	// noteLines holds the /// comments directly above the line and at its end.
	noteLines []string

	made made
	// pending holds the statements so far of all the blocks around the line, the innermost last.
	// The next three do the same for calls and lists, for ifs and for groups.
	pending          []tree.Stmt
	pendingItems     []tree.Expr
	pendingBranches  []*tree.Branch
	pendingChoices   []*tree.Choice
	doubtfulSpeakers []doubtfulSpeaker
	// parts and markups are those of the text being read, and openMarkup indexes the markups that are not closed yet.
	parts      []tree.Part
	markups    []tree.Markup
	openMarkup []int
	// openIfs holds the `[if`s of that text that are not closed yet.
	openIfs []openIf
	// unescapedPlain holds the plain text before an escape, which cannot be a slice of the file.
	unescapedPlain []byte
}

// made is where the commonest parts of a tree are cut from.
type made struct {
	lines       block.Short[tree.Line]
	lets        block.Short[tree.Let]
	ifs         block.Short[tree.If]
	branches    block.Short[tree.Branch]
	variables   block.Short[tree.Var]
	literals    block.Short[tree.Literal]
	binaries    block.Short[tree.Binary]
	richTexts   block.Short[tree.Rich]
	calls       block.Short[tree.Call]
	commands    block.Short[tree.Command]
	blocks      block.Short[tree.Stmt]
	partLists   block.Short[tree.Part]
	choiceLists block.Short[*tree.Choice]
	itemLists   block.Short[tree.Expr]
	branchLists block.Short[*tree.Branch]
}

func newParser(report *source.Report) *parser {
	return &parser{scanner: scanner{text: report.File.Text}, report: report}
}

func (p *parser) errorf(at source.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	p.faults++
	return p.report.Errorf(at, code, format, args...)
}

func (p *parser) tooDeep(at source.Span, what string) {
	p.errorf(at, "nesting-too-deep", "%s is over the limit of %d levels; split it up", what, source.MaxNesting)
}

// advance moves to the next line that is neither empty nor only a comment.
func (p *parser) advance() {
	p.parsedEnd = p.line.Content.End
	p.noteLines = p.noteLines[:0]
	for src := p.report.File; p.lineNumber < src.Lines(); {
		pace.Tick()
		p.lineNumber++
		p.scanLine(src.LineSpan(p.lineNumber), &p.line)
		if p.line.Kind == Empty || p.line.Comment.End > p.line.Comment.Start {
			p.gatherNote()
		}
		if p.line.Kind == Empty {
			continue
		}
		switch {
		case p.line.HasTab:
			p.errorf(p.line.Indent, "tab-indentation", "this line is indented with a tab; use %d spaces a level, or run `replique fmt`", IndentWidth)
		case p.line.Blanks%IndentWidth != 0:
			p.errorf(p.line.Indent, "irregular-indentation",
				"this line is indented by %d; use %d spaces a level, or run `replique fmt`", p.line.Blanks, IndentWidth)
		}
		if p.line.Kind == Malformed {
			p.malformedMarker()
		}
		if p.line.DoubtfulComment {
			p.warnOfTouchingComment()
		}
		return
	}
	p.line = Line{Kind: endOfFile}
}

func (p *parser) malformedMarker() {
	start, end := bounds(p.line.Content)
	for _, marker := range markers {
		if rest := start + len(marker.text); p.hasPrefix(start, end, marker.text) && !is(p.text[rest], markerByte) {
			p.errorf(source.SpanOf(start, rest), "malformed-marker", "`%s` needs a space after it", marker.text).Replacement = marker.text + " "
			return
		}
	}
	p.errorf(p.line.Content, "malformed-marker",
		"this starts like a marker, but is none of `:=`, `---`, `->`, `=>`, `<=>`, `>>` and `:>`; to say it as text, put a speaker before it or use a dash (—)")
}

func (p *parser) skipOutsideNode() {
	p.errorf(p.line.Content, "content-outside-node", "this is outside any node; put it between `:= name` and `---`")
	for p.line.Kind.isStatement() {
		p.advance()
	}
}
