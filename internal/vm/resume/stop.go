package resume

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// showAgain takes a runner that is Ready at a saved stop's statement to that
// stop. A command, a pause or a clear whose statement has changed is evaluated afresh.
func (r *Runner) showAgain(way *route, stop frame, saved *save.Runner) (err error) {
	stmt := way.program.Stmts[stop.stmt]
	var state machine.State
	var stack []value.Value
	switch saved.State {
	case save.AtLine:
		state = machine.AtLine
		stack, err = r.fillInserts(stmt.Stop, saved.Inserts)
		if p := way.program; err == nil && p.IsEmpty(new(p.TemplateAt(stmt.Stop)), stack) {
			way.report.Resumed, r.PC = Nearby, stmt.Stop // an edit has left the line no words, so play goes on after it
			return nil
		}
	case save.AtChoices:
		if stmt.Kind == program.StmtMenu {
			return r.showMenu(way, stop, saved.Menu)
		}
		return r.showGroup(way, stop.stmt, saved.Menu)
	case save.AtCommand:
		state, stack = machine.AtCommand, argsOf(saved.Command)
	case save.AtPause:
		state, stack = machine.AtPause, []value.Value{saved.Seconds.Value}
	case save.AtClear:
		state = machine.AtClear
	default:
		return nil
	}
	if state != machine.AtLine && !way.unchanged(saved.At.Ref, stop.stmt) {
		return r.Replay(stmt.Start, stmt.End)
	}
	r.State, r.PC, r.Stack = state, stmt.Stop, stack
	return err
}

// nameOf returns a command's name. One that was computed is the first word of its text.
func nameOf(command *save.Command) string {
	name := command.Name.String()
	if name == "" && len(command.Args) == 1 {
		name, _ = value.SplitCommand(command.Args[0].String())
	}
	return name
}

func argsOf(command *save.Command) (args []value.Value) {
	for _, arg := range command.Args {
		args = append(args, arg.Value)
	}
	return args
}

// choicesOf yields the choices of a group, without its else.
func choicesOf(p *program.Program, group int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		end := p.After(group)
		for arm := group + 1; arm < end && p.Stmts[arm].Kind == program.StmtChoice; arm = p.After(arm) {
			if !yield(arm) {
				return
			}
		}
	}
}

// showGroup keeps what each choice showed, and evaluates only what is new.
func (r *Runner) showGroup(way *route, group int32, saved *save.Menu) error {
	p := way.program
	kept := make(map[int32][]*save.Choice, len(saved.Choices))
	for i := range saved.Choices {
		arm := way.find(saved.Choices[i].Ref)
		kept[arm] = append(kept[arm], &saved.Choices[i])
	}
	var offers []machine.Offer
	for arm := range choicesOf(p, group) {
		r.restoreDraws(arm, kept[arm])
		own, err := r.rebuildChoice(way, arm, kept[arm])
		if err != nil {
			return err
		}
		offers = append(offers, own...)
	}
	if !slices.ContainsFunc(offers, func(o machine.Offer) bool { return o.Available }) {
		way.report.Resumed = Nearby
		r.PC = p.Stmts[group].Start - 1 // running the group again leads to its else, or to its error
		return nil
	}
	r.State, r.PC, r.Pending = machine.AtChoices, p.Stmts[group].Stop, offers
	r.DrawsUnknown = saved.DrawsUnknown
	return nil
}

// rebuildChoice returns the offers of a group's choice: one, or one for each item of its list.
// The items stay those that were shown, unless the list or its condition is new or has changed.
func (r *Runner) rebuildChoice(way *route, stmt int32, kept []*save.Choice) (offers []machine.Offer, err error) {
	p := way.program
	switch {
	case p.TemplateAt(p.Stmts[stmt].Stop).Extra.Item == 0:
		kept = append(kept, nil)[:1]
	case len(kept) == 0 || kept[0].Condition != p.Stmts[stmt].Hash:
		return r.OfferItems(stmt)
	case !kept[0].With.IsSet():
		return nil, nil // no item had passed
	}
	for _, choice := range kept {
		o, err := r.rebuildOffer(way, stmt, choice)
		if err != nil {
			return nil, err
		}
		offers = append(offers, o)
	}
	return offers, nil
}

// rebuildOffer returns the offer of a choice, from what was kept of it, or nil
// if it is new. Its condition is tested only if it is new or has changed.
func (r *Runner) rebuildOffer(way *route, stmt int32, kept *save.Choice) (o machine.Offer, err error) {
	p := way.program
	o.PC = p.Stmts[stmt].Stop
	if kept != nil && kept.Condition == p.Stmts[stmt].Hash {
		o.Available, o.With = !kept.Unavailable, kept.With.Value
	} else {
		o, err = r.Test(stmt)
	}
	if err != nil {
		return o, err
	}
	kept = cmp.Or(kept, &save.Choice{})
	o.Blank = kept.Blank && !o.Available && way.unchanged(kept.Ref, stmt)
	if !o.Blank {
		r.Focus(&o)
		o.Values, err = r.fillInserts(o.PC, kept.Inserts)
	}
	if err != nil && !o.Available && !errors.Is(err, machine.ErrInterrupted) {
		o.Blank, err = true, nil
	}
	o.Hidden = !o.Available && r.Hides(p.TemplateAt(o.PC).Extra, o.Blank)
	if err == nil {
		r.HideIfEmpty(&o)
	}
	return o, err
}

