package lsp

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// kind is a sort of thing that scripts name.
type kind uint8

const (
	nodeKind kind = iota
	fileKind
	variableKind
	speakerKind
	tagKind
	commandKind
	functionKind
	featureKind
	phraseKind
	keywordKind
	// localKind is a parameter or a local, and wordKind a word of an enum.
	localKind
	poolKind
	wordKind
)

func (k kind) String() string {
	return [...]string{"node", "file", "variable", "speaker", "tag", "command", "function", "feature", "phrase", "keyword", "local", "pool", "word"}[k]
}

// symbol is a thing that has a name.
type symbol struct {
	name string
	// file is set for a node, a file and a local. In a mention it is as the script spells it.
	file string
	// enum is the variable that a word belongs to.
	enum string
	// label tells apart the labels inside a file's nodes, and its locals, which may share a name.
	label int32
	kind  kind
}

// mention is a place where a symbol is named.
type mention struct {
	symbol
	source.Span
	// defines marks a node's header, an assignment, a local's declaration, a storylet, or an entry of a configuration file.
	defines bool
	// exact says that the span holds the name and nothing else.
	exact bool
	// declares marks the one place that gives a variable its first value, or its formula.
	declares bool
}

// index holds the mentions of one file, sorted by place.
type index struct {
	ruler
	// tree is nil for a configuration file.
	tree     *tree.File
	mentions []mention
}

// add notes a name that is written somewhere in a span.
func (x *index) add(s symbol, around source.Span, defines bool) {
	if around.End <= around.Start || s.name == "" {
		return
	}
	m := mention{symbol: s, Span: around, defines: defines}
	text, spelling, find := x.source.Slice(around), s.name, strings.Index
	if s.kind == nodeKind { // it follows the file in "shop.rep#shop"
		find = strings.LastIndex
	}
	if !strings.Contains(text, spelling) {
		spelling = norm.NFD.String(spelling)
	}
	if at := find(text, spelling); at >= 0 && (s.kind != speakerKind || !strings.Contains(text[:at], "@")) {
		m.Span, m.exact = source.SpanOf(int(around.Start)+at, int(around.Start)+at+len(spelling)), true
	}
	x.mentions = append(x.mentions, m)
}

func (x *index) declare(variable string, around source.Span) {
	count := len(x.mentions)
	x.add(symbol{kind: variableKind, name: variable}, around, true)
	if len(x.mentions) > count {
		x.mentions[count].declares = true
	}
}

// library returns the builtins that a file's calls see.
func (x *index) library() builtin.Library {
	if x.tree != nil && x.tree.SharesNodes {
		return builtin.Yarn
	}
	return builtin.Standard
}

func (x *index) use(k kind, name string, around source.Span) {
	x.add(symbol{kind: k, name: name}, around, false)
}

// finish sorts the mentions and drops repeats: a front end may use one piece of text twice.
func (x *index) finish() *index {
	slices.SortStableFunc(x.mentions, func(a, b mention) int { return cmp.Compare(a.Start, b.Start) })
	x.mentions = slices.CompactFunc(x.mentions, func(a, b mention) bool { return a.Span == b.Span && a.symbol == b.symbol })
	return x
}

// at returns the mention under a cursor, or just before it.
func (x *index) at(offset int32) (mention, bool) {
	after, _ := slices.BinarySearchFunc(x.mentions, offset+1, func(m mention, offset int32) int { return cmp.Compare(m.Start, offset) })
	if after == 0 || x.mentions[after-1].End < offset {
		return mention{}, false
	}
	return x.mentions[after-1], true
}

type indexer struct {
	*index
	// headers holds where the names of the nodes start.
	headers map[int32]bool
	enums   map[string][]string
}

// standsForPool reports whether a node is written nowhere, and only picks among the storylets that
// have its name for their title, as in a node group of Yarn's. To a writer it and the pool are one thing.
func standsForPool(node *tree.Node) bool {
	if len(node.Body) != 1 {
		return false
	}
	pick, isPick := node.Body[0].(*tree.Pick)
	return isPick && pick.Pool != "" && pick.PoolSpan == node.NameSpan
}

func indexScript(src *source.File, file *tree.File, declared *schema.Schema) *index {
	x := indexer{&index{ruler: ruler{source: src}, tree: file}, map[int32]bool{}, declared.Enums}
	if file == nil {
		return x.index
	}
	for _, node := range file.Nodes {
		if node.Name != "" && !standsForPool(node) { // a heading's whole text stands for its anchor
			x.headers[node.NameSpan.Start] = true
			x.mentions = append(x.mentions, mention{symbol: symbol{kind: nodeKind, name: node.Name}, Span: node.NameSpan, defines: true, exact: true})
		}
	}
	for _, declared := range file.Variables {
		if !declared.Inferred {
			x.declare(declared.Name, declared.Span)
		}
	}
	for _, node := range file.Nodes {
		tree.WalkElement(node, x.visit)
	}
	for _, computed := range file.Computed {
		x.declare(computed.Name, computed.Span)
		tree.WalkElement(computed.Value, x.visit)
	}
	for _, phrase := range file.Phrases {
		x.add(symbol{kind: phraseKind, name: phrase.Key}, phrase.KeySpan, true)
		tree.WalkPhrase(phrase.Body, x.visit)
	}
	return x.finish()
}

