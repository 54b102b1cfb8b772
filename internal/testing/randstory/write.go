package randstory

import (
	"fmt"
	"slices"
	"strings"
	"testing/fstest"
)

// Files writes the project, and notes in each statement where it stands.
func (s *Story) Files() fstest.MapFS {
	files := fstest.MapFS{"replique.toml": {Data: s.schema()}}
	writers := map[string]*writer{}
	for _, node := range s.Nodes {
		w := writers[node.File]
		if w == nil {
			w = &writer{Story: s, file: node.File}
			writers[node.File] = w
		}
		switch s.Syntax {
		case Rep:
			w.repNode(node)
		case Markdown:
			w.markdownNode(node)
		case Rumor:
			w.rumorNode(node)
		case Yarn:
			w.yarnNode(node)
		}
	}
	var names []string
	for i, v := range declared() {
		names = append(names, v.Name, s.Variables[i].Name)
	}
	for path, w := range writers {
		files[path] = &fstest.MapFile{Data: []byte(strings.NewReplacer(names...).Replace(strings.Join(w.lines, "\n")) + "\n")}
	}
	return files
}

func (s *Story) schema() []byte {
	shared, own, renamed := []string{"[variables]"}, []string{"[runner_variables]"}, []string{"[renamed]"}
	for _, v := range s.Variables {
		if entry := v.Name + " = " + v.Default; v.Shared {
			shared = append(shared, entry)
		} else {
			own = append(own, entry)
		}
		renamed = append(renamed, v.Renamed...)
	}
	return []byte(strings.Join(slices.Concat(renamed, shared, own), "\n") + "\n" + s.richSchema())
}

// amount returns a command's second argument in a format, or nothing.
func amount(command *Stmt, format string) string {
	if command.Amount == 0 {
		return ""
	}
	return fmt.Sprintf(", "+format, command.Amount)
}

// price writes a line about a node's Price, if it has one.
func (w *writer) price(node *Node, format string) {
	if node.Price != 0 {
		w.put(nil, "", format, node.Price)
	}
}

type writer struct {
	*Story
	file  string
	lines []string
	// locals holds the items of the loops around a .rep statement, and storylets writes the nodes that are still to come.
	locals    []string
	storylets []func()
}

// put writes a line. If a statement is given, that is where it stands.
func (w *writer) put(stmt *Stmt, indent, format string, args ...any) {
	w.lines = append(w.lines, strings.Split(strings.TrimRight(indent+fmt.Sprintf(format, args...), " "), "\n")...)
	if stmt != nil {
		stmt.File, stmt.Line = w.file, len(w.lines)
	}
}

// way returns one of the ways to write a statement. A steady story has only the first few.
func (w *writer) way(stmt *Stmt, steady int, ways ...string) string {
	if w.Steady {
		ways = ways[:steady]
	}
	return ways[stmt.Variant%len(ways)]
}

func (w *writer) pathTo(node *Node) string {
	if node.File == w.file {
		return ""
	}
	return node.File
}

func (w *writer) repTarget(node *Node) string {
	return strings.TrimPrefix(w.pathTo(node)+"#"+node.Name, "#")
}

func (w *writer) repNode(node *Node) {
	if w.rich {
		w.put(nil, "", ":= %s%s", node.Name, parameters)
	} else {
		w.put(nil, "", ":= %s", node.Name)
	}
	w.price(node, "[let $price%d = %[1]d]")
	w.repBlock(node.Body, "")
	w.price(node, "Clerk: %d is [$price%[1]d]")
	if node.Next != nil {
		w.put(nil, "", "=> %s", w.repTarget(node.Next))
	}
	w.put(nil, "", "---")
	w.writeStorylets()
}

const repStep = "    "

func (w *writer) repBlock(body []*Stmt, indent string) {
	const step = repStep
	for _, stmt := range body {
		if w.rich && w.richStmt(stmt, indent) {
			continue
		}
		switch stmt.Kind {
		case Line:
			w.put(stmt, indent, "%s: %s%s", stmt.Speaker, stmt.Text, w.way(stmt, 2, " [$mood]", "", " [random(1, 99)] [random(1, 99)]", " [visits()] [$score]", "", ""))
		case Command:
			w.put(stmt, indent, `>> %sact("%d"%s)`, w.way(stmt, 3, "", "", "await "), stmt.Serial, amount(stmt, "%d")+w.way(stmt, 1, "", ", random(1, 99)"))
		case Let:
			w.put(stmt, indent, "[let %s + %d]", w.way(stmt, 2, "$score = $score", "$mood = $mood", "$mood = random(0, 9)"), stmt.Serial)
		case Detour:
			w.put(stmt, indent, "<=> %s", w.repTarget(stmt.Target))
		case While:
			w.put(nil, indent, "[let $turn%d = 0]", stmt.Serial)
			w.put(stmt, indent, "[while $turn%d < 2]", stmt.Serial)
			w.put(nil, indent+step, "[let $turn%d += 1]", stmt.Serial)
			w.repBlock(stmt.Body, indent+step)
		case If:
			for i, arm := range stmt.Body {
				condition := w.way(arm, 2, "$score >= 0", "$score < 0", "random(0, 1) == 0", "$mood > 20")
				switch {
				case i == 0 && stmt.Variant%3 == 0:
					w.put(arm, indent, "[once if %s]", condition)
				case i == 0:
					w.put(arm, indent, "[if %s]", condition)
				case i+1 == len(stmt.Body):
					w.put(arm, indent, "[else]")
				default:
					w.put(arm, indent, "[elif %s]", condition)
				}
				w.repBlock(arm.Body, indent+step)
			}
		case Group:
			for _, arm := range stmt.Body {
				w.put(arm, indent, "-> %s%s", arm.Text, w.way(arm, 2, "", " [once]", " [random(1, 99)]", " [if random(0, 1) == 0]"))
				w.repBlock(arm.Body, indent+step)
			}
			w.put(nil, indent, "[else]") // it also keeps the next group apart
		case Pick:
			w.put(stmt, indent, "[pick %s]", w.way(stmt, 3, "cycle", "sequence", "best", "random", "shuffle"))
			for _, arm := range stmt.Body {
				w.put(arm, indent+step, "[option%s]", w.way(arm, 2, "", " once", " weight 3", " if random(0, 2) > 0"))
				w.repBlock(arm.Body, indent+step+step)
			}
		}
	}
}

