package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/ui/layout"
)

// forms returns the speech at pc with stand-ins for its inserts: first the
// widest of each, then as many more as it takes to show every one, and every branch.
func (c *checker) forms(pc int32, params layout.Params) []dialogue.Speech {
	p := c.program
	source := p.TemplateAt(pc)
	speech := dialogue.Speech{Tags: dialogue.Tags(source.Extra.Tags), Origin: dialogue.Origin(program.OriginAt(p, pc))}
	var own [][]value.Value
	for _, insert := range p.InsertsOf(&source) {
		own = append(own, c.standIns(&insert, speech.Origin, params))
	}
	reword := func(wording *program.Wording) (standIns [][]value.Value) {
		for i, insert := range p.InsertsOf(&wording.Template) {
			if held := wording.Held[i]; held != program.None {
				standIns = append(standIns, own[held])
			} else {
				standIns = append(standIns, c.standIns(&insert, speech.Origin, params))
			}
		}
		return standIns
	}

	speakers := c.readings(&source, own, speech, params, func(values []value.Value) (string, value.Markup) {
		return c.printer.Speaker(p, &source, values), value.Markup{}
	})
	speech.Speaker = speakers[0].Text
	speech.SpeakerName = speech.Speaker
	texts := func(template *program.Template, standIns [][]value.Value) []dialogue.Speech {
		return c.readings(template, standIns, speech, params, func(values []value.Value) (string, value.Markup) {
			return c.printer.Text(p, template, values)
		})
	}
	if p.Translation != nil && p.Translation.Names[speech.Speaker] != nil {
		name := p.Translation.Names[speech.Speaker]
		speech.SpeakerName = texts(&name.Template, reword(name))[0].Text
	}
	if wording := p.WordingAt(pc); wording != nil {
		return texts(&wording.Template, reword(wording))
	}
	return texts(&source, own)
}

// readings returns a speech with each different text that a template prints, the widest first.
func (c *checker) readings(template *program.Template, standIns [][]value.Value, speech dialogue.Speech, params layout.Params,
	printed func([]value.Value) (string, value.Markup),
) (readings []dialogue.Speech) {
	read := func(values []value.Value) dialogue.Speech {
		text, markup := printed(values)
		speech.Text, speech.Markup = text, dialogue.Markup(markup)
		return speech
	}
	count := 1
	for _, own := range standIns {
		count = max(count, len(own))
	}
	seen := map[string]bool{}
	width := func(values []value.Value) float32 { return c.shaper.Lay(c.Metrics.Text(read(values)), params).Width }
	for _, way := range (branching{inserts: c.program.InsertsOf(template)}).ways(nth(standIns, 0), width) {
		for n := range count {
			reading := read(way.fill(nth(standIns, n)))
			// Two branches may differ only in their markup.
			if key := fmt.Sprint(reading.Text, slices.Collect(reading.Markup.All())); !seen[key] {
				seen[key] = true
				readings = append(readings, reading)
			}
		}
	}
	return readings
}

// nth returns the nth stand-in of each insert, or its last if it has fewer.
func nth(inserts [][]value.Value, n int) (values []value.Value) {
	for _, standIns := range inserts {
		values = append(values, standIns[min(n, len(standIns)-1)])
	}
	return values
}

// guess is what can be told of an inserted value without running the script.
type guess struct {
	// names lists what it reads, outermost last, as [Options.Values] spells them.
	names []string
	// declared is the default that the schema gives to what it reads.
	declared value.Value
	// words is the enum of the variable that it reads, if that has one.
	words []string
	// chooses says that it gives one of the entries of a dict.
	isNumber, chooses bool
}

var (
	choosers = []string{"plural", "ordinal", "select"}
	counters = []string{
		"len", "abs", "min", "max", "round", "floor", "ceil", "int", "float", "random", "visits", "storylets",
		"number", "inc", "dec", "decimal", "round_places", "dice", "random_range", "random_range_float", "visited_count", "%",
	}
)

func guessAt(p *program.Program, insert *program.Expr) (g guess) {
	for kind, name := range p.ReadsOf(insert) {
		switch kind {
		case program.ReadsVariable:
			g.declared, g.words = value.Value{}, nil
			if slot, ok := p.Slots[name]; ok { // a local has none
				variable := &p.Variables[slot-program.Temps]
				g.declared, g.words = variable.Default, variable.Enum
			}
			name = "$" + name
		case program.ReadsKey:
			dict, _ := g.declared.AsDict()
			g.declared, _ = dict.Get(name)
		case program.ReadsFunction:
			g.declared, g.words = value.Value{}, nil
			g.isNumber = slices.Contains(counters, name)
			g.chooses = g.chooses || slices.Contains(choosers, name)
		}
		g.names = append(g.names, name)
	}
	_, declaresNumber := g.declared.AsNumber()
	g.isNumber = g.isNumber || declaresNumber || insert.Arithmetic
	return g
}

// standIns returns the values to try for an insert, widest first.
func (c *checker) standIns(insert *program.Expr, origin dialogue.Origin, params layout.Params) (standIns []value.Value) {
	g, literals := guessAt(c.program, insert), c.program.LiteralsOf(insert)
	var texts []string
	switch given, isGiven := c.given(g.names); {
	case insert.Constant:
		return literals
	case g.chooses && len(literals) > 0:
		for _, entry := range literals {
			if entry.IsSet() {
				texts = append(texts, entry.String())
			} else {
				texts = append(texts, cmp.Or(given, c.Word))
			}
		}
	case isGiven:
		return []value.Value{value.String(given)}
	case len(g.words) > 0 && len(g.names) == 1:
		texts = slices.Clone(g.words)
	case g.isNumber:
		texts = []string{c.Number}
	default:
		texts = []string{c.Word}
	}
	if g.declared.IsSet() && !g.chooses {
		texts = append(texts, g.declared.String())
	}
	widths := map[string]float32{}
	for _, text := range texts {
		widths[text] = c.shaper.Lay(c.Metrics.Text(dialogue.Speech{Text: text, Origin: origin}), params).Width
	}
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(cmp.Compare(widths[b], widths[a]), cmp.Compare(a, b)) })
	for _, text := range slices.Compact(texts) {
		standIns = append(standIns, value.String(text))
	}
	return standIns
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
	for i := range p.Exprs {
		for _, name := range guessAt(p, &p.Exprs[i]).names {
			known[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !known[name] {
			return fmt.Errorf("a value is given for `%s`, which no script reads%s", name, diag.DidYouMean(name, slices.Sorted(maps.Keys(known))))
		}
	}
	return nil
}
