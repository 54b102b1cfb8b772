package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// linker appends units to a program.
type linker struct {
	*program.Program
	// text becomes the program's at the end.
	text     strings.Builder
	speakers index[string]
	callees  index[program.Callee]
	// pools is in the order of their first storylets.
	pools []*program.Pool
}

// reserve makes room for the units at once, so that the large tables keep no slack.
func (l *linker) reserve(units []*Unit) {
	grow(l.Program, units, func(p *program.Program) *[]program.Instr { return &p.Code })
	grow(l.Program, units, func(p *program.Program) *[]program.Stmt { return &p.Stmts })
	grow(l.Program, units, func(p *program.Program) *[]program.Template { return &p.Templates })
	grow(l.Program, units, func(p *program.Program) *[]program.Part { return &p.Parts })
	grow(l.Program, units, func(p *program.Program) *[]program.Expr { return &p.Exprs })
	grow(l.Program, units, func(p *program.Program) *[]program.Read { return &p.Reads })
	grow(l.Program, units, func(p *program.Program) *[]program.Site { return &p.Sites })
	grow(l.Program, units, func(p *program.Program) *[]int32 { return &p.SiteArgs })
	grow(l.Program, units, func(p *program.Program) *[]value.Value { return &p.Constants })
	grow(l.Program, units, func(p *program.Program) *[]program.Node { return &p.Nodes })
	grow(l.Program, units, func(p *program.Program) *[]int32 { return &p.Cells })
	text := 0
	for _, unit := range units {
		text += int(unit.textSize)
	}
	l.text.Grow(len(l.Text) + text)
	l.text.WriteString(l.Text)
}

func grow[Entry any](p *program.Program, units []*Unit, table func(*program.Program) *[]Entry) {
	size := 0
	for _, unit := range units {
		size += len(*table(&unit.tables))
	}
	*table(p) = slices.Grow(*table(p), size)
}

// finish completes the program, and checks its limits.
func (l *linker) finish() error {
	l.Text = l.text.String()
	if len(l.Variables) > program.MaxNames {
		return fmt.Errorf("the project has %d variables, and the limit is %d; gather some in dicts", len(l.Variables), program.MaxNames)
	}
	if len(l.Speakers) > program.MaxNames {
		return fmt.Errorf("the project has %d speakers, and the limit is %d; write `\\:` for a colon that follows no speaker", len(l.Speakers), program.MaxNames)
	}
	return nil
}

// slot returns that of a variable, after adding it if it is new.
func (l *linker) slot(variable value.Variable) int32 {
	slot, ok := l.Slots[variable.Name]
	if !ok {
		variable.Name = own(variable.Name)
		slot = program.Temps + int32(len(l.Variables))
		l.Slots[variable.Name] = slot
		l.Variables = append(l.Variables, variable)
	}
	return slot
}

// relocation turns a unit's indexes into the program's. Most of a unit's tables
// are appended whole, so their indexes all grow by the same amount. Variables,
// speakers and callees are shared between files, so each has its own new index.
type relocation struct {
	// shifts gives that amount for each role. For an operand it is that of the constants.
	shifts                   [program.Roles]int32
	slots, speakers, callees []int32
}

func (r *relocation) by(role program.Role, index int32) int32 {
	switch {
	case role == program.Operand && index < 0:
		return index - r.shifts[role]
	case role == program.Operand:
		return r.slots[index]
	case role == program.SpeakerIndex:
		return r.speakers[index]
	case role == program.CalleeIndex:
		return r.callees[index]
	}
	return index + r.shifts[role]
}

// shiftIndex moves an index that may be [program.None].
func shiftIndex(index, by int32) int32 {
	if index == program.None {
		return index
	}
	return index + by
}

func shift(r program.Range, by int32) program.Range {
	return program.Range{Start: r.Start + by, End: r.End + by}
}

func (l *linker) relocate(unit *Unit) *relocation {
	from := &unit.tables
	moved := &relocation{
		slots:    make([]int32, program.Temps+len(unit.variables)),
		speakers: make([]int32, len(from.Speakers)),
		callees:  make([]int32, len(from.Callees)),
	}
	for role, size := range [...]int{
		program.Operand: len(l.Constants), program.PC: len(l.Code), program.TextOffset: l.text.Len(),
		program.TemplateIndex: len(l.Templates), program.KeysIndex: len(l.Keys), program.CellIndex: len(l.Cells),
		program.StmtIndex: len(l.Stmts), program.LabelIndex: len(l.Labels), program.ScopeIndex: len(l.Scopes),
	} {
		moved.shifts[role] = int32(size)
	}
	for temp := range int32(program.Temps) {
		moved.slots[temp] = temp
	}
	for i, variable := range unit.variables {
		moved.slots[program.Temps+i] = l.slot(value.Variable{Name: variable.name})
	}
	for i, speaker := range from.Speakers {
		moved.speakers[i] = place(&l.speakers, speaker, &l.Speakers, own)
	}
	for i, callee := range from.Callees {
		moved.callees[i] = place(&l.callees, callee, &l.Callees, func(callee program.Callee) program.Callee {
			callee.Name = own(callee.Name)
			return callee
		})
	}
	return moved
}

