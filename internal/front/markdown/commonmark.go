package markdown

import (
	"bytes"
	"slices"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/ebreplique/replique/internal/base/source"
)

// goldmark has no limits of its own: it recurses on nesting, and searches the
// rest of a paragraph anew for each mark that finds no partner. So its parsers
// are wrapped, to count such work and to note the positions that it forgets.
const (
	// maxMarks bounds the *, _, ~, `, <, [ and ] of one paragraph.
	maxMarks = 10_000
	// maxMisses bounds how often the marks of one paragraph fail to pair up.
	maxMisses = 1000
	// maxDefinitions bounds the lines of one run of link definitions.
	maxDefinitions = 2000
	// levelsPerByte bounds the work on blocks. goldmark visits every open block for
	// each line, so blank lines deep in a list cost much and take few bytes.
	levelsPerByte = 8
)

// document is a parsed file, and goldmark's context while it parses.
type document struct {
	parser.Context
	root ast.Node
	// ends holds where each code span, link, image, autolink and piece of HTML stops.
	ends map[ast.Node]int
	// lines holds the whole source of each table and fenced block.
	lines map[ast.Node][]text.Segment

	levelsLeft    int
	paragraph     ast.Node
	marks, misses int
}

var commonMark = sync.OnceValue(func() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i := range blocks {
		blocks[i].Value = watchedBlocks{blocks[i].Value.(parser.BlockParser)}
	}
	var inlines []util.PrioritizedValue
	for priority, inner := range []parser.InlineParser{
		parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser(), styleParser{},
	} {
		inlines = append(inlines, util.Prioritized(watchedInlines{inner}, priority))
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(util.Prioritized(definitions{}, 1), util.Prioritized(tables{}, 2)))
})

func parseDocument(script []byte) *document {
	d := &document{
		Context: parser.NewContext(), lines: map[ast.Node][]text.Segment{}, ends: map[ast.Node]int{},
		levelsLeft: levelsPerByte*len(script) + source.MaxLineLength,
	}
	d.root = commonMark().Parse(text.NewReader(script), parser.WithContext(d))
	return d
}

type watchedBlocks struct{ parser.BlockParser }

func (w watchedBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, line := reader.Position()
	node, state := w.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, state
	}
	// goldmark places the block by this offset, which it gets wrong after a tab.
	pc.SetBlockOffset(util.TrimLeftSpaceLength(reader.Source()[line.Start:line.Stop]))
	switch node.(type) {
	case *ast.FencedCodeBlock:
		pc.(*document).lines[node] = []text.Segment{text.NewSegment(line.Start+pc.BlockOffset(), line.Stop)}
	case *ast.List, *ast.Blockquote:
		depth := 0
		for outer := parent; outer != nil; outer = outer.Parent() {
			if outer.Kind() != ast.KindListItem {
				depth++
			}
		}
		if depth > source.MaxNesting {
			panic(refusalf(line.Start+pc.BlockOffset(), tooDeep,
				"lists and quotes nest more than %d deep; move the inner ones to a scene, and jump there", source.MaxNesting))
		}
	}
	return node, state
}

func (w watchedBlocks) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	d := pc.(*document)
	_, line := reader.Position()
	d.levelsLeft--
	if d.levelsLeft < 0 {
		panic(refusalf(line.Start, tooComplex, "this deeply nested list holds thousands of blank lines; remove them"))
	}
	if _, isFenced := node.(*ast.FencedCodeBlock); isFenced {
		d.lines[node] = append(d.lines[node], line)
	}
	return w.BlockParser.Continue(node, reader, pc)
}

type watchedInlines struct{ parser.InlineParser }

