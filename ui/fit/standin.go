package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/tools/texts"
)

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

// counters lists the builtins that give a number.
var counters = []string{
	"len", "abs", "min", "max", "round", "floor", "ceil", "int", "float", "random", "visits", "storylets",
	"number", "inc", "dec", "decimal", "round_places", "dice", "random_range", "random_range_float", "visited_count", "%",
}

func guessAt(p *program.Program, insert *program.Expr) (g guess) {
	for kind, name := range p.ReadsOf(insert) {
		if name == program.TermsFunction { // it leaves all but a term as it is
			continue
		}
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
			g.chooses = g.chooses || texts.IsChooser(name)
		}
		g.names = append(g.names, name)
	}
	_, declaresNumber := g.declared.AsNumber()
	g.isNumber = g.isNumber || declaresNumber || insert.Arithmetic
	return g
}

// candidates is the texts that an insert may show.
type candidates struct {
	texts []string
	// areWords says that they stand for a value which a translation may pass to term, upper or the like.
	areWords bool
}

// ofScript returns the candidates for each insert of a script's text, given the strings that those of its words can show.
func (c *checker) ofScript(template *program.Template, inserted [][]string) (all []candidates) {
	for i, insert := range c.program.InsertsOf(template) {
		var strings []string
		if n := i - template.Extra.FirstOfText(); n >= 0 {
			strings = inserted[n]
		}
		all = append(all, c.candidatesOf(&insert, strings))
		all[i].areWords = all[i].areWords && !insert.Tests
	}
	return all
}

// ofWording returns the candidates for each insert of a translation, given those of the script's text.
func (c *checker) ofWording(wording *program.Wording, script []candidates) (all []candidates) {
	// A translation's code does not say which of the script's values it passes on, so it may be any.
	var passed []string
	for _, own := range script {
		if own.areWords {
			passed = append(passed, own.texts...)
		}
	}
	for i, insert := range c.program.InsertsOf(&wording.Template) {
		names := guessAt(c.program, &insert).names
		var own candidates
		switch held := wording.Held[i]; {
		case held != program.None:
			own = script[held]
		case slices.Contains(names, program.HeldFunction):
			own = c.candidatesOf(&insert, passed)
		default:
			own = c.candidatesOf(&insert, nil)
		}
		all = append(all, candidates{texts: c.translated(own.texts, slices.Contains(names, "term"))})
	}
	return all
}

// translated puts each term's text in its place, or else all its forms.
func (c *checker) translated(texts []string, inAnyForm bool) (shown []string) {
	for _, text := range texts {
		forms := c.program.Translation.Terms[text]
		if forms.Len() == 0 {
			shown = append(shown, text)
		}
		for key, form := range forms.All() {
			if inAnyForm || key == builtin.TermText {
				shown = append(shown, form.String())
			}
		}
	}
	return shown
}

// candidatesOf returns those of an insert that is known to show some strings, and may show others.
func (c *checker) candidatesOf(insert *program.Expr, strings []string) (own candidates) {
	g, literals := guessAt(c.program, insert), c.program.LiteralsOf(insert)
	given, isGiven := c.given(g.names)
	words := append([]string{c.Word}, strings...)
	if isGiven {
		words = []string{given}
	}
	switch {
	case insert.Constant || g.chooses && len(literals) > 0:
		for _, entry := range literals {
			if entry.IsSet() {
				own.texts = append(own.texts, entry.String())
			} else {
				own.texts = append(own.texts, words...)
			}
		}
		return own
	case isGiven:
		return candidates{words, !g.isNumber}
	case len(g.words) > 0 && len(g.names) == 1:
		own = candidates{slices.Clone(g.words), true}
	case g.isNumber:
		own.texts = []string{c.Number}
	default:
		own = candidates{words, true}
	}
	if g.declared.IsSet() && !g.chooses {
		own.texts = append(own.texts, g.declared.String())
	}
	return own
}

// measure is what a text comes to, on a row of its own.
type measure struct {
	text    string
	width   float32
	missing []rune
}

// ranked returns the values to try for each insert, widest first. A shop may have hundreds of
// wares, so past the widest few it keeps only those with a missing character that is not yet told of.
func (c *checker) ranked(all []candidates, origin dialogue.Origin) (standIns [][]value.Value) {
	const few = 8
	for _, own := range all {
		var measures []measure
		for _, text := range own.texts {
			measures = append(measures, c.measure(dialogue.Speech{Text: text, Origin: origin}))
		}
		slices.SortFunc(measures, func(a, b measure) int { return cmp.Or(cmp.Compare(b.width, a.width), cmp.Compare(a.text, b.text)) })
		var values []value.Value
		for _, m := range slices.CompactFunc(measures, func(a, b measure) bool { return a.text == b.text }) {
			if len(values) < few || slices.ContainsFunc(m.missing, func(r rune) bool { return !c.missing[r] }) {
				values = append(values, value.String(m.text))
			}
		}
		standIns = append(standIns, values)
	}
	return standIns
}

func (c *checker) measure(speech dialogue.Speech) measure {
	key := [2]string{speech.Language(), speech.Text}
	if _, known := c.measured[key]; !known {
		block := c.shaper.Lay(c.Metrics.Text(speech), c.unbounded)
		c.measured[key] = measure{speech.Text, block.Width, slices.Clone(block.Missing)}
	}
	return c.measured[key]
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