func (x indexer) visit(element tree.Element) bool {
	switch e := element.(type) {
	case *tree.Node:
		for _, local := range e.Locals {
			x.variable(local.Declaration, true)
		}
	case *tree.Storylet:
		x.add(symbol{kind: poolKind, name: e.Pool}, e.PoolSpan, true)
	case *tree.Pick:
		if !x.headers[e.PoolSpan.Start] {
			x.use(poolKind, e.Pool, e.PoolSpan)
		}
	case *tree.Line:
		x.speech(&e.Speech)
	case *tree.Choice:
		x.speech(&e.Speech)
	case *tree.Command:
		x.use(commandKind, e.Name, e.NameSpan)
	case *tree.Call:
		x.call(e)
		x.wordsSought(e)
	case *tree.Jump:
		x.target(e.Target)
	case *tree.Label:
		x.label(e, e.NameSpan, true)
	case *tree.Goto:
		if e.Label != nil {
			x.label(e.Label, e.LabelSpan, false)
		}
	case *tree.Var:
		x.variable(e, false)
	case *tree.Let:
		x.variable(e.Var, len(e.Keys) == 0)
		if len(e.Keys) == 0 {
			x.word(e.Var, e.Value)
		}
	case *tree.Assign:
		x.variable(e.Var, true)
		x.word(e.Var, e.Value)
	case *tree.Query:
		x.use(variableKind, e.Key, e.Span)
	case *tree.Link:
		x.use(phraseKind, e.Key, e.Span)
	case *tree.Field:
		if spelled(e.Of) != "" {
			x.use(featureKind, e.Key.Name, e.Key.Span)
		}
	case *tree.Binary:
		if e.Op == value.Has && spelled(e.Left) != "" {
			x.use(featureKind, spelled(e.Right), e.Right.Where())
		}
		if e.Op == value.Equal || e.Op == value.NotEqual {
			x.word(e.Left, e.Right)
			x.word(e.Right, e.Left)
		}
		x.wordsSought(e)
	}
	return true
}

// spelled returns the string that an expression spells out, or "".
func spelled(e tree.Expr) string {
	text, _ := tree.Word(e)
	return text
}

func (x indexer) speech(speech *tree.Speech) {
	x.use(speakerKind, speech.Speaker, speech.SpeakerSpan)
	for _, tag := range speech.Tags {
		x.use(tagKind, tag.Name, tag.Span)
	}
}

func (x indexer) variable(v *tree.Var, assigned bool) {
	switch {
	case value.IsHidden(v.Name):
	case v.IsLocal():
		declared := v.Binding.Declaration
		x.add(symbol{kind: localKind, name: v.Name, label: declared.Start}, v.Span, v == declared)
	default:
		x.add(symbol{kind: variableKind, name: v.Name}, v.Span, assigned)
	}
}

// word notes what is assigned to a variable, or compared with it, if that is a word of its enum.
func (x indexer) word(holder, held tree.Expr) {
	if v, ok := holder.(*tree.Var); ok && !v.IsLocal() && x.enums[v.Name] != nil {
		x.add(symbol{kind: wordKind, name: spelled(held), enum: v.Name}, held.Where(), false)
	}
}

// wordsSought notes the words among which a `select` or a `has` looks for a variable that has an enum.
func (x indexer) wordsSought(e tree.Expr) {
	v, words := tree.WordsSought(e)
	for _, word := range words {
		x.word(v, &tree.Literal{Span: word.Span, Value: value.String(word.Name)})
	}
}

func (x indexer) call(call *tree.Call) {
	x.use(functionKind, call.Name, call.NameSpan)
	switch {
	case call.Visited != nil:
		x.target(*call.Visited)
	case call.Builtin != nil && call.Name == "storylets" && len(call.Args) > 0:
		x.use(poolKind, spelled(call.Args[0]), call.Args[0].Where())
	case call.Builtin != nil && call.Name == "phrase" && len(call.Args) > 0:
		x.use(phraseKind, spelled(call.Args[0]), call.Args[0].Where())
	}
}

func (x indexer) target(to tree.Target) {
	x.add(symbol{kind: fileKind, name: to.File, file: to.File}, to.FileSpan, false)
	x.add(symbol{kind: nodeKind, name: to.Node, file: to.File}, to.NodeSpan, false)
}

func (x indexer) label(label *tree.Label, at source.Span, defines bool) {
	s := symbol{kind: nodeKind, name: label.Name}
	if !x.headers[label.NameSpan.Start] {
		s.label = label.NameSpan.Start
	}
	x.add(s, at, defines)
}
