// Package markdown reads scripts in the DialogueDown language, and the
// dialogue.toml that configures them.
//
// The top of a script is a node with no name, and each heading opens a node
// that the one before falls into. goldmark finds the blocks and the inline
// constructs, and each paragraph then takes three steps:
//
//	Mara: It is *late*, `"Name"`.
//
// First its nested inlines become a flat list of atoms: the text "Mara: It is ",
// the opening of a style, "late", its close, ", ", a code span and ".". Then the
// speaker, the tags and any jump are taken off, and the rest becomes pieces, with
// escapes read and spaces collapsed. Last, a composer joins those into a [tree.Text].
package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Parse returns the tree of a script. config is nil where there is no dialogue.toml,
// and listed holds the speakers of replique.toml.
func Parse(src *source.File, config *Config, listed map[string]bool) (*tree.File, []diag.Diagnostic) {
	if config == nil {
		config = &Config{}
	}
	r := &reader{
		report: source.Report{File: src},
		config: config,
		listed: listed,
		file:   &tree.File{Source: src, Nodes: []*tree.Node{{}}},
		// goldmark misreads an empty list item that ends in CR LF.
		bytes:  []byte(strings.ReplaceAll(src.Text, "\r\n", " \n")),
		cast:   config.speakers(),
		scenes: map[string]*tree.Node{},
	}
	r.composer.left = allowanceFor(src.Text)
	r.read()
	diag.Sort(r.report.Diagnostics)
	return r.file, r.report.Diagnostics
}

type reader struct {
	*document
	report source.Report
	config *Config
	listed map[string]bool
	file   *tree.File
	// bytes is a copy of the source, in which what has no width is overwritten by [filler].
	bytes  []byte
	cast   cast
	scenes map[string]*tree.Node
	// parts are the lines and options that wait for their speaker's name and tags.
	parts []part
	// unquoted holds the starts of speeches that may have been meant as speakers.
	unquoted []unquotedName
	// lists counts the lists around the block being read.
	lists int

	// Buffers that each paragraph reuses.
	atoms    []atom
	pieces   []piece
	composer composer
}

func (r *reader) read() {
	defer r.reportRefusal()
	r.frontMatter()
	r.document = parseDocument(r.bytes)
	copy(r.bytes, r.report.File.Text)
	top := flow{opensScenes: true}
	r.blocks(r.root, &top)
	r.endScene(&top)
	r.nameSpeakers()
	r.warnOfUnquotedNames()
}

// firstLine returns the span from a block's start to the end of that line.
func (r *reader) firstLine(block ast.Node) tree.Span {
	src, at := r.report.File, int32(block.Pos())
	span := tree.Span{Start: at, End: src.LineSpan(src.LineOf(at)).End}
	for span.End > span.Start && isSpace(src.Text[span.End-1]) {
		span.End--
	}
	return span
}
