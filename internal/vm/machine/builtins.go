package machine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/lang"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

// bind returns the function that a script means by a name, or nil.
func (r *Runner) bind(callee *program.Callee) Function {
	name := callee.Name
	if name == program.HeldFunction {
		return r.Host.Builtin(name)
	}
	if name == program.TermsFunction {
		return func(r *Runner, args []value.Value) (value.Value, error) { return r.Words().Translated(args[0]), nil }
	}
	known := callee.Builtin()
	if known == nil || known.Replaceable {
		if games := r.Host.Function(name); games != nil || known == nil {
			return games
		}
	}
	compute := r.statefulBuiltin(callee)
	if worded := builtin.Worded[name]; worded != nil && known == builtin.Lookup(name) {
		compute = func(r *Runner, args []value.Value) (value.Value, error) { return worded(r.Words(), args) }
	} else if known.Pure != nil {
		compute = func(_ *Runner, args []value.Value) (value.Value, error) { return known.Pure(args) }
	} else if compute == nil {
		return nil
	}
	return func(r *Runner, args []value.Value) (result value.Value, err error) {
		err = known.CheckCount(len(args))
		if err == nil {
			result, err = compute(r, args)
		}
		if err == nil {
			return result, nil
		}
		if _, hasCode := errors.AsType[*diag.Failure](err); !hasCode && !errors.Is(err, ErrInterrupted) {
			err = value.Faultf("builtin-failed", "`%s`: %v", name, err)
		}
		return result, err
	}
}

// statefulBuiltin returns a builtin that needs the runner. Its failure is
// builtin-failed, unless it is a [*diag.Failure].
func (r *Runner) statefulBuiltin(callee *program.Callee) Function {
	name := callee.Name
	switch name {
	case "visited_count":
		return (*Runner).departures
	case "dice", "random_range", "random_range_float":
		return (*Runner).randomStep
	case "visits":
		return (*Runner).visits
	case "storylets":
		return (*Runner).countStorylets
	case "random":
		if callee.Count == 0 && callee.Library != builtin.Standard {
			return (*Runner).randomFraction
		}
		return (*Runner).randomInt
	}
	return r.Host.Builtin(name)
}

func (r *Runner) unknownFunction(unknown *program.Callee) error {
	name, known := unknown.Name, r.Host.FunctionNames()
	for _, b := range unknown.Library.All() {
		known = append(known, b.Name)
	}
	for _, callee := range r.Story.Program.Callees {
		if callee.Kind == program.CallsFunction && callee.Name != name && !value.IsHidden(callee.Name) && callee.Builtin() == nil && r.bind(&callee) != nil {
			known = append(known, callee.Name)
		}
	}
	return value.Faultf("unknown-function", "the game has no function `%s`%s", name, diag.DidYouMean(name, known))
}

// nodeAtHand returns the node whose code is being evaluated. When the game reads
// a computed variable between dialogues, that is the runner's entry. It may be nil.
func (r *Runner) nodeAtHand() *program.Node {
	p := r.Story.Program
	if r.home.node != nil {
		return r.home.node
	}
	if now := r.Now(); !now.Running() && r.home.path != "" {
		return p.FindNode(cmp.Or(p.FindFile(r.File), &program.File{Entry: program.None}), "")
	}
	if stmt := p.StmtAt(r.PC); stmt != program.None {
		return p.NodeOf(stmt)
	}
	return nil
}

func (r *Runner) visits(args []value.Value) (_ value.Value, err error) {
	p, node := r.Story.Program, r.nodeAtHand()
	if len(args) == 1 {
		target, ok := args[0].AsString()
		switch {
		case !ok:
			err = builtin.Expected("a node's name", args[0])
		case r.home.path != "" && strings.Contains(target, "."): // a path starts from the file that holds it
			node, err = p.NodeNamedIn(&program.File{Path: r.home.path}, target)
		case node != nil:
			node, err = p.NodeNamed(node, target)
		}
	}
	if err != nil || node == nil {
		return value.Value{}, cmp.Or(err, errors.New("no dialogue is playing"))
	}
	return value.Int(r.Story.Cells[node.Cell]), nil
}

// departures counts how often a shared node has been left: the entries, but for those that
// this runner is still in. The name comes last, after any whose visits never count.
func (r *Runner) departures(args []value.Value) (value.Value, error) {
	p, name := r.Story.Program, args[len(args)-1]
	index, found := p.SharedNodes[norm.NFC.String(name.String())]
	if !found || slices.ContainsFunc(args[:len(args)-1], name.Equal) {
		return value.Int(0), nil
	}
	node := &p.Nodes[index]
	count, code := r.Story.Cells[node.Cell], &p.Stmts[node.Stmt]
	isInside := func(pc int32) bool { return code.Start <= pc && pc < code.End }
	if now := r.Now(); now.Running() && isInside(r.PC) {
		count--
	}
	for _, call := range r.Calls {
		if isInside(call.Back - 1) {
			count--
		}
	}
	return value.Int(max(count, 0)), nil
}

// randomStep draws a number in whole steps from its first argument, or from 1 if there is only one, up to its last.
func (r *Runner) randomStep(args []value.Value) (value.Value, error) {
	bounds, err := builtin.Numbers(args)
	low, high := bounds[0], bounds[1]
	if len(args) == 1 {
		low, high = 1, max(math.RoundToEven(bounds[0]), 1)
	}
	steps := math.Trunc(high) - math.Trunc(low)
	if err == nil && (steps < 0 || steps > math.MaxInt64) {
		err = fmt.Errorf("cannot draw from %v to %v; put the smaller first", low, high)
	}
	if err != nil {
		return value.Value{}, err
	}
	return value.Number(low + float64(r.Draw(uint64(steps), nil))), nil
}

func (r *Runner) randomFraction([]value.Value) (value.Value, error) {
	const outcomes = 1 << 24 // as fine as a 32-bit float
	return value.Float(float64(r.Draw(outcomes-1, nil)) / outcomes), nil
}

func (r *Runner) randomInt(args []value.Value) (value.Value, error) {
	low, lowErr := builtin.Int(args[0])
	high, highErr := builtin.Int(args[1])
	if err := cmp.Or(lowErr, highErr); err != nil {
		return value.Value{}, err
	}
	if low > high {
		return value.Value{}, fmt.Errorf("%d is above %d; put the smaller first", low, high)
	}
	return value.Int(low + int64(r.Draw(uint64(high-low), nil))), nil
}

// Words returns the language of the text that is being evaluated. What a
// translation reads in turn, such as a computed variable, is in that of the scripts.
func (r *Runner) Words() builtin.Words {
	p := r.Story.Program
	if r.Language == "" || r.nested > 1 {
		return builtin.Words{Language: lang.Of(p.Language)}
	}
	return builtin.Words{Language: lang.Of(r.Language), Terms: p.Translation.Terms}
}
