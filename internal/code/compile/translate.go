package compile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Translated is a translation that has no errors.
type Translated struct {
	// PC is the speech that it stands for or, if [program.None], it is the name of Speaker.
	PC      int32
	Speaker string
	// ID tells it from the others of its Language.
	ID, Language string
	// Text is resolved.
	Text tree.Text
	// Source is what Text was parsed from, if it has inserts.
	Source *source.File
}

// Translate returns a program that plays as base does, with other words.
func Translate(base *program.Program, language string, texts []Translated) (*program.Program, error) {
	t := &program.Translation{
		Base: base, Language: language, Speeches: make([]int32, len(base.Code)),
		Wordings: make([]program.Wording, len(texts)), Names: map[string]*program.Wording{},
	}
	c := newCompiler(source.New("", ""))
	c.translating = true
	c.text = make([]string, 0, len(texts))
	c.tables.Templates = make([]program.Template, 0, len(texts))
	var bindings index[string]
	for i := range texts {
		pace.Tick()
		text := &texts[i]
		t.Wordings[i] = program.Wording{Language: text.Language, Held: c.translated(base, text, &bindings)}
		if text.PC == program.None {
			t.Names[text.Speaker] = &t.Wordings[i]
		} else {
			t.Speeches[text.PC] = int32(i + 1)
		}
	}

	for _, speaker := range base.Speakers {
		t.Speakers = append(t.Speakers, t.Names[speaker])
	}

	// Clipped tables are copied by the first append, and so base stays as it is.
	p := *base
	p.Code, p.Constants, p.Keys, p.Callees = slices.Clip(p.Code), slices.Clip(p.Constants), slices.Clip(p.Keys), slices.Clip(p.Callees)
	p.Variables, p.Speakers = slices.Clip(p.Variables), slices.Clip(p.Speakers)
	p.Parts, p.Exprs, p.Reads = slices.Clip(p.Parts), slices.Clip(p.Exprs), slices.Clip(p.Reads)
	p.Slots = maps.Clone(p.Slots)
	p.Templates = nil
	p.Translation = t
	c.tables.Sites, c.tables.SiteArgs = nil, nil // they belong to no script
	l := linker{Program: &p}
	l.reserve([]*Unit{c.Unit})
	l.merge(c.Unit)
	for i, template := range p.Templates {
		t.Wordings[i].Template = template
	}
	p.Templates = base.Templates
	return &p, l.finish()
}

// translated adds a template, and returns its [program.Wording.Held].
func (c *compiler) translated(base *program.Program, text *Translated, bindings *index[string]) (held []int32) {
	speech := tree.Speech{Text: text.Text}
	if text.PC != program.None && base.TemplateAt(text.PC).Extra.Fills && speech.Text.Rich != nil {
		speech.Text.Rich = withPlaceholders(*speech.Text.Rich, OriginalsOf(base, text.PC))
	}
	if !hasInserts(speech.Text.Rich) {
		c.template(&speech, *program.Bare)
		return nil
	}
	var hashes []hash
	var decisions []uint32
	originals := OriginalsOf(base, text.PC)
	rich := &tree.Rich{Parts: slices.Clone(speech.Text.Rich.Parts), Markup: speech.Text.Rich.Markup}
	for i := range rich.Parts {
		if e := &rich.Parts[i].Expr; *e != nil {
			// A save keeps the value under this hash, which must be no other text's.
			hashes = append(hashes, newHash.text(text.Language).text(text.ID).expr(*e))
			decisions = append(decisions, decision(rich.Parts[i]))
			index := originals.take(*e)
			held = append(held, index)
			switch {
			case index != program.None:
				*e = &tree.Literal{Value: value.Bool(true)} // it never runs
			case rich.Parts[i].Fork != tree.NoFork:
				*e = originals.substitute(*e)
			default:
				*e = withTerms(originals.substitute(*e))
			}
		}
	}
	speech.Text.Rich = rich
	c.source = text.Source
	// Each text was resolved alone, but they all make one unit.
	tree.WalkElement(&tree.Line{Speech: speech}, func(element tree.Element) bool {
		v, ok := element.(*tree.Var)
		if !ok {
			return true
		}
		if local := base.LocalAt(text.PC, v.Name); local != program.None {
			v.Binding.Declaration = v
			c.bind(v, local)
		} else {
			v.Binding.Index = place(bindings, v.Name, &c.variables, func(name string) variable { return variable{name: name} })
		}
		return true
	})
	template := &c.tables.Templates[c.template(&speech, *program.Bare)]
	for i, hash := range hashes {
		insert := &c.tables.InsertsOf(template)[i]
		insert.Hash, insert.Decides = uint32(hash), decisions[i]
	}
	return held
}

