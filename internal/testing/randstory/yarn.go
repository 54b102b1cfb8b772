package randstory

import "strings"

func (w *writer) yarnNode(node *Node) {
	w.put(nil, "", "title: %s\n---", node.Name)
	w.price(node, "<<set $price%d to %[1]d>>")
	w.yarnBlock(node.Body, "")
	w.price(node, "Clerk: %d is {$price%[1]d}")
	if node.Next != nil {
		w.put(nil, "", "<<jump %s>>", node.Next.Name)
	}
	w.put(nil, "", "===")
}

func (w *writer) yarnBlock(body []*Stmt, indent string) {
	const step = "    "
	for _, stmt := range body {
		switch stmt.Kind {
		case Line:
			w.put(stmt, indent, "%s: %s%s", stmt.Speaker, stmt.Text, w.way(stmt, 2, " {$mood}", "", " [wave size={dice(9)}]{dice(99)}[/wave]",
				` {visited_count("start")} [plural value={dice(3)} one="% fig" other="% figs"/]`, "", ""))
		case Command:
			w.put(stmt, indent, "<<act %d%s%s>>", stmt.Serial, strings.TrimPrefix(amount(stmt, "%d"), ","), w.way(stmt, 1, "", " {dice(99)}"))
		case Let:
			w.put(stmt, indent, "<<set %s + %d>>", w.way(stmt, 2, "$score to $score", "$mood to $mood", "$mood to random_range(0, 9)"), stmt.Serial)
		case Detour:
			w.put(stmt, indent, "<<detour %s>>", stmt.Target.Name)
		case If:
			w.yarnChain(stmt.Body, stmt.Variant%3 == 0, indent)
		case Group, Pick:
			for _, arm := range stmt.Body {
				if stmt.Kind == Group {
					w.put(arm, indent, "-> %s%s", arm.Text, w.way(arm, 2, "", " <<once>>", " {dice(99)}", " <<if dice(2) == 1>>"))
				} else {
					w.put(arm, indent, "=> Roll %d.%s", arm.Serial, w.way(arm, 2, "", " <<once>>", " <<if dice(3) > 1>>"))
				}
				w.yarnBlock(arm.Body, indent+step)
			}
			w.put(nil, indent, "<<if false>>\n%s<<endif>>", indent) // it keeps the next group apart
		}
	}
}

// yarnChain writes the arms of an if. A once has no elseif, so its else holds the rest.
func (w *writer) yarnChain(arms []*Stmt, isOnce bool, indent string) {
	opener, closer := "if", "endif"
	if isOnce {
		opener, closer = "once if", "endonce"
	}
	for i, arm := range arms {
		condition := w.way(arm, 2, "$score >= 0", "$score < 0", "dice(2) == 1", "$mood > 20")
		if isOnce && i == 1 && len(arms) > 2 {
			w.put(nil, indent, "<<else>>")
			w.yarnChain(arms[1:], false, indent)
			break
		}
		switch {
		case i == 0:
			w.put(arm, indent, "<<%s %s>>", opener, condition)
		case i+1 == len(arms):
			w.put(arm, indent, "<<else>>")
		default:
			w.put(arm, indent, "<<elseif %s>>", condition)
		}
		w.yarnBlock(arm.Body, indent+"    ")
	}
	w.put(nil, indent, "<<%s>>", closer)
}
