package align

import "github.com/ebreplique/replique/internal/code/program"

// Index holds the fingerprints of a program, each made when it is first needed.
// It belongs to one goroutine at a time.
type Index struct {
	Program  *program.Program
	speakers []uint32
	sketches map[int32]*Sketch
	outlines map[*program.Node]Outline
	contents map[int32]Words
	pinned   map[uint32]*program.Node
	// effects is made by [Index.onlyEffect], and ways by [Index.waysOut].
	effects map[uint32]int32
	ways    map[*program.Node][]exit
}

// NewIndex returns an index of a program.
func NewIndex(p *program.Program) *Index {
	speakers := make([]uint32, len(p.Speakers))
	for i, speaker := range p.Speakers {
		speakers[i] = hashOf(speaker)
	}
	return &Index{Program: p, speakers: speakers, sketches: map[int32]*Sketch{}, outlines: map[*program.Node]Outline{}, contents: map[int32]Words{}}
}

// Sketch returns the sketch of a statement, with all that it holds.
func (x *Index) Sketch(stmt int32) *Sketch {
	sketch := x.sketches[stmt]
	if sketch == nil {
		sketch = new(x.sketchOf(stmt))
		x.sketches[stmt] = sketch
	}
	return sketch
}

// Outline returns the outline of a node. Its statement i is node.Stmt+i in the program.
func (x *Index) Outline(node *program.Node) Outline { return x.outlineAfter(node, nil) }

// outlineAfter is [Index.Outline], made sooner with the help of an earlier one.
func (x *Index) outlineAfter(node *program.Node, earlier Outline) Outline {
	outline := x.outlines[node]
	if outline == nil {
		outline = x.outlineOf(node, earlier)
		x.outlines[node] = outline
	}
	return outline
}

// Named returns the node with this file and name, or nil. If the file has errors, it says so.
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

// MatchNodes returns what each old node has become, or nil: by file and name,
// then by content. One whose file has errors is not sought.
func (x *Index) MatchNodes(olds []OldNode) []*program.Node {
	match, taken := make([]*program.Node, len(olds)), make(map[*program.Node]bool, len(olds))
	var sought []int
	for i, old := range olds {
		node, broken := x.Named(old.File, old.Name)
		if match[i], taken[node] = node, true; node == nil && !broken {
			sought = append(sought, i)
		}
	}
	if len(sought) == 0 {
		return match
	}
	var free []*program.Node
	namesakes := map[string][]*program.Node{}
	for i := range x.Program.Nodes {
		if node := &x.Program.Nodes[i]; !taken[node] {
			free, namesakes[node.Name] = append(free, node), append(namesakes[node.Name], node)
		}
	}
	seek := func(sought []int, among []*program.Node) {
		var nodes []*program.Node
		var before, after []Sketch
		for _, i := range sought {
			before = append(before, *olds[i].Sketch)
		}
		for _, node := range among {
			if !taken[node] {
				nodes, after = append(nodes, node), append(after, *x.Sketch(node.Stmt))
			}
		}
		for k, j := range Far.Match(before, after) {
			if j != None {
				match[sought[k]], taken[nodes[j]] = nodes[j], true
			}
		}
	}
	byName := map[string][]int{}
	for _, i := range sought {
		byName[olds[i].Name] = append(byName[olds[i].Name], i)
	}
	for name, sought := range byName {
		seek(sought, namesakes[name])
	}
	left := sought[:0]
	for _, i := range sought {
		if match[i] == nil {
			left = append(left, i)
		}
	}
	if len(left) > 0 {
		seek(left, free)
	}
	var homes map[uint32]*program.Node
	for _, i := range left {
		if match[i] != nil || olds[i].Outline == nil {
			continue
		}
		if homes == nil {
			homes = x.homes(free)
		}
		if node := x.heir(olds[i].Outline, homes); node != nil && !taken[node] {
			match[i], taken[node] = node, true
		}
	}
	x.followDetours(olds, match, taken)
	return match
}

// followDetours matches a node with the one that a detour to it now leads to, if they have anything in common.
func (x *Index) followDetours(olds []OldNode, match []*program.Node, taken map[*program.Node]bool) {
	byContent := map[Words]int{}
	for i, old := range olds {
		if _, broken := x.Named(old.File, old.Name); match[i] == nil && old.Outline != nil && !broken {
			byContent[old.Outline.content()] = i
		}
	}
	for caller := 0; caller < len(olds) && len(byContent) > 0; caller++ {
		outline, node := olds[caller].Outline, match[caller]
		if node == nil || outline == nil {
			continue
		}
		for stmt, now := range Align(outline, x.Outline(node)).New {
			i, sought := byContent[outline[stmt].Words]
			if !sought || now == None || outline[stmt].Kind != program.StmtDetour || Destination(x.Program, node.Stmt+now) == None {
				continue
			}
			target := x.Program.NodeOf(Destination(x.Program, node.Stmt+now))
			if !taken[target] && (olds[i].Sketch.score(x.Sketch(target.Stmt), Near) > 0 || olds[i].Outline.shares(x.Outline(target))) {
				match[i], taken[target] = target, true
				delete(byContent, outline[stmt].Words)
			}
		}
	}
}

// homes gives, for the hash of each statement of some nodes, the node that holds it, or nil if several do.
func (x *Index) homes(nodes []*program.Node) map[uint32]*program.Node {
	homes := map[uint32]*program.Node{}
	for _, node := range nodes {
		for k := range Extent(x.Program, node.Stmt) {
			stmt, _ := x.fingerprint(node.Stmt + k)
			if home, seen := homes[stmt.Hash]; !seen {
				homes[stmt.Hash] = node
			} else if home != node {
				homes[stmt.Hash] = nil
			}
		}
	}
	return homes
}

// heir returns the node that alone has a good part of an outline's statements, or little else, or nil.
func (x *Index) heir(old Outline, homes map[uint32]*program.Node) (heir *program.Node) {
	const convincing = 16 // a speech of some twenty letters, or two commands
	evidence, count := map[*program.Node]int{}, map[*program.Node]int{}
	for _, stmt := range old {
		if node := homes[stmt.Hash]; node != nil && stmt.tells() {
			count[node]++
			evidence[node] += max(stmt.Words.size(), convincing/2)
			if evidence[node] > evidence[heir] {
				heir = node
			}
		}
	}
	if evidence[heir] < convincing {
		return nil
	}
	if 4*count[heir] < min(old.substance(), x.Outline(heir).substance()) && evidence[heir] < 3*convincing {
		return nil
	}
	return heir
}

// holderOf returns the node in which a line or a choice has this pinned id, or nil.
func (x *Index) holderOf(id uint32) *program.Node {
	if p := x.Program; x.pinned == nil {
		x.pinned = map[uint32]*program.Node{}
		for stmt := range int32(len(p.Stmts)) {
			if pc := p.SpeechPC(stmt); pc != None {
				if id, ok := p.TemplateAt(pc).Extra.Tags.Get("id"); ok {
					x.pinned[hashOf(id)] = p.NodeOf(stmt)
				}
			}
		}
	}
	return x.pinned[id]
}
