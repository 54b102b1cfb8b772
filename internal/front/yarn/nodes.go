package yarn

import (
	"fmt"
	"hash/crc32"
	"path"
	"path/filepath"
	"slices"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// The nodes that share a title and have a `when` are a group. Each becomes a
// storylet with a name of its own, and one more node picks among them:
//
//	title: Guard         := Guard
//	subtitle: rain       [pick fresh from Guard]
//	when: $rain          ---
//	---                  := Guard.rain
//	Ida: Wet.            [storylet Guard if $rain]
//	===                  Ida: Wet.
//	                     ---

// node is a node with what its headers say.
type node struct {
	*tree.Node
	in              *script
	title, subtitle string
	// conditions holds the text of each `when`, without blanks.
	conditions                  []string
	isUntracked, hasFaultyTitle bool
	// members is set in the node that picks among a group.
	members []*node
}

func (n *node) place() place { return place{n.in, n.NameSpan} }

// gatherNodes puts the nodes in the trees, and indexes them by title.
func (p *project) gatherNodes() {
	p.titles = map[string]*node{}
	var groups []*node
	for _, s := range p.scripts {
		for _, n := range s.nodes {
			known := p.titles[n.title]
			switch {
			case known == nil && n.Storylet == nil:
				p.titles[n.title] = n
			case known == nil:
				group := p.newGroup(n)
				groups = append(groups, group)
				p.titles[n.title] = group
				s.file.Nodes = append(s.file.Nodes, group.Node)
			case known.members != nil && n.Storylet != nil:
				known.members = append(known.members, n)
			case known.members == nil && n.Storylet == nil:
				n.place().clash(known.place(), "duplicate-node-found", "two nodes have the title `%s`; rename one, or make them a group by giving each a `when` header", n.title)
			default:
				n.place().clash(known.place(), "duplicate-node-found", "only some nodes with the title `%s` have a `when` header; give the others `when: always`, or rename them", n.title)
			}
			s.file.Nodes = append(s.file.Nodes, n.Node)
		}
		s.file.Entry = max(slices.IndexFunc(s.file.Nodes, func(n *tree.Node) bool { return n.Name == "Start" }), 0)
	}
	for _, group := range groups {
		p.nameMembers(group)
	}
	for title, n := range p.titles {
		if n.isUntracked {
			p.untracked = append(p.untracked, title)
		}
	}
	slices.Sort(p.untracked)
}

func (p *project) newGroup(first *node) *node {
	at := first.NameSpan
	pick := &tree.Pick{Span: at, Mode: p.schema.Saliency(), Pool: first.title, PoolSpan: at}
	return &node{
		Node: &tree.Node{Span: at, Name: first.title, NameSpan: at, Body: []tree.Stmt{pick}},
		in:   first.in, title: first.title, members: []*node{first},
	}
}

// nameMembers names each after its subtitle, or else after a hash of its conditions and its first line.
// Saves find a node by its name, and failing that by what it holds. So a name made from its place
// in the group, or its conditions alone, would give a new member the memory of another.
//
// Conditions that no other member has are still the last clue to a node that was
// rewritten, so they get a part of their own: Guard.conditions.line.
func (p *project) nameMembers(group *node) {
	hash := func(of ...any) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Appendln(nil, of...))) }
	alike, repeats := map[string]int{}, map[string]int{}
	for _, n := range group.members {
		alike[hash(n.conditions)]++
	}
	group.isUntracked = true
	for _, n := range group.members {
		part := n.subtitle
		if conditions := hash(n.conditions); part == "" && alike[conditions] == 1 {
			part = conditions + "." + hash(n.opening())
		} else if part == "" {
			both := hash(conditions, n.opening())
			repeats[both]++
			part = hash(both, repeats[both])
		}
		n.Name = n.title + "." + part
		if other := p.titles[n.Name]; other != nil {
			n.place().clash(other.place(), "duplicate-node-found", "two nodes of the group `%s` have the subtitle `%s`; change one", n.title, n.subtitle)
		}
		p.titles[n.Name] = n
		n.Storylet.Pool, n.Storylet.PoolSpan = n.title, n.NameSpan
		group.isUntracked = group.isUntracked && n.isUntracked
	}
}

// opening returns the node's first line as it is written or, with none outside a block, its first statement.
func (n *node) opening() string {
	if len(n.Body) == 0 {
		return ""
	}
	isLine := func(stmt tree.Stmt) bool {
		_, is := stmt.(*tree.Line)
		return is
	}
	return n.in.File.Slice(n.Body[max(slices.IndexFunc(n.Body, isLine), 0)].Where())
}

// target returns the way from a script to the node with a title, and whether there is one.
func (p *project) target(from *script, title string, at source.Span) (tree.Target, bool) {
	n := p.titles[title]
	if n == nil {
		return tree.Target{}, false
	}
	target := tree.Target{Node: title, NodeSpan: at}
	if n.in != from {
		relative, _ := filepath.Rel(path.Dir(from.File.Path), n.in.File.Path) // both start from one folder
		target.File = filepath.ToSlash(relative)
	}
	return target, true
}