func (w watchedInlines) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	d, mark := pc.(*document), block.Peek()
	if d.paragraph != parent {
		d.paragraph, d.marks, d.misses = parent, 0, 0
	}
	_, from := block.Position()
	node := w.InlineParser.Parse(parent, block, pc)
	_, to := block.Position()
	switch node.(type) {
	case *ast.CodeSpan, *ast.Link, *ast.Image, *ast.AutoLink, *ast.RawHTML:
		d.ends[node] = to.Start
	case *parser.Delimiter:
		d.marks += to.Start - from.Start - 1
	case *ast.Text, nil:
		if mark != '`' && mark != ']' && mark != '<' {
			return node // plain text, which cost no search
		}
		d.miss(from.Start)
	}
	d.marks++
	if d.marks > maxMarks {
		panic(refusalf(from.Start, tooComplex, "this paragraph has more than %d Markdown marks; split it with blank lines", maxMarks))
	}
	return node
}

func (w watchedInlines) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := w.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

func (d *document) miss(at int) {
	d.misses++
	if d.misses > maxMisses {
		panic(refusalf(at, tooComplex,
			"too many marks in this paragraph, such as `*`, `<` or `]`, have no partner; put `\\` before them, or split it with blank lines"))
	}
}

// styleParser reads the marks of emphasis and of strikethrough. goldmark's own
// strikethrough also takes a single ~.
type styleParser struct{}

func (styleParser) Trigger() []byte { return []byte("*_~") }

func (styleParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	run := parser.ScanDelimiter(line, block.PrecendingCharacter(), 1, styleMarks{pc.(*document), line[0]})
	run.Segment = segment.WithStop(segment.Start + run.Length)
	block.Advance(run.Length)
	if !run.CanOpen && !run.CanClose || run.Char == '~' && run.Length != 2 {
		return ast.NewTextSegment(run.Segment)
	}
	pc.PushDelimiter(run)
	return run
}

type styleMarks struct {
	document *document
	mark     byte
}

func (s styleMarks) IsDelimiter(b byte) bool { return b == s.mark }

func (s styleMarks) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	if opener.Char != closer.Char || opener.CalcComsumption(closer) == 0 {
		s.document.miss(closer.Segment.Start)
	}
	return opener.Char == closer.Char
}

func (s styleMarks) OnMatch(length int) ast.Node {
	if s.mark == '~' {
		return extended.NewStrikethrough()
	}
	return ast.NewEmphasis(length)
}

type definitions struct{}

func (definitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	if lines.Len() == 0 {
		return
	}
	first := lines.At(0)
	if !bytes.HasPrefix(util.TrimLeftSpace(first.Value(reader.Source())), []byte("[")) {
		return
	}
	if lines.Len() > maxDefinitions && bytes.Count(reader.Source()[first.Start:lines.At(lines.Len()-1).Stop], []byte("]:")) > maxDefinitions {
		panic(refusalf(first.Start, tooComplex, "more than %d link definitions follow each other; put blank lines between them", maxDefinitions))
	}
	parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
}

type tables struct{}

// Transform refuses a table whose short rows goldmark would pad to more cells than the table has bytes.
func (tables) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	if lines.Len() < 2 {
		return
	}
	widest, size := 0, source.MaxLineLength
	for _, line := range lines.Sliced(0, lines.Len()) {
		widest = max(widest, bytes.Count(line.Value(reader.Source()), []byte("|")))
		size += line.Len()
	}
	if widest*lines.Len() > size {
		panic(refusalf(lines.At(0).Start, tooComplex, "most rows of this large table lack most of its columns; fill them in, or split the table"))
	}
	parent, next, written := paragraph.Parent(), paragraph.NextSibling(), slices.Clone(lines.Sliced(0, lines.Len()))
	extension.NewTableParagraphTransformer().Transform(paragraph, reader, pc)
	if lines.Len() == len(written) {
		return
	}
	table := parent.LastChild()
	if next != nil {
		table = next.PreviousSibling()
	}
	written = written[lines.Len():]
	written[0] = written[0].TrimLeftSpace(reader.Source())
	table.SetPos(written[0].Start) // goldmark gives that of the words above it
	pc.(*document).lines[table] = written
}
