package runner

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// maxOffers bounds the choices on the stage, which a loop could pile up for ever.
const maxOffers = 100_000

// stage holds the choices that have piled up, and the menu on offer.
type stage struct {
	pile []offer
	// values backs the inserts of the pile, and size is theirs.
	values []value.Value
	size   int
	// menu is set at a stop that took its choices off the pile.
	menu *menu
	// unavailable is the instruction of the offer being evaluated, if it cannot
	// be picked, and blank says that its text failed.
	unavailable int32
	blank       bool
}

// offer is a choice with the values that its text inserts.
type offer struct {
	pc                       int32
	available, hidden, blank bool
	values                   []value.Value
}

// menu is a group that may be picked from several times. It never changes.
type menu struct {
	offers  []offer
	picks   int
	seconds float64
	// fallback is picked when the time is up.
	fallback int
}

// clear sets every field by itself, which makes a stop faster than assigning a new stage does.
func (s *stage) clear() {
	s.pile, s.values = s.pile[:0], s.values[:0]
	s.size, s.menu, s.unavailable, s.blank = 0, nil, 0, false
}

// offered returns the choices of the stop.
func (s *stage) offered() []offer {
	if s.menu != nil {
		return s.menu.offers
	}
	return s.pile
}

func (r *Runner) offer(in *program.Instr) error {
	s, template := &r.stage, &r.story.program.Templates[in.B]
	if len(s.pile) >= maxOffers {
		return value.Faultf("too-many-choices", "%d choices have piled up; offer or clear them", maxOffers)
	}
	s.pile = append(s.pile, offer{})
	o := &s.pile[len(s.pile)-1]
	o.pc, o.available, o.blank = r.pc, s.unavailable != r.pc, s.blank
	if !o.available {
		o.hidden = r.story.hides(template.Extra, o.blank)
		s.unavailable, s.blank = 0, false
	}
	if template.Inserts > 0 && !o.blank {
		first := len(s.values)
		s.values = append(s.values, r.pop(int(template.Inserts))...)
		o.values = slices.Clip(s.values[first:])
		s.size += value.Size(o.values)
	}
	return checkPrinted(s.size)
}

// hides reports whether an unavailable choice is hidden too.
func (s *Story) hides(extra *program.Extra, blank bool) bool {
	return blank || extra.Hide || extra.Once != program.None && s.cells[extra.Once] != 0
}

// rescue returns where to go on after an error in the text of an unavailable
// choice, which only hides it. After any other error it returns [program.None].
func (r *Runner) rescue(err error) int32 {
	if r.stage.unavailable <= r.pc || r.nested > 0 || errors.Is(err, errInterrupted) {
		return program.None
	}
	r.stack, r.stage.blank = r.stack[:0], true
	return r.stage.unavailable
}

func (r *Runner) choose(in *program.Instr) error {
	for i := range r.stage.pile {
		if r.stage.pile[i].available {
			r.state = AtChoices
			return nil
		}
	}
	r.stage.clear()
	if in.A == 0 {
		return value.Faultf("no-available-choice", "no choice of this group is available; leave one without a condition, or add an `[else]`")
	}
	return nil
}

func (r *Runner) openMenu() error {
	var numbers [3]float64
	for i, setting := range r.pop(len(numbers)) {
		var isNumber bool
		if numbers[i], isNumber = setting.AsNumber(); !isNumber && setting.IsSet() {
			return value.Faultf("type-mismatch", "the %s of a choose must be a number, got %s",
				[...]string{"count", "time limit", "default"}[i], setting.Kind())
		}
	}
	if len(r.stage.pile) == 0 {
		return nil
	}
	count := float64(len(r.stage.pile))
	opened := &menu{
		offers:   slices.Clone(r.stage.pile),
		picks:    int(min(max(numbers[0], 1), count)),
		seconds:  max(numbers[1], 0),
		fallback: int(min(max(numbers[2], 0), count-1)),
	}
	r.state, r.stage = AtChoices, stage{menu: opened} // the menu keeps the old stage's values
	return nil
}

// Select picks the choice with this index, and plays to the next stop.
func (r *Runner) Select(index int) error {
	if r.state != AtChoices {
		return r.refuseAnswer()
	}
	offers := r.stage.offered()
	if index < 0 || index >= len(offers) {
		return r.refuse("choice-out-of-range", fmt.Sprintf("the group has %d choice(s), and none has the index %d", len(offers), index))
	}
	picked := &offers[index]
	if !picked.available {
		return r.refuse("choice-not-available", fmt.Sprintf("the choice with the index %d is not available", index))
	}
	if r.records != nil {
		r.beginStep()
	}
	if r.stage.menu == nil {
		r.stage.clear()
	} else if err := r.takeFromMenu(index); err != nil {
		return r.fail(err)
	}
	if once := r.story.program.Templates[r.story.program.Code[picked.pc].B].Extra.Once; once != program.None {
		r.story.remember(once, spent)
	}
	return r.move(picked.pc + 1)
}

func (r *Runner) takeFromMenu(index int) error {
	p, rest := r.story.program, *r.stage.menu
	picked := rest.offers[index]
	if slot := int32(p.Code[r.pc].A); slot >= program.Temps {
		r.write(slot, value.String(r.story.writtenText(picked)))
	}
	if rest.picks--; rest.picks > 0 {
		rest.offers = slices.Concat(rest.offers[:index], rest.offers[index+1:])
	} else {
		rest.offers = nil
	}
	r.stage.menu = nil
	return r.wait(call{back: r.pc + 1, block: p.StmtAt(picked.pc), rest: &rest})
}

// writtenText returns a choice's text in the scripts' own language, so that a
// script that compares it takes the same path in every translation.
func (s *Story) writtenText(o offer) string {
	return s.printAlone(new(s.program.TemplateAt(o.pc)), o.values).Text
}