func (w *writer) rumorNode(node *Node) {
	if node == w.Nodes[0] {
		w.put(nil, "", "$ who = \"Mara\"")
	}
	w.put(nil, "", "label %s:", node.Name)
	w.price(node, "  $ price%d = %[1]d")
	w.rumorBlock(node.Body, "  ")
	w.price(node, `  say "%d is {price%[1]d}"`)
	if node.Next != nil {
		w.put(nil, "  ", "jump %s", node.Next.Name)
	}
	w.put(nil, "", "return")
}

func (w *writer) rumorBlock(body []*Stmt, indent string) {
	const step = "  "
	for _, stmt := range body {
		switch stmt.Kind {
		case Line:
			w.put(stmt, indent, `%s "%s%s"`, w.way(stmt, 4, "say who", "say", "add who", "say who"), stmt.Text,
				w.way(stmt, 2, " {mood}", "", " {random(1, 99)}", " {mood += 1} {_choice()}", "", ""))
		case Command:
			w.put(stmt, indent, `$ act("%d"%s)`, stmt.Serial, amount(stmt, "%d"))
		case Let:
			w.put(stmt, indent, "$ %s + %d", w.way(stmt, 2, "score = score", "mood = mood", "mood = random(0, 9)"), stmt.Serial)
		case Stage:
			w.put(stmt, indent, "%s", w.way(stmt, 3, "pause", "clear dialog", "pause 2", "clear"))
		case Detour:
			w.put(stmt, indent, "call %s", stmt.Target.Name)
		case If:
			for i, arm := range stmt.Body {
				condition := w.way(arm, 2, "score >= 0", "score < 0", "random(0, 1) == 0", "mood > 20")
				switch {
				case i == 0:
					w.put(arm, indent, "if %s:", condition)
				case i+1 == len(stmt.Body):
					w.put(arm, indent, "else:")
				default:
					w.put(arm, indent, "elif %s:", condition)
				}
				w.rumorBlock(arm.Body, indent+step)
			}
		case Group:
			for _, arm := range stmt.Body {
				w.put(arm, indent, `choice "%s%s":`, arm.Text, w.way(arm, 1, "", " {random(1, 99)}"))
				w.rumorBlock(arm.Body, indent+step)
			}
			// With no choose, the choices pile up for the next one.
			w.put(stmt, indent, "%s", w.way(stmt, 2, "choose", "choose 2", "", "choose 3 in 5 default 1"))
		}
	}
}

func (w *writer) markdownNode(node *Node) {
	w.put(nil, "", "# %s", node.Name)
	w.put(nil, "", "")
	w.markdownBlock(node.Body, "")
	if node.Next != nil {
		w.put(nil, "", "=> [](%s#%s)", w.pathTo(node.Next), node.Next.Name)
	} else {
		w.put(nil, "", "=> [](#END)")
	}
	w.put(nil, "", "")
}

func (w *writer) markdownBlock(body []*Stmt, indent string) {
	paragraph := func(stmt *Stmt, indent, format string, args ...any) {
		w.put(stmt, indent, format, args...)
		w.put(nil, indent, "")
	}
	for _, stmt := range body {
		switch stmt.Kind {
		case Line:
			paragraph(stmt, indent, "%s: %s%s", stmt.Speaker, stmt.Text, w.way(stmt, 2, " `\"mood\"`", "", " `Flash()` There.", "", "", ""))
		case Command:
			paragraph(stmt, indent, "`act(\"%d\"%s)`", stmt.Serial, amount(stmt, `"%d"`))
		case If:
			for i, arm := range stmt.Body {
				switch {
				case i == 0:
					paragraph(arm, indent+"> ", "`if` `Storm?`")
				case i+1 == len(stmt.Body):
					paragraph(arm, indent+"> ", "`else`")
				default:
					paragraph(arm, indent+"> ", "`elseif` `Fog?`")
				}
				w.markdownBlock(arm.Body, indent+"> ")
			}
			w.put(nil, indent, "")
		case Group, Pick:
			for _, arm := range stmt.Body {
				if stmt.Kind == Group {
					paragraph(arm, indent, "- %s", arm.Text)
				} else {
					paragraph(arm, indent, "- `%%` `Roll(\"%d\")`", arm.Serial)
				}
				w.markdownBlock(arm.Body, indent+"  ")
			}
			paragraph(nil, indent, "<!-- end -->")
		}
	}
}
