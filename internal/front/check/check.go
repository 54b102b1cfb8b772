// Package check finds what no front end can: names that the schema lacks,
// jumps that lead nowhere, and variables that cannot hold what is expected.
//
// [File] walks one tree once. It reports what that file alone decides, and
// notes the rest as [Facts]. [Project] then reads only facts, so an edit costs
// one walk of the file that changed.
package check

import (
	"iter"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Facts is what [Project] needs to know of one script. It holds the text, but not the tree.
type Facts struct {
	source *source.File
	nodes  map[string]int
	// entry names the node where play begins.
	entry string
	// arities holds those of the nodes that have parameters, by name.
	arities map[string]schema.Arity
	// departures are the jumps and visits that name a file.
	departures []departure
	// ids are those that lines pin with #id.
	ids []mention
	// oldNames are the variables that it names though they have been renamed.
	oldNames []mention
	variableFacts
	phraseFacts
	poolFacts
}

// mention is a name, and where it is written.
type mention struct {
	source.Span
	name string
}

// Unparsed returns the facts of a script that gave no tree.
func Unparsed(src *source.File) *Facts { return &Facts{source: src} }

// Reaches returns the files that the script names, as it spells them.
func (f *Facts) Reaches() (files []string) {
	for _, d := range f.departures {
		files = append(files, d.target.File)
	}
	return files
}

type checker struct {
	*Facts
	speller
	schema *schema.Schema
	report source.Report
	// inFormula is set in a computed variable, where a node's name depends on the runner that reads it.
	inFormula bool
	// meant holds the closest known name by kind and unknown name, since a mistake tends to repeat.
	meant map[[2]string]string
}

// File checks one resolved file, which may hold only what survived errors.
func File(file *tree.File, declared *schema.Schema) (*Facts, []diag.Diagnostic) {
	c := &checker{
		Facts: &Facts{source: file.Source, nodes: file.ByName}, schema: declared,
		report: source.Report{File: file.Source}, meant: map[[2]string]string{},
	}
	if len(file.Nodes) > 0 {
		c.entry = file.Nodes[file.Entry].Name
	}
	for _, node := range file.Nodes {
		c.noteArity(node)
	}
	for _, node := range file.Nodes {
		tree.WalkElement(node, c.visit)
	}
	for _, variable := range file.Variables {
		c.declare(variable.Name)
	}
	for _, computed := range file.Computed {
		c.declare(computed.Name)
		c.inFormula = true
		tree.WalkElement(computed.Value, c.visit)
	}
	c.phrases = make([]definition, 0, len(file.Phrases))
	for _, phrase := range file.Phrases {
		c.phrase(phrase)
	}
	return c.Facts, distinct(c.report.Diagnostics)
}

func (c *checker) visit(element tree.Element) bool {
	pace.Tick()
	switch e := element.(type) {
	case *tree.Line:
		c.speech(e.Span, &e.Speech, e)
	case *tree.Choice:
		c.speech(e.Span, &e.Speech, nil)
	case *tree.Command:
		c.command(e)
	case *tree.Call:
		c.call(e)
		c.wordsSought(e)
	case *tree.Node:
		c.storylet(e)
	case *tree.Pick:
		if e.Pool != "" {
			c.picks = append(c.picks, mention{e.PoolSpan, e.Pool})
		}
	case *tree.Jump:
		if e.Computed == nil {
			c.depart(departure{e.Span, e.Target, len(e.Args)})
		}
	case *tree.Var:
		c.read(e)
	case *tree.Let:
		c.write(e.Var, e.Keys, e.Value)
	case *tree.Assign:
		c.write(e.Var, nil, e.Value)
	case *tree.Choose:
		if e.Picked != nil {
			c.write(e.Picked, nil, nil)
		}
	case *tree.Field:
		c.field(e)
	case *tree.Index:
		c.index(e)
	case *tree.Binary:
		c.binary(e)
		c.wordsSought(e)
	}
	return true
}

// distinct sorts diagnostics and drops repeats: a front end may use one piece
// of text in several statements.
func distinct(list []diag.Diagnostic) []diag.Diagnostic {
	diag.Sort(list)
	return slices.CompactFunc(list, func(a, b diag.Diagnostic) bool { return a.Place == b.Place && a.Message == b.Message })
}

// maxCompared bounds the names that one check compares, or thousands of
// mistakes among thousands of names would take seconds to spell.
const maxCompared = 200_000

// speller counts the names that have been compared.
type speller struct{ compared int }

// closest returns the known name that name is most likely a typo of, or "".
func (s *speller) closest(name string, known iter.Seq[string]) string {
	if s.compared > maxCompared {
		return ""
	}
	names := slices.Collect(known)
	s.compared += len(names)
	return diag.Closest(name, names)
}

// suggest adds "did you mean" to a diagnostic whose place is whole, such as
// `=> shpo`, in which the name wrong stands. It also adds a quick fix, `=> shop`,
// unless the script spells the name otherwise, as with an escape.
func suggest(d *diag.Diagnostic, src *source.File, whole source.Span, wrong mention, right string) {
	if right == "" {
		return
	}
	d.Message += diag.Suggest(right)
	if wrong.Start < whole.Start || wrong.End > whole.End || wrong.name == "" {
		return
	}
	if before, after, found := strings.Cut(src.Slice(wrong.Span), wrong.name); found && src.LineOf(whole.Start) == src.LineOf(whole.End) {
		d.Replacement = src.Text[whole.Start:wrong.Start] + before + right + after + src.Text[wrong.End:whole.End]
	}
}
