package runner

import (
	"errors"
	"slices"
	"sort"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

// showAgain takes a runner that is [Ready] at a saved stop's statement to that stop.
func (r *Runner) showAgain(way *route, stop frame, saved *save.Runner) (err error) {
	stmt := way.program.Stmts[stop.stmt]
	var state State
	var stack []value.Value
	switch saved.State {
	case save.AtLine:
		state = AtLine
		stack, err = r.fillInserts(stmt.End-1, saved.Inserts)
	case save.AtChoices:
		if stmt.Kind == program.StmtMenu {
			return r.showMenu(way, stop, saved.Menu)
		}
		return r.showGroup(way, stop.stmt, saved.Menu)
	case save.AtCommand:
		state, stack = AtCommand, argsOf(saved.Command)
	case save.AtPause:
		state, stack = AtPause, []value.Value{saved.Seconds.Value}
	case save.AtClear:
		state = AtClear
	default:
		return nil
	}
	if state != AtLine && !way.unchanged(saved.At.Ref, stop.stmt) {
		return r.runQuietly(stmt.Start, stmt.End)
	}
	r.state, r.pc, r.stack = state, stmt.End-1, stack
	return err
}

func argsOf(command *save.Command) (args []value.Value) {
	for _, arg := range command.Args {
		args = append(args, arg.Value)
	}
	return args
}

// runQuietly runs from one instruction until a stop, or until play reaches end or beyond. It puts the generator back.
func (r *Runner) runQuietly(start, end int32) error {
	random := r.random
	r.state = Stepping
	err := r.runTraced(start, func(pc int32) int32 {
		if pc >= end {
			r.state = Ready
			return program.None
		}
		return pc
	})
	if r.random = random; err == nil && !r.Running() {
		return errInterrupted
	}
	return err
}

// showGroup keeps what each choice showed, and evaluates only what is new.
func (r *Runner) showGroup(way *route, group int32, saved *save.Menu) error {
	p := way.program
	kept := make(map[int32]*save.Choice, len(saved.Choices))
	for i := range saved.Choices {
		kept[way.find(saved.Choices[i].Ref)] = &saved.Choices[i]
	}
	var offers []offer
	var choose int32
	for arm, end := group+1, group+align.Extent(p, group); arm < end && p.Stmts[arm].Kind == program.StmtChoice; arm += align.Extent(p, arm) {
		o, err := r.rebuildOffer(way, arm, kept[arm])
		if err != nil {
			return err
		}
		offers, choose = append(offers, o), p.Stmts[arm].End
	}
	if !slices.ContainsFunc(offers, func(o offer) bool { return o.available }) {
		way.report.Resumed, r.pc = Nearby, p.Stmts[group].Start-1 // play finds its else, or its error
		return nil
	}
	r.state, r.pc, r.stage.pile = AtChoices, choose, offers
	return nil
}

// rebuildOffer returns the offer of a choice. What was kept of it is nil if it is new.
func (r *Runner) rebuildOffer(way *route, stmt int32, kept *save.Choice) (o offer, err error) {
	p := way.program
	o.pc = p.SpeechPC(stmt)
	if kept == nil {
		kept = &save.Choice{Condition: ^p.Stmts[stmt].Hash}
	}
	if o.available = !kept.Unavailable; kept.Condition != p.Stmts[stmt].Hash {
		if o.available, err = r.isAvailable(stmt, o.pc); err != nil {
			return o, err
		}
	}
	if o.blank = kept.Blank && !o.available && way.unchanged(kept.Ref, stmt); !o.blank {
		if o.values, err = r.fillInserts(o.pc, kept.Inserts); err != nil && !o.available && !errors.Is(err, errInterrupted) {
			o.blank, err = true, nil
		}
	}
	o.hidden = !o.available && r.story.hides(p.TemplateAt(o.pc).Extra, o.blank)
	return o, err
}

// isAvailable runs the part of a choice's header that comes before its text.
func (r *Runner) isAvailable(choice, offerPC int32) (bool, error) {
	start := r.story.program.Stmts[choice].Start
	test := slices.IndexFunc(r.story.program.Code[start:offerPC], func(in program.Instr) bool { return in.Op == program.OpUnavailable })
	if test < 0 {
		return true, nil
	}
	err := r.runQuietly(start, start+int32(test)+1)
	available := r.stage.unavailable != offerPC
	r.stage.unavailable = 0
	return available, err
}

// showMenu offers what is left of a menu. With nothing left, play goes on after it.
func (r *Runner) showMenu(way *route, at frame, saved *save.Menu) error {
	left, err := r.rebuildMenu(way, at, saved)
	if err != nil {
		return err
	}
	if r.pc = way.program.Stmts[at.stmt].End - 1; len(left.offers) > 0 {
		r.state, r.stage.menu = AtChoices, left
	} else {
		way.report.Resumed = Nearby
	}
	return nil
}

func (r *Runner) rebuildMenu(way *route, at frame, saved *save.Menu) (*menu, error) {
	if !at.found || saved.Picks == 0 || way.program.Stmts[at.stmt].Kind != program.StmtMenu {
		return &menu{}, nil
	}
	offers, err := r.rebuildOffers(way, saved.Choices)
	return &menu{offers: offers, picks: saved.Picks, seconds: saved.Seconds, fallback: saved.Default}, err
}

// pileUp puts saved choices back on the pile, unless a group is using it.
func (r *Runner) pileUp(way *route, choices []save.Choice) error {
	if len(choices) == 0 || r.state == AtChoices && r.stage.menu == nil {
		return nil
	}
	pc := r.pc
	offers, err := r.rebuildOffers(way, choices)
	if r.stage.pile = offers; err == nil {
		r.pc = pc
	}
	return err
}

// rebuildOffers returns the piled choices that are still there. A new one joins
// them if it is written right beside one, where play would have piled it up too.
func (r *Runner) rebuildOffers(way *route, choices []save.Choice) (offers []offer, err error) {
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
		for previous := stepBefore(p, first); isNew(previous); previous = stepBefore(p, first) {
			first = previous
		}
		for next := first; next == stmt || int(next) < len(p.Stmts) && isNew(next); next += align.Extent(p, next) {
			var kept *save.Choice
			if added[next] = true; next == stmt {
				kept = &choices[i]
			}
			o, err := r.rebuildOffer(way, next, kept)
			if err != nil {
				return nil, err
			}
			o.available, o.hidden = true, false
			offers = append(offers, o)
		}
	}
	if piledAsWritten(choices) && !slices.ContainsFunc(offers, func(o offer) bool { return blockAt(p, o.pc) != blockAt(p, offers[0].pc) }) {
		sort.Slice(offers, func(a, b int) bool { return offers[a].pc < offers[b].pc })
	}
	return offers, nil
}

func piledAsWritten(choices []save.Choice) bool {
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

// stepBefore returns the statement before another in its block, or the block for the first.
func stepBefore(p *program.Program, stmt int32) int32 {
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