// extend appends entries to a table, and returns their copies there.
func extend[Entry any](table *[]Entry, entries []Entry) []Entry {
	*table = append(*table, entries...)
	return (*table)[len(*table)-len(entries):]
}

// merge appends all of a unit but its nodes and phrases, and tells where it went.
func (l *linker) merge(unit *Unit) *relocation {
	from := &unit.tables
	moved := l.relocate(unit)
	for _, piece := range unit.text {
		l.text.WriteString(piece)
	}
	l.Constants = append(l.Constants, from.Constants...)
	l.Keys = append(l.Keys, from.Keys...)
	code := extend(&l.Code, from.Code)
	for i := range code {
		in := &code[i]
		roles := &program.Formats[in.Op]
		in.A = uint16(moved.by(roles[0], int32(in.A)))
		in.B = moved.by(roles[1], in.B)
		in.C = moved.by(roles[2], in.C)
	}
	l.mergeStmts(from, moved)
	l.mergeTemplates(from, moved)
	l.mergeExprs(from, moved)
	for name, computed := range from.Computed {
		if l.Computed == nil {
			l.Computed = map[string]*program.Computed{}
		}
		l.Computed[name] = &program.Computed{Code: shift(computed.Code, moved.shifts[program.PC]), Path: computed.Path}
	}
	for _, site := range from.Sites {
		site.Callee = moved.callees[site.Callee]
		site.FirstArg += int32(len(l.SiteArgs))
		l.Sites = append(l.Sites, site)
	}
	for _, arg := range from.SiteArgs {
		l.SiteArgs = append(l.SiteArgs, moved.by(program.Operand, arg))
	}
	return moved
}

func (l *linker) mergeStmts(from *program.Program, moved *relocation) {
	code, first := moved.shifts[program.PC], moved.shifts[program.StmtIndex]
	stmts := extend(&l.Stmts, from.Stmts)
	for i := range stmts {
		stmt := &stmts[i]
		stmt.Start += code
		stmt.End += code
		stmt.Stop = shiftIndex(stmt.Stop, code)
		stmt.Parent = shiftIndex(stmt.Parent, first)
		stmt.Assigns = uint16(moved.slots[stmt.Assigns])
		if stmt.Kind == program.StmtCommand {
			stmt.Target = moved.callees[stmt.Target]
		} else {
			stmt.Target = shiftIndex(stmt.Target, first)
		}
	}
	for _, owner := range from.Cells {
		l.Cells = append(l.Cells, owner+first)
	}
	for _, local := range from.Locals {
		local.Stmt += first
		local.Scope, local.Init = shift(local.Scope, code), shift(local.Init, code)
		l.Locals = append(l.Locals, local)
	}
	for _, label := range from.Labels {
		l.Labels = append(l.Labels, program.Label{Name: label.Name, Stmt: label.Stmt + first, Entry: label.Entry + code})
	}
	for _, scope := range from.Scopes {
		labels := make(map[string]int32, len(scope.Labels))
		for name, label := range scope.Labels {
			labels[name] = label + moved.shifts[program.LabelIndex]
		}
		l.Scopes = append(l.Scopes, program.Scope{Labels: labels, Outer: shiftIndex(scope.Outer, moved.shifts[program.ScopeIndex])})
	}
}

// mergeTemplates must run before mergeExprs.
func (l *linker) mergeTemplates(from *program.Program, moved *relocation) {
	text, parts := moved.shifts[program.TextOffset], int32(len(l.Parts))
	for _, part := range from.Parts {
		if part.IsText() {
			part = program.Part(shift(program.Range(part), text))
		}
		l.Parts = append(l.Parts, part)
	}
	templates := extend(&l.Templates, from.Templates)
	for i := range templates {
		template := &templates[i]
		template.Source = shift(template.Source, text)
		template.Parts = shift(template.Parts, parts)
		template.Speaker = uint16(moved.speakers[template.Speaker])
		template.FirstInsert += int32(len(l.Exprs))
		if template.Extra.Once != program.None || template.Extra.SpeakerInserts > 0 {
			extra := *template.Extra // the unit may be linked again
			extra.Once = shiftIndex(extra.Once, moved.shifts[program.CellIndex])
			extra.SpeakerParts = shift(extra.SpeakerParts, parts)
			template.Extra = &extra
		}
	}
}

func (l *linker) mergeExprs(from *program.Program, moved *relocation) {
	exprs := extend(&l.Exprs, from.Exprs)
	for i := range exprs {
		e := &exprs[i]
		e.Code = shift(e.Code, moved.shifts[program.PC])
		e.Reads = shift(e.Reads, int32(len(l.Reads)))
		e.Literals = shift(e.Literals, moved.shifts[program.Operand])
	}
	reads := extend(&l.Reads, from.Reads)
	for i := range reads {
		reads[i].Name = shift(reads[i].Name, moved.shifts[program.TextOffset])
	}
}