// withPlaceholders lets a translation's markup name the values of its source, as in <color="{$_1}">.
// It adds them all as silent inserts at the end, and numbers the placeholders anew.
func withPlaceholders(rich tree.Rich, originals *Originals) *tree.Rich {
	own := 0
	for _, part := range rich.Parts {
		if part.Expr != nil {
			own++
		}
	}
	rich.Parts, rich.Markup = slices.Clone(rich.Parts), slices.Clone(rich.Markup)
	var pairs []string
	for n := 1; n <= len(originals.printed); n++ {
		name := "_" + strconv.Itoa(n)
		rich.Parts = append(rich.Parts, tree.Part{Expr: &tree.Var{Name: name, Binding: &tree.Binding{}}, Silent: true})
		pairs = append(pairs, program.Placeholder(n), program.Placeholder(own+n))
	}
	renumber := strings.NewReplacer(pairs...).Replace
	for i := range rich.Markup {
		mark := &rich.Markup[i]
		mark.Value, mark.Attrs = renumber(mark.Value), slices.Clone(mark.Attrs)
		for j := range mark.Attrs {
			mark.Attrs[j].Value = renumber(mark.Attrs[j].Value)
		}
	}
	return &rich
}

// Originals is the values that a speech inserts, which its translation shows
// in place of computing them again. If the script says "You roll [roll()]" and
// the translation "[roll()], dit le dé", the die is rolled once, for the script's
// text, and the translation shows that value. So play is the same in every language.
type Originals struct {
	base *program.Program
	// printed lists the indexes of the text's values, which leaves out the speaker's and the arguments.
	printed []int32
	// numbered says that the msgid spells them [$_1], [$_2].
	numbered bool
	// byHash lists those of each expression, and shown counts how many of them the translation has.
	// arguments and passed are the same for the arguments that the text has retained.
	byHash, arguments map[hash][]int32
	shown, passed     map[hash]int
}

// OriginalsOf returns the values of the speech at pc, or none for [program.None].
func OriginalsOf(base *program.Program, pc int32) *Originals {
	o := &Originals{base: base, byHash: map[hash][]int32{}, arguments: map[hash][]int32{}, shown: map[hash]int{}, passed: map[hash]int{}}
	if pc == program.None {
		return o
	}
	template := base.TemplateAt(pc)
	for i, insert := range base.InsertsOf(&template) {
		list := o.byHash
		if insert.Argument {
			list = o.arguments
		}
		list[hash(insert.Hash)] = append(list[hash(insert.Hash)], int32(i))
		if i >= template.Extra.FirstOfText() {
			o.printed = append(o.printed, int32(i))
		}
		o.numbered = o.numbered || insert.Numbered
	}
	return o
}

// Number tells whether a variable's name, such as _2, stands for a value of the source, and whether there is that one.
func (o *Originals) Number(name string) (index int32, isNumber, exists bool) {
	digits, hasMark := strings.CutPrefix(name, "_")
	n, err := strconv.ParseUint(digits, 10, 16)
	if _, isVariable := o.base.Slots[name]; !hasMark || err != nil || isVariable && !o.numbered {
		return program.None, false, false
	}
	if n == 0 || int(n) > len(o.printed) {
		return program.None, true, false
	}
	return o.printed[n-1], true, true
}

// find returns the value that an expression stands for, or [program.None]. Of
// several with one expression, it is the one last shown.
func (o *Originals) find(e tree.Expr) int32 {
	switch e := e.(type) {
	case *tree.Literal:
		return program.None
	case *tree.Var:
		if index, _, exists := o.Number(e.Name); exists {
			return index
		}
	}
	// A select that decides must do so itself, or its recordings could not be told apart.
	if chooser, _ := Chooser(e); chooser != nil || dependsOnLanguage(e) {
		return program.None
	}
	h := newHash.expr(e)
	if equal := o.byHash[h]; len(equal) > 0 {
		return equal[min(max(o.shown[h]-1, 0), len(equal)-1)]
	}
	if equal := o.arguments[h]; len(equal) > 0 {
		o.passed[h]++
		return equal[min(o.passed[h], len(equal))-1]
	}
	return program.None
}

// take is find for a whole insert, which moves on to the next value of that expression.
func (o *Originals) take(e tree.Expr) int32 {
	o.shown[newHash.expr(e)]++
	return o.find(e)
}

// substitute makes an expression read the source's values wherever it names
// one, so that `plural(roll(), …)` agrees with the `roll()` that is shown.
func (o *Originals) substitute(e tree.Expr) tree.Expr {
	if index := o.find(e); index != program.None {
		return &tree.Call{Name: program.HeldFunction, Args: []tree.Expr{&tree.Literal{Value: value.Int(int64(index))}}}
	}
	switch e := e.(type) {
	case *tree.Field:
		e.Of = o.substitute(e.Of)
	case *tree.Index:
		e.Of, e.At = o.substitute(e.Of), o.substitute(e.At)
	case *tree.List:
		for i, item := range e.Items {
			e.Items[i] = o.substitute(item)
		}
	case *tree.Unary:
		e.Of = o.substitute(e.Of)
	case *tree.Binary:
		e.Left, e.Right = o.substitute(e.Left), o.substitute(e.Right)
	case *tree.Call:
		for i, arg := range e.Args {
			e.Args[i] = o.substitute(arg)
		}
	case *tree.Dict:
		for i, entry := range e.Entries {
			e.Entries[i].Value = o.substitute(entry.Value)
		}
	}
	return e
}
