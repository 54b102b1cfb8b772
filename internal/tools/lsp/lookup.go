package lsp

import (
	"io/fs"
	"iter"
	"path"
	"strings"

	"go.lsp.dev/protocol"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
	"github.com/ebreplique/replique/internal/load/project"
)

// indexOf indexes a script when it is first asked about.
func (w *workspace) indexOf(file *project.File) *index {
	if w.indexes[file.Path] == nil {
		w.indexes[file.Path] = indexScript(file.Source, file.Tree(), w.loaded.Schema)
	}
	return w.indexes[file.Path]
}

// allIndexes returns those of the configuration files, then those of the scripts.
func (w *workspace) allIndexes() (all []*index) {
	if w.IsProject() {
		entries, _ := fs.ReadDir(w.FS, ".") // a load has just listed it, and reports what cannot be read
		for _, entry := range entries {
			if name := entry.Name(); syntax.MarksProject(name) && strings.EqualFold(path.Ext(name), ".toml") {
				data, unsaved := w.Overlay[name]
				if !unsaved {
					data, _ = project.Read(w.FS, name)
				}
				if kept := w.configIndexes[name]; kept == nil || kept.source.Text != string(data) {
					w.configIndexes[name] = indexConfig(tomldoc.Read(name, data, ""))
				}
				all = append(all, w.configIndexes[name])
			}
		}
	}
	for _, file := range w.loaded.Files {
		all = append(all, w.indexOf(file))
	}
	return all
}

var declaredKinds = map[string]kind{
	"speakers": speakerKind, "features": featureKind, "tags": tagKind, "functions": functionKind, "commands": commandKind,
	"variables": variableKind, "runner_variables": variableKind, "computed": variableKind,
}

// indexConfig finds the names in a replique.toml or a dialogue.toml.
func indexConfig(doc *tomldoc.Doc) *index {
	x := &index{ruler: ruler{source: doc.Source()}}
	note := func(k kind, item tomldoc.Item, defines bool) {
		name, _ := item.Scalar().AsString()
		x.add(symbol{kind: k, name: norm.NFC.String(strings.TrimSpace(name))}, item.Span(), defines)
	}
	x.indexFormulasAndEnums(doc)
	for part, declared := range doc.Root().Table() {
		k, declares := declaredKinds[part]
		if !declares {
			continue
		}
		for _, item := range declared.List() {
			note(k, item, true)
			for key, field := range item.Table() {
				if name, ok := field.Scalar().AsString(); ok && key == "name" { // its place is that of its key
					line := x.source.LineSpan(x.source.LineOf(field.Span().End))
					x.add(symbol{kind: k, name: norm.NFC.String(name)}, source.Span{Start: field.Span().End, End: line.End}, true)
				}
			}
		}
		for name, item := range declared.Table() {
			x.add(symbol{kind: k, name: name}, item.Span(), true)
			for key, field := range item.Table() {
				if k == tagKind && key == "scope" {
					for _, speaker := range field.List() {
						note(speakerKind, speaker, false)
					}
				}
			}
		}
	}
	return x.finish()
}

// indexFormulasAndEnums finds the names in the expressions under [computed],
// and each enum's words: in its list, and as its variable's starting value.
func (x *index) indexFormulasAndEnums(doc *tomldoc.Doc) {
	declared, err := project.ParseSchema(x.source.Path, []byte(x.source.Text), nil)
	if err != nil { // it is refused, or is another syntax's marker
		return
	}
	for _, computed := range declared.Formulas {
		tree.WalkElement(computed.Value, indexer{index: x, enums: declared.Enums}.visit)
	}
	for part, table := range doc.Root().Table() {
		for name, item := range table.Table() {
			words := []tomldoc.Item{item}
			if part == "enums" {
				x.use(variableKind, name, item.Span())
				words = item.List()
			} else if declaredKinds[part] != variableKind || part == "computed" || declared.Enums[name] == nil {
				continue
			}
			for _, word := range words {
				x.add(symbol{kind: wordKind, name: word.Scalar().String(), enum: name}, word.Quoted(), part == "enums")
			}
		}
	}
}

// resolve returns the symbol that a mention means, with its file's name in the project.
func (w *workspace) resolve(in *index, s symbol) symbol {
	if s.kind != nodeKind && s.kind != fileKind && s.kind != localKind {
		return s
	}
	if file := w.loaded.Resolve(in.source.Path, s.file); file != nil {
		s.file = file.Path
		if s.kind == nodeKind && isPool(file.Tree(), s.name) {
			return symbol{kind: poolKind, name: s.name}
		}
	}
	if s.kind == fileKind {
		s.name = s.file
	}
	return s
}

func isPool(file *tree.File, node string) bool {
	if file == nil {
		return false
	}
	at, found := file.ByName[node]
	return found && standsForPool(file.Nodes[at])
}

// means reports whether a mention is of a resolved symbol.
func (w *workspace) means(in *index, m *mention, s symbol) bool {
	mayBe := m.kind == s.kind || m.kind == nodeKind && s.kind == poolKind
	return mayBe && (m.name == s.name || s.kind == fileKind) && w.resolve(in, m.symbol) == s
}

// mentionsOf yields every mention of a resolved symbol, and the index that holds it.
func (w *workspace) mentionsOf(s symbol) iter.Seq2[*index, *mention] {
	return func(yield func(*index, *mention) bool) {
		for _, in := range w.allIndexes() {
			for i := range in.mentions {
				if m := &in.mentions[i]; w.means(in, m, s) && !yield(in, m) {
					return
				}
			}
		}
	}
}

// cursor is the mention that a request is about.
type cursor struct {
	*workspace
	in *index
	// mention has its symbol resolved.
	mention
}

func (s *server) cursorAt(at protocol.TextDocumentPositionParams) (cursor, bool) {
	w, file := s.script(at.TextDocument)
	if file == nil {
		return cursor{}, false
	}
	in := w.indexOf(file)
	m, found := in.at(offsetOf(in.source, at.Position))
	m.symbol = w.resolve(in, m.symbol)
	return cursor{w, in, m}, found
}
