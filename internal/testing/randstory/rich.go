package randstory

import (
	"fmt"
	"slices"
)

// This file writes the statements of a .rep story in the forms that only that
// syntax has: branches in text, endings, lists, locals, loops over lists, storylets
// and the rest. Stories of odd seeds use it. Each form brings all that it needs, and
// reads only the locals around it, so that an edit may move any statement anywhere.

// richSchema declares what those forms read. It ends the table [runner_variables].
func (s *Story) richSchema() string {
	return fmt.Sprintf("bag = [1]\nnotes = {}\ntone = \"calm\"\n[computed]\nwealth = \"$%s %% 7\"\n[enums]\ntone = [\"calm\", \"cross\"]\n", s.Variables[0].Name)
}

// parameters follows the name of each node of a rich story.
const parameters = "($depth = 1)"

// form returns one of the ways to write a statement, or "" for its plain way. A steady story has only the first few.
func (w *writer) form(stmt *Stmt, steady int, forms ...string) string {
	if w.Steady {
		forms = forms[:steady]
	}
	return slices.Concat(forms, []string{""})[stmt.Serial%(len(forms)+1)]
}

// local returns the innermost local in scope.
func (w *writer) local() string {
	if len(w.locals) == 0 {
		return "$depth"
	}
	return w.locals[len(w.locals)-1]
}

// richStmt writes a statement in one of those forms, and reports whether it has.
func (w *writer) richStmt(stmt *Stmt, indent string) bool {
	lines := len(w.lines)
	put := func(format string, args ...any) {
		if format != "" {
			w.put(stmt, indent, format, args...)
		}
	}
	switch stmt.Kind {
	case Line:
		if stmt.Variant != stockVariant {
			put(w.form(stmt, 4,
				"%s: %s [if $score < 0]never[elif %s > 1]<b>deep [%[3]s]</b>[else]shallow[/if]",
				"%s: %s [%s] [$wealth] [join($bag + 2, \" or \")] [if $score >= 0]",
				"%s: %s [%s %% 2] [$tone + \"!\"] [nowait]",
				":> %.0s%s [%s]",
				"%s: [if random(0, 1) == 0]%s [random(1, 99)] [%s][/if]",
				"%s: %s [$bag[-1]] [keys($notes)] [%s] [once per runner]",
			), stmt.Speaker, stmt.Text, w.local())
		}
	case Command:
		put(w.form(stmt, 1,
			">> act(\"%d\"%s) [if $wealth >= 0]",
			"[let $notes[answer] = await act(\"%d\"%s)]",
			">> act(\"%d\"%s, [$bag, {\"a b\": 1}]) [once]",
		), stmt.Serial, amount(stmt, "%d"))
	case Let:
		put(w.form(stmt, 2,
			"[local $gain%d = %[1]d]\n"+indent+"[let $score += $gain%[1]d]",
			"[let $tone = cross] // %d",
			"[let $bag = $bag - $bag[0] + %d]",
			"[pause %d]\n"+indent+"[clear]",
		), stmt.Serial)
	case Detour:
		put(w.form(stmt, 1, "<=> %s($depth + 1)", "<=> [\"\" + %q]", "<=> %s [once if $wealth < 5]"), w.repTarget(stmt.Target))
	case While:
		put(w.form(stmt, 0, "[for $item%d in $bag + 2]"), stmt.Serial)
		if len(w.lines) > lines {
			w.repBlockWith(fmt.Sprint("$item", stmt.Serial), stmt.Body, indent+repStep)
		}
	case Group:
		if !w.Steady {
			w.richGroup(stmt, indent)
		}
	case Pick:
		w.richPick(stmt, indent)
	}
	return len(w.lines) > lines
}

func (w *writer) repBlockWith(local string, body []*Stmt, indent string) {
	w.locals = append(w.locals, local)
	w.repBlock(body, indent)
	w.locals = w.locals[:len(w.locals)-1]
}

func (w *writer) richGroup(group *Stmt, indent string) {
	for i, arm := range group.Body {
		item := fmt.Sprint("$item", arm.Serial)
		switch {
		case arm.Serial%3 == 0:
			w.put(arm, indent, "-> %s [%s] [for %[2]s in $bag + [2, 3] if %[2]s != 2]", arm.Text, item)
			w.repBlockWith(item, arm.Body, indent+repStep)
			continue
		case i == 0:
			w.put(arm, indent, "-> %s [timeout $wealth] [if $wealth != 3]", arm.Text)
		default:
			w.put(arm, indent, "-> %s[if $bag has 1] [%s][/if] [once per runner]", arm.Text, w.local())
		}
		w.repBlock(arm.Body, indent+repStep)
	}
	w.put(nil, indent, "[else]")
}

// richPick writes a pick that is fresh or a runner's own, or one from a pool whose storylets are its arms.
func (w *writer) richPick(pick *Stmt, indent string) {
	if w.Steady {
		return
	}
	mode := w.way(pick, 0, "fresh", "best", "shuffle", "cycle", "random")
	whose := []string{"", " per runner"}[pick.Variant%2]
	header := func(arm *Stmt) string {
		return w.way(arm, 0, "", " once", " once per runner if $wealth < 5 and $bag != []", " weight 3", " if random(0, 2) > 0")
	}
	if pick.Serial%2 == 0 {
		w.put(pick, indent, "[pick %s%s]", mode, whose)
		for _, arm := range pick.Body {
			w.put(arm, indent+repStep, "[option%s]", header(arm))
			w.repBlock(arm.Body, indent+repStep+repStep)
		}
		return
	}
	w.put(pick, indent, "[pick %s from pool%d%s]", mode, pick.Serial, whose)
	w.put(nil, indent, "[else]")
	w.put(nil, indent+repStep, "Clerk: [storylets(pool%d)] are left.", pick.Serial)
	w.storylets = append(w.storylets, func() {
		for _, arm := range pick.Body {
			w.put(nil, "", ":= storylet%d%s", arm.Serial, parameters)
			w.put(arm, "", "[storylet pool%d%s]", pick.Serial, header(arm))
			w.repBlock(arm.Body, "")
			w.put(nil, "", "---")
		}
	})
}

// writeStorylets writes those that the last node, or they themselves, pick from.
func (w *writer) writeStorylets() {
	for len(w.storylets) > 0 {
		write := w.storylets[0]
		w.storylets = w.storylets[1:]
		write()
	}
}
