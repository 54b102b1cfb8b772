package phrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/block"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/english"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/tree"
)

const escapable = `\$@{}()[]|`

var unescaper = func() *strings.Replacer {
	pairs := []string{`\$`, english.PlainDollar}
	for _, plain := range strings.Split(escapable, "") {
		pairs = append(pairs, `\`+plain, plain)
	}
	return strings.NewReplacer(pairs...)
}()

// parser reads a file, one phrase at a time.
type parser struct {
	src *source.File
	// at is the next byte, and the words not yet added begin at wordsStart.
	at, end, wordsStart int
	// open holds the selectors around at. Their arms so far are in arms, and the fragments
	// of the phrase and of each last arm in fragments, the innermost last.
	open      []openSelector
	arms      []tree.Arm
	fragments []tree.Fragment
	made      made
	// conditions reports to found.
	conditions rep.ExprReader
	found      *source.Report
	// quotesEnd says that a quote was never closed, so that no later one can be.
	quotesEnd bool
	fault     *fault
	// warnings are those of the conditions.
	warnings []diag.Diagnostic
}

// openSelector says where a selector's arms start, and the fragments of its last arm.
type openSelector struct {
	*tree.Selector
	firstArm, firstFragment int
}

// made is where the parts of a tree are cut from.
type made struct {
	words     block.Short[tree.Words]
	selectors block.Short[tree.Selector]
	arms      block.Short[tree.Arm]
	fragments block.Short[tree.Fragment]
}

// signs marks the bytes that may begin something other than words.
var signs = [256]bool{'\\': true, '@': true, '{': true, '(': true, '|': true, '}': true, ')': true}

type fault struct {
	at      tree.Span
	code    diag.Code
	message string
}

func (p *parser) fail(found fault) {
	if p.fault == nil {
		p.fault = &found
	}
}

// unbalanced reports the sign at an offset, ahead of any other mistake, and ends the parse.
func (p *parser) unbalanced(at int, problem string) {
	sign := p.src.Text[at]
	p.fault = &fault{at: source.SpanOf(at, at+1), code: "phrase-unbalanced", message: fmt.Sprintf("this `%c` %s, or write `\\%c` to show it", sign, problem, sign)}
	p.at, p.wordsStart, p.open, p.arms = p.end, p.end, nil, nil
}

func (p *parser) body(span tree.Span) []tree.Fragment {
	p.at, p.end, p.wordsStart = int(span.Start), int(span.End), int(span.Start)
	for p.at < p.end {
		switch rest := p.src.Text[p.at:p.end]; {
		case rest[0] == '\\' && len(rest) > 1 && strings.IndexByte(escapable, rest[1]) >= 0:
			p.at += 2
		case rest[0] == '@' && leadingKey(rest[1:]) != "":
			key := leadingKey(rest[1:])
			p.add(&tree.Link{Span: p.take(1 + len(key)), Key: key})
		case rest[0] == '{' || rest[0] == '(':
			p.openSelector(rest[0] == '{')
		case rest[0] == '|' && len(p.open) > 0:
			p.nextArm()
		case rest[0] == '}' || rest[0] == ')':
			p.closeSelector(rest[0] == '}')
		default:
			p.at++
			for p.at < p.end && !signs[p.src.Text[p.at]] {
				p.at++
			}
		}
	}
	p.take(0)
	if len(p.open) > 0 {
		p.unbalanced(int(p.innermost().Start), "is never closed; close it")
	}
	return p.made.fragments.TakeFrom(&p.fragments, 0)
}

// take adds the plain words read so far, then passes over the next length bytes and returns their span.
func (p *parser) take(length int) tree.Span {
	if words := p.src.Text[p.wordsStart:p.at]; words != "" {
		if strings.Contains(words, `\`) {
			words = unescaper.Replace(words)
		}
		p.add(p.made.words.Keep(tree.Words{Span: source.SpanOf(p.wordsStart, p.at), Text: words}))
	}
	p.at += length
	p.wordsStart = p.at
	return source.SpanOf(p.at-length, p.at)
}

func (p *parser) innermost() openSelector { return p.open[len(p.open)-1] }

func (p *parser) arm() *tree.Arm { return &p.arms[len(p.arms)-1] }

func (p *parser) add(fragment tree.Fragment) { p.fragments = append(p.fragments, fragment) }

func (p *parser) endArm() {
	p.arm().Body = p.made.fragments.TakeFrom(&p.fragments, p.innermost().firstFragment)
}

func (p *parser) openSelector(random bool) {
	selector := p.made.selectors.Keep(tree.Selector{Span: p.take(1), Random: random})
	if len(p.open) == source.MaxNesting {
		p.fail(fault{at: selector.Span, code: "nesting-too-deep",
			message: fmt.Sprintf("selectors nest more than %d deep; flatten them", source.MaxNesting)})
	}
	p.add(selector)
	p.open = append(p.open, openSelector{selector, len(p.arms), len(p.fragments)})
	p.beginArm()
}

func (p *parser) nextArm() {
	bar := p.take(1)
	if !p.innermost().Random && p.arm().Cond == nil {
		p.fail(fault{at: bar, code: "phrase-missing-condition",
			message: "the branch before this `|` has no condition, and only the last may lack one; start it with `[…]`, or draw at random with `{a|b}`"})
	}
	p.endArm()
	p.beginArm()
}

func (p *parser) beginArm() {
	p.arms = append(p.arms, tree.Arm{})
	if p.innermost().Random || p.at == p.end || p.src.Text[p.at] != '[' {
		return
	}
	if length := p.conditionLength(); length == 0 {
		p.unbalanced(p.at, "opens a condition that is never closed; end it with `]`")
	} else {
		brackets := p.take(length)
		p.arm().Cond = p.condition(brackets)
	}
}

func (p *parser) closeSelector(random bool) {
	switch {
	case len(p.open) == 0:
		p.unbalanced(p.at, "closes nothing; remove it")
	case p.innermost().Random != random:
		p.unbalanced(p.at, fmt.Sprintf("comes while a `%c` is open; close that first", p.src.Text[p.innermost().Start]))
	default:
		selector := p.innermost()
		selector.End = p.take(1).End
		p.endArm()
		selector.Arms = p.made.arms.TakeFrom(&p.arms, selector.firstArm)
		p.open = p.open[:len(p.open)-1]
	}
}

// conditionLength measures from the [ at p.at to its matching ], or gives 0.
func (p *parser) conditionLength() int {
	text, depth := p.src.Text[p.at:p.end], 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '[':
			depth++
		case ']':
			depth--
			if depth == 0 {
				return at + 1
			}
		case '"':
			at += p.toClosingQuote(text[at:])
		}
	}
	return 0
}

// toClosingQuote returns the offset of the quote that closes the string that text starts with, or 0.
func (p *parser) toClosingQuote(text string) int {
	for at := 1; at < len(text) && !p.quotesEnd; at++ {
		switch text[at] {
		case '"':
			return at
		case '\\':
			at++
		}
	}
	p.quotesEnd = true
	return 0
}

func (p *parser) condition(brackets tree.Span) tree.Expr {
	if p.fault != nil {
		return &tree.Bad{Span: brackets}
	}
	inside, report := trimmed(p.src, tree.Span{Start: brackets.Start + 1, End: brackets.End - 1}), p.found
	*report = source.Report{File: p.src}
	cond := p.conditions.Read(inside)
	if at := slices.IndexFunc(report.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); at >= 0 {
		p.fail(fault{at: brackets, code: "phrase-bad-condition", message: "in this condition: " + report.Diagnostics[at].Message})
	}
	p.warnings = append(p.warnings, report.Diagnostics...)
	if word, ok := cond.(*tree.Literal); ok && word.Bare && word.Span == inside {
		return &tree.Var{Span: inside, Name: word.Value.String()}
	}
	return cond
}
