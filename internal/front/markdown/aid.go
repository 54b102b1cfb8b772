package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/front/tree"
)

// construct is a kind of Markdown that is not dialogue, as dialogue.toml names it.
type construct string

const (
	codeBlock     construct = "code-block"
	thematicBreak construct = "thematic-break"
	table         construct = "table"
	rawHTML       construct = "raw-html"
	autolink      construct = "autolink"
	// other is for constructs that CommonMark with tables and strikethrough never yields.
	other construct = "other"
)

var (
	keptByDefault = map[construct]bool{codeBlock: false, thematicBreak: false, table: false, rawHTML: true, autolink: true, other: true}
	comment       = regexp.MustCompile(`(?s)<!--(-?>|.*?(-->|$))`)
)

func (r *reader) note(at tree.Span, code diag.Code, message string) *diag.Diagnostic {
	return r.report.Add(diag.Info, at, code, message)
}

// keeps reports whether a construct is spoken, and notes it if not.
func (r *reader) keeps(at tree.Span, kind construct) bool {
	kept := r.config.keeps(kind)
	if !kept {
		r.note(at, "DLG1114", "this "+string(kind)+" is not played; to have it spoken, set `"+string(kind)+` = "keep"`+"` under [markdown.unmodeled] in dialogue.toml")
	}
	return kept
}

// frontMatter takes the block that may open a file out of goldmark's sight.
func (r *reader) frontMatter() {
	src := r.report.File
	isFence := func(line int) bool { return strings.TrimRightFunc(src.Slice(src.LineSpan(line)), isGap) == "---" }
	if !isFence(1) {
		return
	}
	for line := 2; line <= src.Lines(); line++ {
		if closing := src.LineSpan(line); isFence(line) {
			content := strings.TrimSuffix(verbatim(src.Text[src.LineSpan(2).Start:closing.Start]), "\n")
			r.file.Aids = append(r.file.Aids, tree.Aid{Span: tree.Span{End: closing.End}, Kind: tree.AidFrontMatter, Text: content})
			for at := range closing.End {
				r.bytes[at] = ' '
			}
			return
		}
	}
}

// sourceOf returns the kind of a block that is not dialogue and its lines
// without comments. The kind is empty if nothing is left.
func (r *reader) sourceOf(block ast.Node) (kind construct, written string) {
	switch block := block.(type) {
	case *ast.FencedCodeBlock:
		return codeBlock, r.joined(r.lines[block])
	case *ast.CodeBlock:
		return codeBlock, r.content(block)
	case *ast.ThematicBreak:
		return thematicBreak, r.report.File.Slice(r.firstLine(block))
	case *extended.Table:
		return table, r.joined(r.lines[block])
	case *ast.HTMLBlock:
		written = r.content(block)
		if block.HasClosure() {
			written += "\n" + r.joined([]text.Segment{block.ClosureLine})
		}
		written = strings.TrimSpace(comment.ReplaceAllString(written, ""))
		if written != "" {
			return rawHTML, written
		}
	}
	return "", ""
}

func (r *reader) content(block ast.Node) string {
	return r.joined(block.Lines().Sliced(0, block.Lines().Len()))
}

func (r *reader) joined(lines []text.Segment) string {
	var out strings.Builder
	for _, line := range lines {
		out.Write(line.Value(r.bytes))
	}
	return strings.TrimRight(verbatim(out.String()), " \t\n")
}

// vanishes reports whether a block plays nothing and holds no other.
func (r *reader) vanishes(block ast.Node) bool {
	switch block.(type) {
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading, *ast.List, *ast.Blockquote:
		return false
	}
	kind, _ := r.sourceOf(block)
	return kind == "" || !r.config.keeps(kind)
}

// unmodeled speaks a block that is not dialogue, or keeps it as an aid.
func (r *reader) unmodeled(block ast.Node, f *flow) {
	kind, written := r.sourceOf(block)
	if kind == "" {
		return
	}
	span := r.firstLine(block)
	if r.keeps(span, kind) {
		r.speech([]atom{{Span: span, kind: atomKept, text: written}}, f)
		return
	}
	lines := r.lines[block]
	if lines == nil {
		lines = block.Lines().Sliced(0, block.Lines().Len())
	}
	if len(lines) > 0 {
		span.End = max(span.End, int32(lines[len(lines)-1].Stop-1))
	}
	switch kind {
	case codeBlock:
		aid := tree.Aid{Span: span, Kind: tree.AidCode, Text: r.content(block)}
		if fenced, ok := block.(*ast.FencedCodeBlock); ok {
			aid.Language = string(fenced.Language(r.bytes))
		}
		r.file.Aids = append(r.file.Aids, aid)
	case table:
		r.file.Aids = append(r.file.Aids, tree.Aid{Span: span, Kind: tree.AidTable, Rows: r.cells(block)})
	}
}

func (r *reader) cells(table ast.Node) (rows [][]string) {
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		cells := make([]string, 0, row.ChildCount())
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, strings.ReplaceAll(r.content(cell), `\|`, "|"))
		}
		rows = append(rows, cells)
	}
	return rows
}
