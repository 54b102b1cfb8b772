package check

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// departure is a jump, or the target of a visits, and the place of its errors.
type departure struct {
	at     source.Span
	target tree.Target
	// arguments counts those of a jump, and is onlyAsked for a visits.
	arguments int
}

const onlyAsked = -1

var usualCodes = &tree.JumpCodes{
	UnknownNode: "jump-unknown-node", UnknownNodeElsewhere: "jump-unknown-node",
	OutsideProject: "jump-outside-project", UnknownFile: "jump-unknown-file", IntoBroken: "jump-into-broken-file",
}

func (d *departure) codes() *tree.JumpCodes { return cmp.Or(d.target.Codes, usualCodes) }

func (c *checker) depart(d departure) {
	switch {
	case d.target.File != "":
		c.departures = append(c.departures, d)
	case d.target.Here == nil:
		c.unknownNode(&c.report, new(d), c.Facts)
	default:
		c.checkArity(&c.report, d, d.target.Here.Name)
	}
}

func (c *checker) noteArity(node *tree.Node) {
	if len(node.Params) == 0 {
		return
	}
	arity := schema.Arity{Max: len(node.Params)}
	for _, param := range node.Params {
		if param.Default == nil {
			arity.Min++
		}
	}
	if c.arities == nil {
		c.arities = map[string]schema.Arity{}
	}
	c.arities[node.Name] = arity
}

// checkArity checks a jump to a node of this script.
func (f *Facts) checkArity(report *source.Report, d departure, node string) {
	if arity := f.arities[node]; d.arguments != onlyAsked && !arity.Allows(d.arguments) {
		report.Errorf(d.at, "wrong-node-arity", "the node `%s` takes %s argument(s), and is given %d; pass one for each parameter that has no default",
			cmp.Or(node, d.target.File), arity, d.arguments)
	}
}

// hasNode takes "" for the file's entry.
func (f *Facts) hasNode(name string) bool {
	_, found := f.nodes[name]
	return found || name == "" && len(f.nodes) > 0
}

func (s *speller) unknownNode(report *source.Report, d *departure, in *Facts) {
	code, where := d.codes().UnknownNode, "this file"
	if in.source != report.File {
		code, where = d.codes().UnknownNodeElsewhere, "`"+d.target.File+"`"
	}
	if d.target.Node == "" {
		report.Errorf(d.at, code, "%s has no node to enter; give it one", where)
		return
	}
	found := report.Errorf(d.at, code, "%s has no node `%s`", where, d.target.Node)
	suggest(found, report.File, d.at, mention{d.target.NodeSpan, d.target.Node}, s.closest(d.target.Node, maps.Keys(in.nodes)))
}

// link is a departure whose file exists.
type link struct {
	*departure
	from, to *script
}

func (p *pass) checkJumps(paths Paths) {
	byPath := make(map[string]*script, len(p.scripts))
	for _, s := range p.scripts {
		byPath[s.source.Path] = s
	}
	var links []link
	for _, from := range p.scripts {
		for i := range from.departures {
			d := &from.departures[i]
			name, inside := paths.Resolve(from.source.Path, d.target.File)
			switch to := byPath[name]; {
			case !inside:
				from.report.Errorf(d.at, d.codes().OutsideProject,
					"`%s` is outside the project; move it in, and write its path from this file's folder", d.target.File)
			case to == nil:
				p.unknownFile(from, d, name, paths)
			default:
				links = append(links, link{d, from, to})
				to.callers = append(to.callers, from)
			}
		}
	}
	// A broken file may have lost the node that a jump names, so first find those
	// files, and report missing nodes only in sound ones. Each such error breaks its
	// own file and those that lead to it, so errors are then spread again.
	p.linkPools()
	p.spreadErrors()
	links = slices.DeleteFunc(links, func(l link) bool {
		sound := l.to.cause == nil || l.to == l.from
		missing := sound && !l.to.hasNode(l.target.Node)
		if missing {
			p.unknownNode(&l.from.report, l.departure, l.to.Facts)
		} else if sound {
			l.to.checkArity(&l.from.report, *l.departure, cmp.Or(l.target.Node, l.to.entry))
		}
		return missing || l.to == l.from
	})
	p.spreadErrors()
	p.reportBrokenPools()
	for _, l := range links {
		if cause := l.to.cause; cause != nil {
			l.from.report.Add(diag.Error, l.at, l.codes().IntoBroken, "`"+l.target.File+"` has errors, so this file cannot be played either; fix them first").
				Related = []diag.Note{{Place: cause.Place, Message: cause.Message}}
		}
	}
}

// spreadErrors gives a cause to each script that has an error, or leads to one that has.
func (p *pass) spreadErrors() {
	var broken []*script
	for _, s := range p.scripts {
		if s.cause == nil {
			s.cause = firstError(s.report.Diagnostics)
		}
		if s.cause != nil {
			broken = append(broken, s)
		}
	}
	for i := 0; i < len(broken); i++ {
		for _, caller := range broken[i].callers {
			if caller.cause == nil {
				caller.cause = broken[i].cause
				broken = append(broken, caller)
			}
		}
	}
}

func (p *pass) unknownFile(from *script, d *departure, name string, paths Paths) {
	message, right := "there is no script `%s`: a path starts from this file's folder", ""
	if p.compared <= maxCompared {
		known := paths.Near(name)
		p.compared += len(known)
		slashed, _ := paths.Resolve(from.source.Path, strings.ReplaceAll(d.target.File, `\`, "/"))
		// find looks for a script that matches, and makes it the suggestion.
		find := func(matches func(string) bool) bool {
			if i := slices.IndexFunc(known, matches); i >= 0 {
				right = known[i]
			}
			return right != ""
		}
		switch {
		case strings.Contains(d.target.File, `\`):
			message, right = "`%s` has a backslash: write paths with `/` on every system", slashed
		case find(func(other string) bool { return strings.EqualFold(norm.NFC.String(other), norm.NFC.String(name)) }):
			message = "`%s` differs from the file's name in letter case, which works on Windows and breaks once the scripts are embedded"
		case find(func(other string) bool { return path.Base(other) == path.Base(name) }):
		default:
			right = diag.Closest(name, known)
		}
	}
	found := from.report.Errorf(d.at, d.codes().UnknownFile, message, d.target.File)
	if right != "" {
		suggest(found, from.source, d.at, mention{d.target.FileSpan, d.target.File}, paths.Spell(from.source.Path, right))
	}
}
