package runner

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/save"
)

// keepInserts pairs the values of the speech at pc with their expressions.
func keepInserts(p *program.Program, pc int32, values []value.Value) (kept []save.Insert) {
	for i, code := range p.Inserts(new(p.TemplateAt(pc)))[:len(values)] {
		kept = append(kept, save.Insert{Expression: p.ExpressionOf(code), Value: save.Value{Value: values[i]}})
	}
	return kept
}

// fillInserts returns the values of the speech at pc. An expression takes its
// kept value, in order if it stands several times. Only a new one is evaluated.
func (r *Runner) fillInserts(pc int32, kept []save.Insert) (values []value.Value, err error) {
	p, unused := r.story.program, slices.Clone(kept)
	for _, code := range p.Inserts(new(p.TemplateAt(pc))) {
		isSame := func(insert save.Insert) bool { return insert.Expression == p.ExpressionOf(code) }
		var v value.Value
		if i := slices.IndexFunc(unused, isSame); i >= 0 {
			v = unused[i].Value.Value
			unused = slices.Delete(unused, i, i+1)
		} else if i := slices.IndexFunc(kept, isSame); i >= 0 {
			v = kept[i].Value.Value
		} else {
			random := r.random
			r.pc = pc
			v, err = r.evaluate(code)
			if r.random = random; err != nil {
				return nil, err
			}
		}
		values = append(values, v)
	}
	return values, nil
}
