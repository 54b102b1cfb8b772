package markdown

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// heading opens a scene. What follows a faulty heading stays in the scene before.
func (r *reader) heading(heading *ast.Heading, f *flow) {
	span := r.firstLine(heading)
	if !f.opensScenes {
		r.report.Errorf(span, "DLG2015", "a scene cannot start inside an option or a branch; move the heading out, and jump to it")
		return
	}
	title := words{reader: r, inTitle: true}
	title.add(r.flatten(heading))
	text := title.plainText()
	anchor := anchorOf(text)
	if anchor == "" {
		r.report.Errorf(span, "DLG2002", "this heading gives no anchor to jump to; put a letter or a digit in it")
		return
	}
	if earlier := r.scenes[anchor]; earlier != nil {
		r.report.Errorf(span, "DLG2001", "another scene already has the anchor `#%s`; reword one of the headings", anchor).Related =
			[]diag.Note{{Place: r.report.File.Place(earlier.Span), Message: "the first is here"}}
		return
	}
	r.endScene(f).FallsThrough = true
	lines := heading.Lines()
	scene := &tree.Node{Span: span, Name: anchor, NameSpan: source.SpanOf(lines.At(0).Start, lines.At(lines.Len()-1).Stop), Title: strings.TrimSpace(text)}
	r.scenes[anchor], r.file.Nodes = scene, append(r.file.Nodes, scene)
}

func (r *reader) endScene(f *flow) *tree.Node {
	scene := r.file.Nodes[len(r.file.Nodes)-1]
	scene.Body, f.body = f.body, nil
	return scene
}

func anchorOf(title string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r < utf8.RuneSelf && r != '-' && r != '_' && util.IsPunct(byte(r)), 0x2000 <= r && r <= 0x206F, 0x2E00 <= r && r <= 0x2E7F:
			return -1
		}
		return r
	}, strings.ToLower(title)))
}
