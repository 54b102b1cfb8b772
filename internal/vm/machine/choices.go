package machine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// maxOffers bounds the pending choices, which a loop could add to for ever.
const maxOffers = 100_000

// Offer is a choice that has been evaluated. Its body follows the instruction at PC.
type Offer struct {
	PC                int32
	Available, Hidden bool
	// Blank says that the choice is unavailable and its text failed or is empty, so it has no Values.
	Blank  bool
	Values []value.Value
	// With is the item that the choice stands for, or the time limit that it is the default of.
	With value.Value
}

// Menu is a set of choices that may be picked from several times. It never changes.
type Menu struct {
	Offers []Offer
	Picks  int
	// Default is picked after Seconds, if that is above 0.
	Seconds float64
	Default int
}

// offering is what the machine knows while it evaluates choices.
type offering struct {
	// size is that of the pending choices' inserts.
	size int
	// unavailable is the instruction of the next offer, if it cannot be picked,
	// and blank says that its text failed.
	unavailable int32
	blank       bool
	// with is the [Offer.With] of the next offer.
	with value.Value
}

func (r *Runner) clearChoices() {
	r.Pending, r.values = r.Pending[:0], r.values[:0]
	r.Draws, r.DrawsUnknown = r.Draws[:0], false
	r.Menu = nil
	r.offering = offering{}
	r.redrawing.on = false
}

// Offers returns the choices of the stop.
func (p *Position) Offers() []Offer {
	if p.Menu != nil {
		return p.Menu.Offers
	}
	return p.Pending
}

func (r *Runner) offer(in *program.Instr) error {
	template := &r.Story.Program.Templates[in.B]
	if len(r.Pending) >= maxOffers {
		return value.Faultf("too-many-choices", "%d choices have piled up; offer or clear them", maxOffers)
	}
	r.Pending = append(r.Pending, Offer{PC: r.PC, Available: r.offering.unavailable != r.PC, Blank: r.offering.blank})
	o := &r.Pending[len(r.Pending)-1]
	if !o.Available {
		o.Hidden = r.Hides(template.Extra, o.Blank)
		r.offering.unavailable, r.offering.blank = 0, false
	}
	if r.offering.with.IsSet() {
		o.With, r.offering.with = r.offering.with, value.Value{}
	}
	if template.Inserts > 0 && !o.Blank {
		first := len(r.values)
		r.values = append(r.values, r.pop(int(template.Inserts))...)
		o.Values = slices.Clip(r.values[first:])
		r.offering.size += value.Size(o.Values)
		if template.Extra.Forked {
			r.HideIfEmpty(o)
		}
	}
	return CheckPrinted(r.offering.size)
}

// carry notes the item or the time limit of the next offer.
func (r *Runner) carry(in *program.Instr) (err error) {
	r.offering.with, err = r.read(in.B)
	if _, isNumber := r.offering.with.AsNumber(); err == nil && in.Alt() && !isNumber {
		return value.Faultf("type-mismatch", "a time limit must be a number of seconds, got %s", r.offering.with.Kind())
	}
	return err
}

// HideIfEmpty withdraws a choice whose branches leave it no words.
func (r *Runner) HideIfEmpty(o *Offer) {
	if p := r.Story.Program; !o.Blank && p.IsEmpty(new(p.TemplateAt(o.PC)), o.Values) {
		*o = Offer{PC: o.PC, Hidden: true, Blank: true, With: o.With}
	}
}

// Focus gives the local of a choice that stands for an item that item.
func (r *Runner) Focus(o *Offer) {
	if !o.With.IsSet() {
		return
	}
	if local := r.Story.Program.TemplateAt(o.PC).Extra.Item; local > 0 {
		r.SetLocal(local-1, o.With)
	}
}

// TimeLimit returns, at choices, the seconds after which one is picked for the player, or 0, and that one's index.
func (r *Runner) TimeLimit() (seconds float64, index int) {
	if m := r.Menu; m != nil {
		return m.Seconds, min(m.Default, len(m.Offers)-1)
	}
	for i := range r.Pending {
		o := &r.Pending[i]
		if seconds, _ := o.With.AsNumber(); seconds > 0 && o.Available && r.Story.Program.TemplateAt(o.PC).Extra.Timed {
			return seconds, i
		}
	}
	return 0, 0
}

