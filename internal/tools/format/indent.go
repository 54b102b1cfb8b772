package format

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
)

// CodeAmbiguous is the code of a line whose block cannot be told from its indentation.
const CodeAmbiguous diag.Code = "ambiguous-indentation"

// reindent returns the script with each line indented by its depth. Lines
// keep their numbers, and all but their indentation.
func reindent(src *source.File) (*source.File, []diag.Diagnostic) {
	lines := slices.AppendSeq(make([]rep.Line, 0, src.Lines()), rep.Lines(src))
	report := source.Report{File: src}
	var out strings.Builder
	out.Grow(len(src.Text))
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && lines[end].Kind != rep.Header && lines[end-1].Kind != rep.NodeEnd {
			end++
		}
		depths, unclear := nodeDepths(src, lines[start:end])
		if unclear >= 0 {
			report.Errorf(lines[start+unclear].Content, CodeAmbiguous,
				"the indentation does not show which block this line is in; line it up with the other lines of its block")
		}
		for i, depth := range depths {
			if start+i > 0 {
				out.WriteByte('\n')
			}
			// Deeper lines are refused by the parser, and so need not grow without bound.
			out.WriteString(strings.Repeat(" ", min(depth, source.MaxNesting+1)*rep.IndentWidth))
			out.WriteString(src.Text[lines[start+i].Indent.End:src.LineSpan(start+i+1).End])
		}
		start = end
	}
	return source.New(src.Path, out.String()), report.Diagnostics
}

// nodeDepths returns the depth of each line of a node, or else the first line
// whose depth is unclear. That is -1 if there is none. A tab's width is
// unknown, so all the usual widths that make sense of the node must agree.
func nodeDepths(src *source.File, lines []rep.Line) (depths []int, unclear int) {
	tabWidths := []int{4, 8}
	if slices.ContainsFunc(lines, func(line rep.Line) bool { return line.Kind != rep.Empty && !line.HasTab && !regular(line) }) {
		tabWidths = append(tabWidths, 2)
	}
	firstUnclear := -1
	for _, tabWidth := range tabWidths {
		reading, unclear := depthsWith(src, lines, tabWidth)
		switch {
		case unclear >= 0:
			firstUnclear = max(firstUnclear, unclear)
		case depths == nil:
			depths = reading
		default:
			for i := range depths {
				if depths[i] != reading[i] && lines[i].Kind != rep.Empty {
					return nil, i
				}
			}
		}
	}
	if depths == nil {
		return nil, firstUnclear
	}
	return depths, -1
}

func regular(line rep.Line) bool { return !line.HasTab && line.Blanks%rep.IndentWidth == 0 }

func width(indent string, tabWidth int) (columns int) {
	for _, blank := range indent {
		if blank == '\t' {
			columns += tabWidth - 1 - columns%tabWidth
		}
		columns++
	}
	return columns
}

// block is a block that is being read.
type block struct {
	// ownerWidth is the indentation of the line that opens it.
	ownerWidth int
	// first and last are its statements so far.
	first, last statement
}

type statement struct {
	kind    rep.Kind
	width   int
	regular bool
}

// accepts reports whether a line that is deeper than the block's owner clearly
// belongs to it. One that is a single blank deeper, or between two levels, may be a slip.
func (b *block) accepts(next statement, nested bool) bool {
	joinsLast := next.kind == rep.Elif || next.kind == rep.Else || next.kind == rep.Choice && b.last.kind == rep.Choice
	if joinsLast && b.last.kind.HasBlock() && next.width != b.last.width {
		return false // lining the two up would make one group or chain of them
	}
	strayBlank := next.width == b.ownerWidth+1
	betweenLevels := next.width < b.first.width && (!next.regular || !b.first.regular)
	return !nested || !strayBlank && !betweenLevels
}

// depthsWith is [nodeDepths] for one width of a tab.
func depthsWith(src *source.File, lines []rep.Line, tabWidth int) (depths []int, unclear int) {
	depths = make([]int, len(lines))
	open := []block{{ownerWidth: -1}}
	for i, line := range lines {
		if line.Kind == rep.Header || line.Kind == rep.NodeEnd {
			continue
		}
		next := statement{line.Kind, width(src.Slice(line.Indent), tabWidth), regular(line)}
		depth, _ := slices.BinarySearchFunc(open[1:], next.width, func(b block, width int) int { return b.ownerWidth - width })
		depths[i] = depth
		if line.Kind == rep.Empty {
			continue
		}
		open = open[:depth+1]
		around := &open[depth]
		if !around.accepts(next, depth > 0) {
			return nil, i
		}
		around.last = next
		if around.first.kind == rep.Empty {
			around.first = next
		}
		if line.Kind.HasBlock() {
			open = append(open, block{ownerWidth: next.width})
		}
	}
	// A comment goes with the line below it, unless it is deeper and so ends a block.
	for i := len(lines) - 2; i >= 0; i-- {
		if lines[i].Kind == rep.Empty {
			depths[i] = max(depths[i], depths[i+1])
		}
	}
	return depths, -1
}
