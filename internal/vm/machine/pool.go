package machine

import (
	"errors"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
)

func (r *Runner) poolNamed(name value.Value) (*program.Pool, error) {
	pools := r.Story.Program.Pools
	if pool := pools[name.String()]; pool != nil {
		r.Spend(len(pool.Storylets) / entriesPerStep)
		return pool, nil
	}
	return nil, &diag.Failure{Code: "unknown-pool", Message: "no storylet that can play is in the pool `" + name.String() + "`" +
		diag.DidYouMean(name.String(), slices.Collect(maps.Keys(pools)))}
}

// pickFromPool detours to the storylet that a mode picks. If none takes part, it goes where the instruction says.
func (r *Runner) pickFromPool(in *program.Instr, next int32) (int32, error) {
	pool, err := r.poolNamed(r.peek(in.B))
	if err != nil {
		return next, err
	}
	mode, options := value.PickMode(in.A), r.options[:0]
	for i := range pool.Storylets {
		cell := pool.Cells.Start + int32(i)
		weight, err := r.weigh(&pool.Storylets[i], cell, mode)
		if err != nil {
			return next, err
		}
		if weight > 0 {
			options = append(options, option{cell: cell, weight: weight})
		}
	}
	r.options = options[:0]
	if len(options) == 0 {
		return in.C, nil
	}
	// Picks of any mode may follow, so a pool remembers all that any of them asks.
	record := record{r, pool.Cells, int32(pool.Cells.Len()), in.Own()}
	cell := record.choose(mode, options).cell
	record.markLatest(cell, mode)
	record.count(cell)
	chosen := &pool.Storylets[cell-pool.Cells.Start]
	if chosen.Once {
		r.spend(cell, chosen.PerRunner)
	}
	return r.enter(&r.Story.Program.Nodes[chosen.Node], next)
}

// weigh returns the weight of a storylet, which is 0 if it takes no part.
func (r *Runner) weigh(s *program.Storylet, cell int32, mode value.PickMode) (float64, error) {
	if s.Once && r.isSpent(cell, s.PerRunner) {
		return 0, nil
	}
	node := &r.Story.Program.Nodes[s.Node]
	if s.Cond.Len() > 0 {
		result, err := r.evaluateIn(home{node: node}, s.Cond)
		if holds, _ := result.AsBool(); !holds {
			return 0, r.atStorylet(s, err)
		}
	}
	switch {
	case s.Weight.Len() > 0:
		result, err := r.evaluateIn(home{node: node}, s.Weight)
		if err != nil {
			return 0, r.atStorylet(s, err)
		}
		weight, err := weightOf(result)
		return weight, r.atStorylet(s, err)
	case mode.TakesHeaviest():
		return float64(s.Specificity), nil
	}
	return 1, nil
}

// atStorylet places an error, if any, at the storylet's header and not at the pick.
func (r *Runner) atStorylet(s *program.Storylet, err error) error {
	if err == nil || errors.Is(err, ErrInterrupted) {
		return err
	}
	p, failure := r.Story.Program, Coded(err)
	if failure.File == "" {
		failure.File, failure.Line = p.Files[p.Nodes[s.Node].File].Path, int(s.Line)
	}
	return failure
}

// countStorylets is the builtin storylets. It leaves the generator as it was.
func (r *Runner) countStorylets(args []value.Value) (value.Value, error) {
	if args[0].Kind() != value.KindString {
		return value.Value{}, builtin.Expected("a pool's name", args[0])
	}
	pool, err := r.poolNamed(args[0])
	if err != nil {
		return value.Value{}, err
	}
	random := r.Random
	defer func() { r.Random = random }()
	var count int64
	for i := range pool.Storylets {
		weight, err := r.weigh(&pool.Storylets[i], pool.Cells.Start+int32(i), value.PickRandom)
		if err != nil {
			return value.Value{}, err
		}
		if weight > 0 {
			count++
		}
	}
	return value.Int(count), nil
}
