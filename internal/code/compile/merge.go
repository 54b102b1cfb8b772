package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/code/program"
)

// linker appends units to a program.
type linker struct {
	*program.Program
	// texts is joined at the end, and textSize long.
	texts    []string
	textSize int
	speakers index[string]
	callees  index[program.Callee]
	// lone says that there is one unit, whose tables the program can share.
	lone bool
}

// reserve makes room for the units at once, so that the large tables keep no slack.
func (l *linker) reserve(units []*Unit) {
	total := func(size func(*program.Program) int) (n int) {
		for _, unit := range units {
			n += size(&unit.tables)
		}
		return n
	}
	l.Code = slices.Grow(l.Code, total(func(p *program.Program) int { return len(p.Code) }))
	if l.lone = len(units) == 1 && len(l.Code) == 0; l.lone {
		return
	}
	l.Stmts = slices.Grow(l.Stmts, total(func(p *program.Program) int { return len(p.Stmts) }))
	l.Nodes = slices.Grow(l.Nodes, total(func(p *program.Program) int { return len(p.Nodes) }))
	l.Templates = slices.Grow(l.Templates, total(func(p *program.Program) int { return len(p.Templates) }))
	l.Parts = slices.Grow(l.Parts, total(func(p *program.Program) int { return len(p.Parts) }))
	l.Sites = slices.Grow(l.Sites, total(func(p *program.Program) int { return len(p.Sites) }))
	l.SiteArgs = slices.Grow(l.SiteArgs, total(func(p *program.Program) int { return len(p.SiteArgs) }))
}

func (l *linker) addText(text string) {
	l.texts, l.textSize = append(l.texts, text), l.textSize+len(text)
}

func (l *linker) joinText() { l.Text = strings.Join(l.texts, "") }

func (l *linker) slot(variable program.Variable) int32 {
	slot, ok := l.Slots[variable.Name]
	if !ok {
		slot = program.Temps + int32(len(l.Variables))
		l.Slots[variable.Name], l.Variables = slot, append(l.Variables, variable)
	}
	return slot
}

func (l *linker) checkLimits() error {
	if len(l.Variables) > program.MaxNames {
		return fmt.Errorf("the project has %d variables, and the limit is %d; gather some in dicts", len(l.Variables), program.MaxNames)
	}
	if len(l.Speakers) > program.MaxNames {
		return fmt.Errorf("the project has %d speakers, and the limit is %d; write `\\:` for a colon that follows no speaker", len(l.Speakers), program.MaxNames)
	}
	return nil
}

// relocation turns a unit's indexes into the program's, with no branch to mispredict.
type relocation struct {
	// roles says where each role's moves start, and has a mask of 0 if its indexes all move alike.
	roles [program.Roles]struct{ start, mask int32 }
	moves []int32
}

// by returns the new index. All constants, being negative, take the move before that of slot 0.
func (r *relocation) by(role program.Role, index int32) int32 {
	return index + r.moves[r.roles[role].start+max(index, -1)&r.roles[role].mask]
}

// begin starts the moves of a role whose indexes each have their own.
func (r *relocation) begin(role program.Role) {
	r.roles[role].start, r.roles[role].mask = int32(len(r.moves)), -1
}

// add says where the next index of the role last begun goes.
func (r *relocation) add(role program.Role, to int32) {
	from := int32(len(r.moves)) - r.roles[role].start
	r.moves = append(r.moves, to-from)
}

func (r *relocation) unlessNone(role program.Role, index int32) int32 {
	if index == program.None {
		return index
	}
	return r.by(role, index)
}

func shift(r program.Range, by int32) program.Range {
	return program.Range{Start: r.Start + by, End: r.End + by}
}

func (l *linker) relocate(from *program.Program) *relocation {
	moved := &relocation{moves: make([]int32, 0, program.Roles+1+program.Temps+len(from.Variables)+len(from.Speakers)+len(from.Callees))}
	for role, size := range [...]int{
		program.PC: len(l.Code), program.TextOffset: l.textSize,
		program.TemplateIndex: len(l.Templates), program.KeysIndex: len(l.Keys), program.CellIndex: len(l.Cells),
		program.StmtIndex: len(l.Stmts), program.LabelIndex: len(l.Labels), program.ScopeIndex: len(l.Scopes),
	} {
		moved.roles[role].start = int32(role)
		moved.moves = append(moved.moves, int32(size))
	}
	moved.moves = append(moved.moves, -int32(len(l.Constants)))
	moved.begin(program.Operand)
	for temp := range int32(program.Temps) {
		moved.add(program.Operand, temp)
	}
	for _, variable := range from.Variables {
		moved.add(program.Operand, l.slot(variable))
	}
	moved.begin(program.SpeakerIndex)
	for _, speaker := range from.Speakers {
		moved.add(program.SpeakerIndex, place(&l.speakers, speaker, &l.Speakers, itself))
	}
	moved.begin(program.CalleeIndex)
	for _, callee := range from.Callees {
		moved.add(program.CalleeIndex, place(&l.callees, callee, &l.Callees, itself))
	}
	return moved
}

