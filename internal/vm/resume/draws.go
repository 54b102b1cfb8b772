package resume

import (
	"github.com/ebreplique/replique/internal/state/save"
	"github.com/ebreplique/replique/internal/vm/machine"
)

// addDraws gives the first saved offer of each choice what that choice has drawn.
func (w *recorder) addDraws(choices []save.Choice, draws []machine.Drawn) {
	first := map[save.Ref]*save.Choice{}
	for i := len(choices) - 1; i >= 0 && len(draws) > 0; i-- {
		first[choices[i].Ref] = &choices[i]
	}
	for _, drawn := range draws {
		if choice := first[w.ref(drawn.Choice)]; choice != nil {
			choice.Draws = append(choice.Draws, save.Draw{Item: save.Value{Value: drawn.Item}, Random: save.RandomState(&drawn.Random)})
		}
	}
}

// restoreDraws keeps what a saved choice drew for the statement that it has become, unless its condition has changed.
func (r *Runner) restoreDraws(stmt int32, kept []*save.Choice) {
	if len(kept) == 0 || kept[0].Condition != r.Story.Program.Stmts[stmt].Hash {
		return
	}
	for _, draw := range kept[0].Draws {
		r.Draws = append(r.Draws, machine.Drawn{Choice: stmt, Item: draw.Item.Value, Random: save.RandomOf(draw.Random)})
	}
}
