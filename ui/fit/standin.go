package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/ui/layout"
)

// forms returns the speech at pc with stand-ins for its inserts: first the
// widest of each, then as many more as it takes to show every one.
func (c *checker) forms(pc int32, params layout.Params) []dialogue.Speech {
	p := c.program
	source := p.TemplateAt(pc)
	speech := dialogue.Speech{Speaker: p.Speakers[source.Speaker], Tags: dialogue.Tags(source.Extra.Tags), Origin: dialogue.Origin(program.OriginAt(p, pc))}
	var own [][]string
	for _, code := range p.Inserts(&source) {
		own = append(own, c.standIns(code, speech.Origin, params))
	}
	reword := func(wording *program.Wording) (standIns [][]string) {
		for i, code := range p.Inserts(&wording.Template) {
			if held := wording.Held[i]; held != program.None {
				standIns = append(standIns, own[held])
			} else {
				standIns = append(standIns, c.standIns(code, speech.Origin, params))
			}
		}
		return standIns
	}

	template, inserts := &source, own
	if parts := source.Extra.SpeakerParts; parts.Len() > 0 {
		speech.Speaker, _, inserts = c.join(parts, own, 0)
	}
	speech.SpeakerName = speech.Speaker
	if p.Translation != nil && p.Translation.Names[speech.Speaker] != nil {
		name := p.Translation.Names[speech.Speaker]
		speech.SpeakerName, _ = c.print(&name.Template, reword(name), 0)
	}
	if wording := p.WordingAt(pc); wording != nil {
		template, inserts = &wording.Template, reword(wording)
	}
	count := 1
	for _, standIns := range inserts {
		count = max(count, len(standIns))
	}
	forms := make([]dialogue.Speech, count)
	for i := range forms {
		speech.Text, speech.Markup = c.print(template, inserts, i)
		forms[i] = speech
	}
	return forms
}

func (c *checker) print(template *program.Template, inserts [][]string, form int) (string, dialogue.Markup) {
	if template.Parts.Len() == 0 {
		return c.program.Slice(template.Source), dialogue.Markup(template.Extra.Markup)
	}
	text, offsets, _ := c.join(template.Parts, inserts, form)
	if len(template.Extra.Marks) > 0 {
		return text, dialogue.Markup(new(value.Markups).Place(template.Extra.Marks, offsets))
	}
	return text, dialogue.Markup(template.Extra.Markup)
}

// join returns the text of some parts, where each starts and the last ends, and the inserts left over.
func (c *checker) join(parts program.Range, inserts [][]string, form int) (_ string, offsets []int, rest [][]string) {
	var text strings.Builder
	for _, part := range c.program.Parts[parts.Start:parts.End] {
		offsets = append(offsets, text.Len())
		if _, isInsert := part.Insert(); isInsert {
			text.WriteString(inserts[0][min(form, len(inserts[0])-1)])
			inserts = inserts[1:]
		} else {
			text.WriteString(c.program.Slice(program.Range(part)))
		}
	}
	return text.String(), append(offsets, text.Len()), inserts
}

// insert is what the code of an inserted value shows of it, without being run.
type insert struct {
	// names lists what it reads, outermost last.
	names []string
	// known is a value that it may have: a constant, or a declared default.
	known             value.Value
	isConstant        bool
	isNumber, chooses bool
	// entries holds the values of its dicts, unset where they are computed.
	entries []value.Value
}

var (
	choosers = []string{"plural", "ordinal", "select"}
	counters = []string{"len", "abs", "min", "max", "round", "floor", "ceil", "int", "float", "random", "visits"}
)

func readInsert(p *program.Program, code program.Range) (found insert) {
	constant := func(operand int32) (v value.Value) {
		if operand < 0 {
			v = p.Constants[^operand]
		}
		return v
	}
	var pushed []value.Value
	for _, in := range p.Code[code.Start:code.End] {
		if program.Formats[in.Op][1] == program.Operand && in.B >= program.Temps {
			variable := &p.Variables[in.B-program.Temps]
			found.names, found.known = append(found.names, "$"+variable.Name), variable.Default
		}
		switch in.Op {
		case program.OpPush:
			pushed = append(pushed, constant(in.B))
		case program.OpDict:
			first := max(len(pushed)-len(p.Keys[in.B]), 0)
			found.entries, pushed = append(found.entries, pushed[first:]...), pushed[:first]
		case program.OpCall:
			name := p.Callees[in.C].Name
			found.names, found.known = append(found.names, name), value.Value{}
			found.isNumber, found.chooses = slices.Contains(counters, name), found.chooses || slices.Contains(choosers, name)
			if dict, ok := constant(in.B).AsDict(); ok {
				for _, entry := range dict.All() {
					found.entries = append(found.entries, entry)
				}
			}
		case program.OpField:
			key, _ := constant(in.C).AsString()
			dict, _ := found.known.AsDict()
			found.names = append(found.names, key)
			found.known, _ = dict.Get(key)
		case program.OpQuery:
			found.names = append(found.names, constant(in.B).String())
		case program.OpAddInt, program.OpSubtract, program.OpMultiply, program.OpMultiplyInt:
			found.isNumber = true
		case program.OpInsert:
			if found.isConstant = in.B < 0; found.isConstant {
				found.known = constant(in.B)
			}
		}
	}
	if _, ok := found.known.AsNumber(); ok {
		found.isNumber = true
	}
	return found
}

// standIns returns the texts to try for an insert, widest first.
func (c *checker) standIns(code program.Range, origin dialogue.Origin, params layout.Params) (texts []string) {
	found := readInsert(c.program, code)
	switch given, isGiven := c.given(found.names); {
	case found.isConstant:
		return []string{found.known.String()}
	case found.chooses && len(found.entries) > 0:
		for _, entry := range found.entries {
			if entry.IsSet() {
				texts = append(texts, entry.String())
			} else {
				texts = append(texts, cmp.Or(given, c.Word))
			}
		}
	case isGiven:
		return []string{given}
	case found.isNumber:
		texts = []string{c.Number}
	default:
		texts = []string{c.Word}
	}
	if found.known.IsSet() && !found.chooses {
		texts = append(texts, found.known.String())
	}
	widths := map[string]float32{}
	for _, text := range texts {
		widths[text] = c.shaper.Lay(c.Metrics.Text(dialogue.Speech{Text: text, Origin: origin}), params).Width
	}
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(cmp.Compare(widths[b], widths[a]), cmp.Compare(a, b)) })
	return slices.Compact(texts)
}

func (c *checker) given(names []string) (string, bool) {
	for _, name := range slices.Backward(names) {
		if text, ok := c.Values[name]; ok {
			return text, true
		}
	}
	return "", false
}

// checkNames refuses a value for a name that the scripts lack, since a misspelt one would prove nothing.
func checkNames(p *program.Program, values map[string]string) error {
	if len(values) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, variable := range p.Variables {
		known["$"+variable.Name] = true
	}
	for _, callee := range p.Callees {
		known[callee.Name] = true
	}
	for _, part := range p.Parts {
		if code, ok := part.Insert(); ok {
			for _, name := range readInsert(p, code).names {
				known[name] = true
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !known[name] {
			return fmt.Errorf("a value is given for `%s`, which no script reads%s", name, diag.DidYouMean(name, slices.Sorted(maps.Keys(known))))
		}
	}
	return nil
}