// extend appends entries to a table, and returns their copies there.
func extend[Entry any](table *[]Entry, entries []Entry) []Entry {
	*table = append(*table, entries...)
	return (*table)[len(*table)-len(entries):]
}

// merge appends all of a unit but its nodes, and tells where it went.
func (l *linker) merge(unit *Unit) *relocation {
	from := &unit.tables
	moved := l.relocate(from)
	l.Constants = append(l.Constants, from.Constants...)
	l.Keys = append(l.Keys, from.Keys...)
	code := extend(&l.Code, from.Code)
	for i := range code {
		in := &code[i]
		roles := &program.Formats[in.Op]
		in.A, in.B, in.C = uint16(moved.by(roles[0], int32(in.A))), moved.by(roles[1], in.B), moved.by(roles[2], in.C)
	}
	l.addText(unit.text.String())
	if l.lone { // only slots have moved, and only code names them
		l.Stmts, l.Cells, l.Labels, l.Scopes = from.Stmts, from.Cells, from.Labels, from.Scopes
		l.Templates, l.Parts, l.Sites, l.SiteArgs = from.Templates, from.Parts, from.Sites, from.SiteArgs
		return moved
	}
	l.mergeStmts(from, moved)
	l.mergeText(unit, moved)
	for _, site := range from.Sites {
		site.Callee, site.FirstArg = moved.by(program.CalleeIndex, site.Callee), site.FirstArg+int32(len(l.SiteArgs))
		l.Sites = append(l.Sites, site)
	}
	for _, arg := range from.SiteArgs {
		l.SiteArgs = append(l.SiteArgs, moved.by(program.Operand, arg))
	}
	return moved
}

func (l *linker) mergeStmts(from *program.Program, moved *relocation) {
	code := moved.by(program.PC, 0)
	stmts := extend(&l.Stmts, from.Stmts)
	for i := range stmts {
		stmt := &stmts[i]
		stmt.Start, stmt.End, stmt.Parent = stmt.Start+code, stmt.End+code, moved.unlessNone(program.StmtIndex, stmt.Parent)
	}
	for _, owner := range from.Cells {
		l.Cells = append(l.Cells, moved.by(program.StmtIndex, owner))
	}
	for _, label := range from.Labels {
		label.Stmt, label.Entry = moved.by(program.StmtIndex, label.Stmt), label.Entry+code
		l.Labels = append(l.Labels, label)
	}
	for _, scope := range from.Scopes {
		labels := make(map[string]int32, len(scope.Labels))
		for name, label := range scope.Labels {
			labels[name] = moved.by(program.LabelIndex, label)
		}
		l.Scopes = append(l.Scopes, program.Scope{Labels: labels, Outer: moved.unlessNone(program.ScopeIndex, scope.Outer)})
	}
}

func (l *linker) mergeText(unit *Unit, moved *relocation) {
	text, parts := moved.by(program.TextOffset, 0), int32(len(l.Parts))
	for _, part := range unit.tables.Parts {
		if code, ok := part.Insert(); ok {
			part = program.InsertPart(moved.by(program.PC, code.Start), moved.by(program.PC, code.End))
		} else {
			part = program.Part(shift(program.Range(part), text))
		}
		l.Parts = append(l.Parts, part)
	}
	for _, template := range unit.tables.Templates {
		template.Source, template.Parts = shift(template.Source, text), shift(template.Parts, parts)
		template.Speaker = uint16(moved.by(program.SpeakerIndex, int32(template.Speaker)))
		if extra := *template.Extra; extra.Once != program.None || extra.SpeakerParts.Len() > 0 {
			extra.Once, extra.SpeakerParts = moved.unlessNone(program.CellIndex, extra.Once), shift(extra.SpeakerParts, parts)
			template.Extra = new(extra)
		}
		l.Templates = append(l.Templates, template)
	}
}
