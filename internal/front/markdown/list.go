package markdown

import (
	"math"
	"slices"

	"github.com/yuin/goldmark/ast"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// A list inside this many others is hard to follow.
const deepList = 3

// item is a list item, before it is known whether the player or chance picks it.
type item struct {
	tree.Choice
	// opened says that its condition and weight, which may be nil, have been looked for.
	opened            bool
	condition, weight *atom
	hasText           bool
}

// readOpening takes the item's condition and weight off its first speech.
func (it *item) readOpening(atoms []atom) []atom {
	it.opened = true
	if atoms[0].is(codeCondition) {
		it.condition, it.Cond, atoms = new(atoms[0]), atoms[0].query(value.WantBool), skipSpace(atoms[1:])
	}
	if len(atoms) > 0 && atoms[0].is(codeWeight) {
		it.weight, atoms = new(atoms[0]), skipSpace(atoms[1:])
	}
	return atoms
}

func (r *reader) list(list *ast.List) tree.Stmt {
	span := r.firstLine(list)
	if r.lists == deepList {
		r.report.Warnf(span, "DLG3002", "this choice is inside %d others, which is hard to follow; move it to a scene, and jump there", deepList)
	}
	r.lists++
	items := make([]*item, 0, list.ChildCount())
	for node := list.FirstChild(); node != nil; node = node.NextSibling() {
		it := &item{Choice: tree.Choice{Span: r.firstLine(node)}}
		f := flow{item: it}
		r.blocks(node, &f)
		it.Body = f.body
		if it.condition != nil && it.weight == nil && f.item != nil {
			r.strayCondition(it.condition)
			it.hasText = true // so that one mistake does not also draw the warning of an option with no text
		}
		items = append(items, it)
	}
	r.lists--
	if slices.ContainsFunc(items, func(it *item) bool { return it.weight != nil }) {
		return r.randomChoice(span, items)
	}

	group := &tree.Group{Span: span, Choices: make([]*tree.Choice, len(items)), Else: &tree.Branch{Span: span}, Shuffle: !list.IsOrdered()}
	for i, it := range items {
		group.Choices[i] = &it.Choice
		if !it.hasText {
			r.report.Warnf(it.Span, "DLG2017", "the player would see this option with no text; give it words, or give its jump a link text")
		}
	}
	return group
}

func (r *reader) randomChoice(span tree.Span, items []*item) *tree.Pick {
	pick := &tree.Pick{Span: span, Mode: value.PickPercent}
	total, shared, totalKnown := 0.0, false, true
	for _, it := range items {
		option := &tree.Option{Span: it.Span, Cond: it.Cond, Body: it.Body}
		pick.Options, totalKnown = append(pick.Options, option), totalKnown && it.Cond == nil
		switch weight := it.weight; {
		case weight == nil:
			totalKnown = false
			r.report.Errorf(it.Span, "DLG1104", "other items of this list have a weight, so this one needs one too: `25%%`, or `%%` for what is left")
		case !weight.code.isValidWeight():
			totalKnown = false
			r.report.Errorf(weight.Span, "DLG1105", "a weight is a finite number from 0 up, as in `25%%`")
		case weight.code.isShare():
			shared = true
		case weight.code.name != "":
			option.Weight, totalKnown = weight.query(value.WantWeight), false
		default:
			option.Weight = &tree.Literal{Span: weight.Span, Value: value.Float(weight.code.number)}
			total += weight.code.number
		}
	}
	if shared {
		total = max(total, 100)
	}
	switch {
	case totalKnown && total == 0:
		r.report.Errorf(span, "DLG2010", "the weights of this list total 0, so nothing can be drawn; give one item more")
	case len(items) == 1:
		r.report.Warnf(span, "DLG3004", "a random list of one item always draws it, whatever its weight; add an item such as `%%`, or make it a plain speech")
	case totalKnown && math.Abs(total-100) > totalTolerance:
		r.report.Warnf(span, "DLG3003", "these weights total %.6g%%, so the odds are not as written; make them total 100, or write `%%` for what is left", total)
	}
	return pick
}

// totalTolerance is half a percent, and what adding decimals in binary may lose.
const totalTolerance = 0.5 + 1e-9
