package machine

import (
	"math/rand/v2"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// The game goes on while a group waits, so a choice is tested again when it is picked:
//
//	-> Buy the lamp [if gold() >= 25 and random(1, 3) == 1]
//
// If the gold has gone, the group is evaluated afresh in place of the pick.
// Chance gets no second say in either: each choice draws what it drew before.

// Drawn is the generator as it was before a choice of the group first drew.
type Drawn struct {
	Choice int32
	// Item is set for the draws of one item of a list.
	Item   value.Value
	Random rand.PCG
}

func (d *Drawn) isFor(other *Drawn) bool { return d.Choice == other.Choice && d.Item.Equal(other.Item) }

// redrawing is what the machine knows while it evaluates choices again.
type redrawing struct {
	on bool
	// current is the kept generator of the choice that is drawing, as far as that has got. next follows it in Draws.
	current *Drawn
	next    int
}

// generator returns the one that the next draw comes from.
func (r *Runner) generator() *rand.PCG {
	p := r.Story.Program
	if !r.Running() || p.Code[r.PC].Op == program.OpDraw {
		return &r.Random
	}
	now := Drawn{Choice: p.StmtAt(r.PC), Random: r.Random}
	if now.Choice == program.None || p.Stmts[now.Choice].Kind != program.StmtChoice {
		return &r.Random
	}
	offer := p.Stmts[now.Choice].Stop
	if local := p.TemplateAt(offer).Extra.Item; local > 0 && r.PC >= p.Code[offer].C { // the list itself comes before the loop
		now.Item = r.Local(local - 1)
	}
	if kept := r.keptGenerator(&now); kept != nil {
		return kept
	}
	if len(r.Draws) == 0 || !r.Draws[len(r.Draws)-1].isFor(&now) {
		r.Draws = append(r.Draws, now)
	}
	return &r.Random
}

// keptGenerator returns nil unless the choice is being evaluated again, and has drawn before.
func (r *Runner) keptGenerator(now *Drawn) *rand.PCG {
	again := &r.redrawing
	if !again.on {
		return nil
	}
	if again.current != nil && again.current.isFor(now) {
		return &again.current.Random
	}
	for n := range r.Draws {
		if i := (again.next + n) % len(r.Draws); r.Draws[i].isFor(now) {
			again.current, again.next = new(r.Draws[i]), i+1
			return &again.current.Random
		}
	}
	// A first draw is kept like any other. The runner's generator takes one step for it, and the choice takes a stream apart.
	now.Random.Seed(r.Random.Uint64(), 0)
	r.Draws = append(r.Draws, *now)
	again.current = new(*now)
	return &again.current.Random
}

// stillHolds tests an available choice of the group again.
func (r *Runner) stillHolds(picked *Offer) (holds bool, err error) {
	p, stop, known := r.Story.Program, r.PC, len(r.Draws)
	r.budget = r.Story.options.StepLimit
	r.redrawing = redrawing{on: true}
	if choice := p.StmtAt(picked.PC); p.TemplateAt(picked.PC).Extra.Item > 0 {
		var offers []Offer
		offers, err = r.OfferItems(choice)
		holds = slices.ContainsFunc(offers, func(o Offer) bool { return o.Available && o.With.Equal(picked.With) })
	} else {
		var tested Offer
		tested, err = r.Test(choice)
		holds = tested.Available
	}
	r.redrawing.on = false
	if err == nil {
		r.State, r.PC = AtChoices, stop
	}
	// With its draws unknown, a choice that leaves something to chance stands as it was shown.
	return holds || r.DrawsUnknown && len(r.Draws) > known, err
}

// Refresh evaluates the group that the runner waits at afresh. If no choice is
// available any more, play goes on to its else, or fails. At any other stop it does nothing.
func (r *Runner) Refresh() error {
	if r.State != AtChoices || r.Menu != nil {
		return nil
	}
	p, stop, draws := r.Story.Program, r.PC, r.Draws
	r.clearChoices()
	r.Begin()
	r.State, r.Draws, r.redrawing = Stepping, draws, redrawing{on: true}
	err := r.run(p.Stmts[p.StmtAt(stop)].Start, p.Code[:stop+1], false)
	r.redrawing.on = false
	if err == nil && r.State == Stepping {
		r.State, r.PC = Ready, stop
		return r.Advance()
	}
	r.refreshedAt = r.Moves
	defer r.moved()
	return r.Fail(err)
}

// Refreshed reports whether the last move only evaluated the runner's group afresh.
func (r *Runner) Refreshed() bool { return r.refreshedAt == r.Moves && r.State == AtChoices }
