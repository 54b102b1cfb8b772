// Package disasm lists a program for people to read, in tests and when looking for a fault.
//
// The script `Ana: [$gold + 1] coins.` is listed as
//
//	main.rep:2 line
//	    1  addInt + t0 $gold 1
//	    2  insert t0  ; reads gold
//	    3> text "Ana: [$gold + 1] coins."
//
// Each statement comes before its code, and > marks its [program.Stmt.Stop].
// After an operation come its flags, then A, B and C: tN is a temporary, @N
// an instruction, and a plain field is left out where it is 0.
package disasm

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/code/program"
)

// These are in the order of the constants, and a test holds them to it.
var (
	opNames = strings.Fields(`move add addInt subtract multiply multiplyInt compare compareInt binary unary field dict list setPath local answer call pop query
		jump jumpIf jumpIfCompare jumpIfCompareInt jumpIfSpent jumpIfGiven jumpIfEmpty guard setLocal next
		spend enter unwind leaveFor detour jumpWith jumpNamed return end goto gotoNamed endBlock
		push insert retain keep unavailable carry offer option draw drawPool line text command choose menu pause clear`)
	kindNames = strings.Fields(`node line command let jump detour exit pause clear menu if group pick branch choice option while offer label empty`)
)

// List returns the statements and the code of a program.
func List(p *program.Program) string {
	notes := map[int32]string{}
	for _, insert := range p.Exprs {
		for _, name := range p.ReadsOf(&insert) {
			notes[insert.Code.End-1] += " " + name
		}
	}
	// Computed variables and the headers of storylets have code outside any statement.
	titles := map[int32]string{}
	for name, computed := range p.Computed {
		titles[computed.Code.Start] = "computed $" + name + "\n"
	}
	for name, pool := range p.Pools {
		for _, storylet := range pool.Storylets {
			if start := storylet.Cond.Start; start < storylet.Weight.End {
				titles[start] = fmt.Sprintf("storylet %q of %s\n", p.Nodes[storylet.Node].Name, name)
			}
		}
	}
	var out strings.Builder
	next := int32(0)
	for pc := range int32(len(p.Code)) {
		for ; int(next) < len(p.Stmts) && p.Stmts[next].Start <= pc; next++ {
			fmt.Fprintln(&out, statement(p, next))
		}
		out.WriteString(titles[pc])
		mark := " "
		if stmt := p.StmtAt(pc); stmt != program.None && p.Stmts[stmt].Stop == pc {
			mark = ">"
		}
		fmt.Fprintf(&out, "%5d%s %s", pc, mark, instruction(p, pc))
		if notes[pc] != "" {
			out.WriteString("  ; reads" + notes[pc])
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func place(p *program.Program, stmt int32) string {
	return fmt.Sprintf("%s:%d", p.Files[p.NodeOf(stmt).File].Path, p.Stmts[stmt].Line)
}

func statement(p *program.Program, index int32) string {
	stmt := &p.Stmts[index]
	text := place(p, index) + " " + kindNames[stmt.Kind]
	switch {
	case stmt.Kind == program.StmtNode:
		return text + " " + strconv.Quote(p.NodeOf(index).Name)
	case stmt.Kind == program.StmtCommand:
		return text + " " + p.CommandName(index)
	case stmt.Target != program.None:
		return text + " to " + place(p, stmt.Target)
	}
	return text
}

func instruction(p *program.Program, pc int32) string {
	in := &p.Code[pc]
	words := []string{opNames[in.Op]}
	if in.Flags&program.Step != 0 {
		words = append(words, "step")
	}
	if in.Alt() {
		words = append(words, "alt")
	}
	if in.Own() {
		words = append(words, "own")
	}
	switch {
	case in.Op == program.OpLine:
		return strings.Join(append(words, speech(p, p.TemplateAt(pc))), " ")
	case in.Op == program.OpQuery:
		words = append(words, fmt.Sprintf("want%d", in.Operator()))
	case in.Op >= program.OpAdd && in.Op <= program.OpUnary, in.Operator() != 0:
		words = append(words, in.Operator().String())
	}
	for i, index := range [...]int32{int32(in.A), in.B, in.C} {
		if role := program.Formats[in.Op][i]; role != program.Plain || index != 0 {
			words = append(words, field(p, role, index))
		}
	}
	return strings.Join(words, " ")
}

func field(p *program.Program, role program.Role, index int32) string {
	switch role {
	case program.Operand:
		return operand(p, index)
	case program.PC:
		return fmt.Sprint("@", index)
	case program.TemplateIndex:
		return speech(p, p.Templates[index])
	case program.CalleeIndex:
		return fmt.Sprint(p.Callees[index].Name, "/", p.Callees[index].Count)
	case program.KeysIndex:
		return fmt.Sprint(p.Keys[index])
	case program.CellIndex:
		return fmt.Sprint("cell", index)
	case program.StmtIndex:
		return place(p, index)
	case program.LabelIndex:
		return p.Labels[index].Name
	}
	return fmt.Sprint(index)
}

func operand(p *program.Program, index int32) string {
	switch {
	case index >= program.Temps:
		return "$" + p.Variables[index-program.Temps].Name
	case index >= 0:
		return fmt.Sprint("t", index)
	}
	text, _ := p.Constants[^index].MarshalJSON() // it fails for nothing that a script can write
	return string(text)
}

func speech(p *program.Program, template program.Template) string {
	return strconv.Quote(strings.TrimPrefix(p.Speakers[template.Speaker]+": "+p.Slice(template.Source), ": "))
}