// rescue returns where to go on after an error in the text of an unavailable
// choice, which only hides it. After any other error it returns [program.None].
func (r *Runner) rescue(err error) int32 {
	if r.offering.unavailable <= r.PC || r.nested > 0 || errors.Is(err, ErrInterrupted) {
		return program.None
	}
	r.Spend(len(r.Story.Program.Variables) / entriesPerStep) // the error may have sought the closest name among them
	r.Stack = r.Stack[:0]
	r.offering.blank = true
	return r.offering.unavailable
}

func (r *Runner) choose(in *program.Instr) error {
	for i := range r.Pending {
		if r.Pending[i].Available {
			r.State = AtChoices
			return nil
		}
	}
	r.clearChoices()
	if in.A == 0 {
		return value.Faultf("no-available-choice", "no choice of this group is available; leave one without a condition, or add an `[else]`")
	}
	return nil
}

func (r *Runner) openMenu() error {
	var numbers [3]float64
	for i, setting := range r.pop(len(numbers)) {
		number, isNumber := setting.AsNumber()
		numbers[i] = number
		if !isNumber && setting.IsSet() {
			return value.Faultf("type-mismatch", "the %s of a choose must be a number, got %s",
				[...]string{"count", "time limit", "default"}[i], setting.Kind())
		}
	}
	if len(r.Pending) == 0 {
		return nil
	}
	count := float64(len(r.Pending))
	opened := &Menu{
		Offers:  r.Pending,
		Picks:   int(min(max(numbers[0], 1), count)),
		Seconds: max(numbers[1], 0),
		Default: int(min(max(numbers[2], 0), count-1)),
	}
	r.Pending, r.values = nil, nil // the menu keeps their memory
	r.clearChoices()
	r.State, r.Menu = AtChoices, opened
	return nil
}

// Select picks the choice with this index, and plays to the next stop. If its
// condition no longer holds, that is [Runner.Refresh] instead.
func (r *Runner) Select(index int) error {
	if r.State != AtChoices {
		return r.refuseAnswer()
	}
	offers := r.Offers()
	if index < 0 || index >= len(offers) {
		return r.Refuse("choice-out-of-range", fmt.Sprintf("the group has %d choice(s), and none has the index %d", len(offers), index))
	}
	picked := &offers[index]
	if !picked.Available {
		return r.Refuse("choice-not-available", fmt.Sprintf("the choice with the index %d is not available", index))
	}
	if r.Story.Program.Code[picked.PC].Alt() && r.Menu == nil && r.Driver == nil {
		holds, err := r.stillHolds(picked)
		if err != nil {
			return r.Fail(err)
		} else if !holds {
			return r.Refresh()
		}
	}
	r.leave()
	if r.Menu == nil {
		r.clearChoices()
	} else if err := r.takeFromMenu(index); err != nil {
		defer r.moved()
		return r.Fail(err)
	}
	if extra := r.Story.Program.TemplateAt(picked.PC).Extra; extra.Once != program.None {
		r.spend(extra.Once, extra.PerRunner)
	} else if extra.Item > 0 {
		r.Focus(picked)
	}
	return r.move(picked.PC + 1)
}

// takeFromMenu calls the body of a choice, with what is left of the menu waiting for it.
func (r *Runner) takeFromMenu(index int) error {
	p, rest := r.Story.Program, *r.Menu
	picked := rest.Offers[index]
	if slot := int32(p.Code[r.PC].A); slot >= program.Temps {
		// The text is in the scripts' own language, so that a script that
		// compares it takes the same path in every translation.
		text, _ := r.Story.Printer.Text(p, new(p.TemplateAt(picked.PC)), picked.Values)
		if err := r.assign(slot, value.String(text)); err != nil {
			return err
		}
	}
	rest.Picks--
	if rest.Picks > 0 {
		rest.Offers = slices.Concat(rest.Offers[:index], rest.Offers[index+1:])
	} else {
		rest.Offers = nil
	}
	r.Menu = nil
	return r.wait(Call{Back: r.PC + 1, Block: p.StmtAt(picked.PC), Rest: &rest})
}
