package align

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/code/program"
)

// Named returns the node with this file and name, or nil. It also reports whether the file has errors.
func (x *Index) Named(file, name string) (node *program.Node, broken bool) {
	found := x.Program.FindFile(file)
	if found == nil {
		return nil, false
	}
	if index, ok := found.ByName[name]; ok {
		node = &x.Program.Nodes[index]
	}
	return node, len(found.Errors) > 0
}

// OldNode is a node of an old script.
type OldNode struct {
	File, Name string
	Sketch     *Sketch
	// Outline is optional. It finds a node that has changed too much for its sketch.
	Outline Outline
}

// MatchNodes returns what each old node has become, or nil. One whose file now has errors is not sought.
func (x *Index) MatchNodes(olds []OldNode) []*program.Node {
	m := nodeMatcher{Index: x, olds: olds, match: make([]*program.Node, len(olds)), taken: map[*program.Node]bool{}}
	var sought []int
	for i, old := range olds {
		if node, broken := x.Named(old.File, old.Name); node != nil {
			m.pair(i, node)
		} else if !broken {
			sought = append(sought, i)
		}
	}
	if len(sought) == 0 {
		return m.match
	}
	var free []*program.Node
	freeByName, soughtByName := map[string][]*program.Node{}, map[string][]int{}
	for i := range x.Program.Nodes {
		if node := &x.Program.Nodes[i]; !m.taken[node] {
			free = append(free, node)
			freeByName[node.Name] = append(freeByName[node.Name], node)
		}
	}
	for _, i := range sought {
		soughtByName[olds[i].Name] = append(soughtByName[olds[i].Name], i)
	}
	for name, namesakes := range soughtByName {
		m.bySketch(namesakes, freeByName[name]) // moved to another file
	}
	m.bySketch(m.unmatched(sought), free) // renamed
	outlined := slices.DeleteFunc(slices.Clone(sought), func(i int) bool { return olds[i].Outline == nil })
	m.byStatements(m.unmatched(outlined)) // renamed and much changed
	m.byDetours(m.unmatched(outlined))
	m.byStem(m.unmatched(sought), free)
	m.byParts(m.unmatched(sought))
	return m.match
}

type nodeMatcher struct {
	*Index
	olds  []OldNode
	match []*program.Node
	taken map[*program.Node]bool
}

func (m *nodeMatcher) pair(old int, node *program.Node) {
	m.match[old] = node
	m.taken[node] = true
}

func (m *nodeMatcher) unmatched(olds []int) []int {
	return slices.DeleteFunc(slices.Clone(olds), func(i int) bool { return m.match[i] != nil })
}

func (m *nodeMatcher) bySketch(sought []int, among []*program.Node) {
	if len(sought) == 0 {
		return
	}
	among = slices.DeleteFunc(slices.Clone(among), func(node *program.Node) bool { return m.taken[node] })
	var before, after []Sketch
	for _, i := range sought {
		before = append(before, *m.olds[i].Sketch)
	}
	for _, node := range among {
		after = append(after, *m.Sketch(node.Stmt))
	}
	for k, j := range Far.Match(before, after) {
		if j != None {
			m.pair(sought[k], among[j])
		}
	}
}

// byStem matches a storylet that has no name of its own, and was rewritten. It is called
// `Pool.conditions.line`, by hashes, so all but the last part is the same if its conditions are.
func (m *nodeMatcher) byStem(sought []int, among []*program.Node) {
	stem := func(name string) string { return name[:strings.LastIndex(name, ".")+1] }
	free := map[string]*program.Node{}
	for _, node := range among {
		if strings.Count(node.Name, ".") == 2 {
			free[stem(node.Name)] = node
		}
	}
	for _, i := range sought {
		if node := free[stem(m.olds[i].Name)]; node != nil && !m.taken[node] {
			m.pair(i, node)
		}
	}
}

// byParts matches a node that only picks among others, and so has nothing of its own to be known by.
// Those are named after it: where `Guard.rain` has become `Watch.rain`, `Guard` has become `Watch`.
func (m *nodeMatcher) byParts(sought []int) {
	renamed := map[string]string{}
	for i, node := range m.match {
		if whole, _, isPart := strings.Cut(m.olds[i].Name, "."); isPart && node != nil {
			renamed[whole], _, _ = strings.Cut(node.Name, ".")
		}
	}
	for _, i := range sought {
		index, found := m.Program.SharedNodes[renamed[m.olds[i].Name]]
		if found && !m.taken[&m.Program.Nodes[index]] {
			m.pair(i, &m.Program.Nodes[index])
		}
	}
}

// byStatements matches an old node with the one where its statements have ended up.
func (m *nodeMatcher) byStatements(sought []int) {
	if len(sought) == 0 {
		return
	}
	holders := map[uint32]*program.Node{} // nil for a statement that several nodes have
	for i := range m.Program.Nodes {
		node := &m.Program.Nodes[i]
		for k := range m.Program.Extent(node.Stmt) {
			stmt, _ := m.fingerprint(node.Stmt + k)
			if holder, seen := holders[stmt.Hash]; !seen {
				holders[stmt.Hash] = node
			} else if holder != node {
				holders[stmt.Hash] = nil
			}
		}
	}
	for _, i := range sought {
		if node := m.mainHolder(m.olds[i].Outline, holders); node != nil && !m.taken[node] {
			m.pair(i, node)
		}
	}
}

// mainHolder returns the node that has the most of an outline's distinctive statements, long speeches counting more.
// It returns nil if they are too few, or are under a quarter of the smaller node without being plenty.
func (x *Index) mainHolder(old Outline, holders map[uint32]*program.Node) (best *program.Node) {
	const enough, plenty = 16, 48 // 16 is a speech of some twenty letters, or two commands
	evidence, count := map[*program.Node]int{}, map[*program.Node]int{}
	for _, stmt := range old {
		if node := holders[stmt.Hash]; node != nil && stmt.isDistinctive() {
			count[node]++
			evidence[node] += max(stmt.Words.size(), enough/2)
			if evidence[node] > evidence[best] {
				best = node
			}
		}
	}
	if evidence[best] < enough || evidence[best] < plenty && 4*count[best] < min(old.countDistinctive(), x.Outline(best).countDistinctive()) {
		return nil
	}
	return best
}

// byDetours matches an old node with the one that a detour to it now leads to, if they have anything in common.
func (m *nodeMatcher) byDetours(sought []int) {
	byContent := map[Words]int{} // a detour's Words are its target's content
	for _, i := range sought {
		byContent[m.olds[i].Outline.content()] = i
	}
	for caller := 0; caller < len(m.olds) && len(byContent) > 0; caller++ {
		outline, node := m.olds[caller].Outline, m.match[caller]
		if node == nil || outline == nil {
			continue
		}
		for stmt, now := range Align(outline, m.Outline(node)).New {
			i, isSought := byContent[outline[stmt].Words]
			if !isSought || now == None || outline[stmt].Kind != program.StmtDetour || m.Program.Stmts[node.Stmt+now].Target == None {
				continue
			}
			old, target := m.olds[i], m.Program.NodeOf(m.Program.Stmts[node.Stmt+now].Target)
			if !m.taken[target] && (old.Sketch.score(m.Sketch(target.Stmt), Near) > 0 || old.Outline.shares(m.Outline(target))) {
				m.pair(i, target)
				delete(byContent, outline[stmt].Words)
			}
		}
	}
}
