package markdown

import (
	"slices"

	"github.com/yuin/goldmark/ast"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// speech is a stretch of a paragraph between hard breaks, without the condition that opens it.
type speech struct {
	tree.Span
	words
	// speaker is nil without a prefix.
	speaker     *speaker
	speakerSpan tree.Span
	jump        *jump
}

// paragraph reads each speech of a paragraph. A style that a hard break cuts
// ends before the break, and starts again after it.
func (r *reader) paragraph(block ast.Node, f *flow) {
	atoms := r.flatten(block)
	var open, carried []atom
	start := 0
	for i := range atoms {
		switch atoms[i].kind {
		case atomOpen:
			open = append(open, atoms[i])
		case atomClose:
			open = open[:len(open)-1]
		case atomBreak:
			cut := slices.Concat(carried, atoms[start:i])
			for _, style := range slices.Backward(open) {
				cut = append(cut, atom{Span: atoms[i].Span, kind: atomClose, style: style.style})
			}
			r.speech(cut, f)
			carried, start = slices.Clone(open), i+1
			for j := range carried {
				at := atoms[min(start, len(atoms)-1)].Start
				carried[j].Span = tree.Span{Start: at, End: at}
			}
		}
	}
	if len(carried) > 0 {
		atoms, start = append(carried, atoms[start:]...), 0
	}
	r.speech(atoms[start:], f)
}

func (r *reader) speech(atoms []atom, f *flow) {
	atoms = skipSpace(atoms)
	if len(atoms) == 0 {
		return
	}
	var condition *atom
	if f.item != nil && !f.item.opened {
		atoms = f.item.readOpening(atoms)
	} else if atoms[0].is(codeCondition) && firstContent(atoms[1:]) != nil {
		condition, atoms = &atoms[0], skipSpace(atoms[1:])
	}
	if len(atoms) == 0 {
		return
	}

	s := speech{Span: tree.Span{Start: atoms[0].Start, End: atoms[len(atoms)-1].End}, words: words{reader: r, pieces: r.pieces[:0]}}
	atoms, s.jump = r.cutJump(atoms)
	lead := 0
	for lead < len(atoms) && (atoms[lead].is(codeCommand) || atoms[lead].is(codeQuery) || atoms[lead].isBlank()) {
		lead++
	}
	s.add(atoms[:lead])
	s.readPrefix(atoms[lead:])
	s.add(atoms[lead:])
	s.finish()
	r.pieces = s.pieces

	if f.item != nil {
		s.label(f.item)
		f.item = nil
	}
	if condition == nil {
		f.body = s.play(f.body)
	} else if body := s.play(nil); len(body) > 0 {
		f.body = append(f.body, guarded(condition, s.End, body))
	}
}

func guarded(condition *atom, end int32, body []tree.Stmt) *tree.If {
	span := tree.Span{Start: condition.Start, End: end}
	return &tree.If{Span: span, Branches: []*tree.Branch{{Span: span, Cond: condition.query(value.WantBool), Body: body}}}
}

// label names an option after its first speech.
func (s *speech) label(option *item) {
	if option.weight != nil {
		return
	}
	named := &s.words
	if !s.visible && s.jump != nil {
		named = &s.jump.text
	}
	option.Text, option.Tags, option.SpeakerSpan = s.composer.text(named.pieces), s.tags, s.speakerSpan
	option.hasText = named.visible
	if s.speaker != nil {
		s.parts = append(s.parts, part{speech: &option.Speech, speaker: s.speaker})
	}
}

// play adds the statements of the speech to a block: its words, cut at its commands, and its jump.
func (s *speech) play(body []tree.Stmt) []tree.Stmt {
	silent := s.speaker == nil && !s.visible && !s.tagged
	var last *tree.Line
	start := s.Start
	say := func() {
		if silent || last != nil && !s.composer.hasWords {
			return
		}
		line := &tree.Line{Span: tree.Span{Start: start, End: s.End}, Append: last != nil}
		line.Text = s.composer.take()
		spoken := part{speech: &line.Speech, speaker: s.speaker}
		if last == nil {
			line.Tags, line.SpeakerSpan, spoken.opening = s.tags, s.speakerSpan, line
		} else {
			last.NoWait = true
		}
		s.parts, body, last = append(s.parts, spoken), append(body, line), line
	}
	for i := range s.pieces {
		p := &s.pieces[i]
		s.composer.add(p)
		if p.kind == pieceCommand {
			say()
			body, start = append(body, p.atom.command(s.report.File.Slice(p.atom.Span))), p.atom.End
		}
	}
	say()
	s.composer.take() // drops an empty link that no words follow
	if s.jump != nil && s.jump.stmt != nil {
		body = append(body, s.jump.stmt)
	}
	return body
}
