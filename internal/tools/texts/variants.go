package texts

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// mostWays bounds the variants of a line, and its actors. No studio would record more.
const mostWays = 256

// ways returns each set of values that some inserts can take, or nil if there are too many.
// Two that decide alike take the same option, so "he" never goes with "her".
func ways(inserts []program.Expr, options func(i int) []value.Value) (all [][]value.Value) {
	var extend func(values []value.Value, decided map[uint32]int)
	extend = func(values []value.Value, decided map[uint32]int) {
		i := len(values)
		switch {
		case len(all) > mostWays:
		case i == len(inserts):
			all = append(all, slices.Clone(values))
		case !inserts[i].Guard.Holds(values):
			extend(append(values, value.Value{}), decided)
		default:
			key, own := inserts[i].Decides, options(i)
			earlier, isDecided := decided[key]
			for n, option := range own {
				if key == 0 || !isDecided || n == min(earlier, len(own)-1) {
					next := maps.Clone(decided)
					next[key] = n
					extend(append(values, option), next)
				}
			}
		}
	}
	extend(nil, map[uint32]int{})
	if len(all) > mostWays {
		return nil
	}
	return all
}

var truths = []value.Value{value.Bool(true), value.Bool(false)}

// actors returns the names that a computed speaker can take, as far as the scripts tell.
func actors(p *program.Program, pc int32, speaker *tree.Rich, f *flow) (names []string) {
	template := p.TemplateAt(pc)
	parts := slices.DeleteFunc(slices.Clone(speaker.Parts), func(part tree.Part) bool { return part.Expr == nil })
	options := make([][]value.Value, len(parts))
	for i, part := range parts {
		if part.Fork != tree.NoFork {
			options[i] = truths
			continue
		}
		found := map[string]string{}
		f.search(found).expr(part.Expr, "", "")
		for _, name := range slices.Sorted(maps.Keys(found)) {
			options[i] = append(options[i], value.String(name))
		}
	}
	var printer program.Printer
	for _, values := range ways(p.InsertsOf(&template)[:template.Extra.SpeakerInserts], func(i int) []value.Value { return options[i] }) {
		names = append(names, printer.Speaker(p, &template, values))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// Variant is one way in which a text can read.
type Variant struct {
	// Number is its [program.Program.Variant].
	Number uint16
	// Words names each inserted value in brackets, as in "You have (gold) coins." Gist has a blank for it.
	Words, Gist string
}

// Variants returns those of the text at pc, in the program's language: at least one.
func Variants(p *program.Program, pc int32) (variants []Variant) {
	script := p.TemplateAt(pc)
	template, held := &script, []int32(nil)
	if wording := p.WordingAt(pc); wording != nil {
		template, held = &wording.Template, wording.Held
	}
	inserts := p.InsertsOf(template)
	names := make([]string, len(inserts))
	for i := range inserts {
		names[i] = nameOf(p, &inserts[i])
		if held != nil && held[i] != program.None {
			names[i] = nameOf(p, &p.InsertsOf(&script)[held[i]])
		}
	}
	options := func(i int) []value.Value {
		isHeld := held != nil && held[i] != program.None
		return optionsOf(p, &inserts[i], isHeld, i < template.Extra.FirstOfText())
	}
	all := ways(inserts, options)
	tooMany := all == nil
	if tooMany {
		all = ways(inserts, func(i int) []value.Value { return options(i)[:1] })
	}
	var printer program.Printer
	for _, values := range all {
		v := Variant{Number: p.Variant(template, values)}
		if tooMany {
			v.Number = 0
		}
		v.Gist, _ = printer.Text(p, template, values)
		for i := range values {
			if values[i].Equal(blank) {
				values[i] = value.String("(" + names[i] + ")")
			}
		}
		v.Words, _ = printer.Text(p, template, values)
		isSame := func(other Variant) bool { return other.Number == v.Number }
		if !p.IsEmpty(template, values) && !slices.ContainsFunc(variants, isSame) {
			variants = append(variants, v)
		}
	}
	if variants == nil {
		return []Variant{{}}
	}
	return variants
}

// blank stands for a value that only play can tell.
var blank = value.String("…")

func optionsOf(p *program.Program, insert *program.Expr, isHeld, beforeText bool) (options []value.Value) {
	switch {
	case insert.Tests && beforeText:
		return truths[:1]
	case insert.Tests:
		return truths
	case isHeld || beforeText || !insert.Constant && insert.Decides == 0:
		return []value.Value{blank}
	}
	// An entry that is not written out is a value, unless it is a further select, whose entries are listed too.
	values := 1
	for kind, name := range p.ReadsOf(insert) {
		if kind == program.ReadsFunction && IsChooser(name) {
			values--
		}
	}
	for _, entry := range p.LiteralsOf(insert) {
		if entry.IsSet() {
			options = append(options, entry)
		} else {
			values++
		}
	}
	if values > 0 && !insert.Constant || options == nil {
		options = append(options, blank)
	}
	return options
}

// nameOf returns the last variable or key that an insert reads, or else its function.
func nameOf(p *program.Program, insert *program.Expr) string {
	variable, function := "", "…"
	for kind, name := range p.ReadsOf(insert) {
		switch {
		case value.IsHidden(name):
		case kind == program.ReadsFunction:
			function = name
		default:
			variable = name
		}
	}
	return cmp.Or(variable, function)
}