// showMenu offers what is left of a menu. With nothing left, play goes on after it.
func (r *Runner) showMenu(way *route, at frame, saved *save.Menu) error {
	left, err := r.rebuildMenu(way, at, saved)
	if err != nil {
		return err
	}
	r.PC = way.program.Stmts[at.stmt].Stop
	if len(left.Offers) > 0 {
		r.State, r.Menu = machine.AtChoices, left
	} else {
		way.report.Resumed = Nearby
	}
	return nil
}

func (r *Runner) rebuildMenu(way *route, at frame, saved *save.Menu) (*machine.Menu, error) {
	if !at.found || saved.Picks == 0 || way.program.Stmts[at.stmt].Kind != program.StmtMenu {
		return &machine.Menu{}, nil
	}
	offers, err := r.rebuildOffers(way, saved.Choices)
	return &machine.Menu{Offers: offers, Picks: saved.Picks, Seconds: saved.Seconds, Default: saved.Default}, err
}

// restorePending makes saved choices pending again, unless the stop is a group, whose own they would replace.
func (r *Runner) restorePending(way *route, choices []save.Choice) error {
	if len(choices) == 0 || r.State == machine.AtChoices && r.Menu == nil {
		return nil
	}
	pc := r.PC
	offers, err := r.rebuildOffers(way, choices)
	r.Pending = offers
	if err == nil {
		r.PC = pc
	}
	return err
}

// rebuildOffers returns the saved offers that are still there. A new one joins them
// if it is written right beside one, where play would have met it too. Offers of
// one block that were in written order are put in today's written order.
func (r *Runner) rebuildOffers(way *route, choices []save.Choice) (offers []machine.Offer, err error) {
	p, stop := way.program, way.frames[len(way.frames)-1]
	added := map[int32]bool{}
	for i := range choices {
		stmt := way.find(choices[i].Ref)
		if stmt == program.None || p.Stmts[stmt].Kind != program.StmtOffer {
			continue
		}
		isNew := func(other int32) bool {
			isAhead := p.Stmts[other].Start >= stop.pc(p) && p.Stmts[stmt].Start < stop.pc(p)
			return !added[other] && !isAhead && way.isNewOffer(choices[i].Outline, other, p.Stmts[stmt].Parent)
		}
		first := stmt
		for isNew(previous(p, first)) {
			first = previous(p, first)
		}
		for next := first; next == stmt || int(next) < len(p.Stmts) && isNew(next); next = p.After(next) {
			var kept *save.Choice
			added[next] = true
			if next == stmt {
				kept = &choices[i]
			}
			o, err := r.rebuildOffer(way, next, kept)
			if err != nil {
				return nil, err
			}
			o.Available, o.Hidden = true, false
			offers = append(offers, o)
		}
	}
	if inWrittenOrder(choices) && !slices.ContainsFunc(offers, func(o machine.Offer) bool { return blockAt(p, o.PC) != blockAt(p, offers[0].PC) }) {
		slices.SortStableFunc(offers, func(a, b machine.Offer) int { return cmp.Compare(a.PC, b.PC) })
	}
	return offers, nil
}

func inWrittenOrder(choices []save.Choice) bool {
	for i := 1; i < len(choices); i++ {
		if choices[i].Outline != choices[0].Outline || choices[i].Statement <= choices[i-1].Statement {
			return false
		}
	}
	return true
}

func blockAt(p *program.Program, pc int32) int32 {
	return p.Stmts[p.StmtAt(pc)].Parent
}

// previous returns the statement before another in its block, or the block for the first.
func previous(p *program.Program, stmt int32) int32 {
	before := stmt - 1
	for p.Stmts[before].Parent > p.Stmts[stmt].Parent {
		before = p.Stmts[before].Parent
	}
	return before
}

func (l *locator) isNewOffer(outline *save.Outline, stmt, block int32) bool {
	p, tracker := l.index.Program, l.tracker(outline)
	if tracker == nil || p.Stmts[stmt].Kind != program.StmtOffer || p.Stmts[stmt].Parent != block {
		return false
	}
	node := p.NodeOf(stmt)
	return tracker.Alignment(node).Old[stmt-node.Stmt] == align.None
}

// fillInserts returns the values of the speech at pc. An expression takes its
// kept value, in order if it stands several times. Only a new one is evaluated.
func (r *Runner) fillInserts(pc int32, kept []save.Insert) (values []value.Value, err error) {
	p, unused := r.Story.Program, slices.Clone(kept)
	for _, insert := range p.InsertsOf(new(p.TemplateAt(pc))) {
		isSame := func(old save.Insert) bool { return old.Expression == insert.Hash }
		var v value.Value
		if !insert.Guard.Holds(values) {
			values = append(values, v)
			continue
		}
		if i := slices.IndexFunc(unused, isSame); i >= 0 {
			v = unused[i].Value.Value
			unused = slices.Delete(unused, i, i+1)
		} else if i := slices.IndexFunc(kept, isSame); i >= 0 {
			v = kept[i].Value.Value
		} else if !insert.Argument { // a translation that wants one evaluates it
			random := r.Random // a load must not change later draws
			r.PC = pc
			v, err = r.Evaluate(insert.Code)
			r.Random = random
		}
		if err == nil && insert.Tests && v.Kind() != value.KindBool {
			err = machine.NotACondition(v)
		}
		if err != nil {
			return nil, err
		}
		values = append(values, v)
	}
	return values, nil
}
