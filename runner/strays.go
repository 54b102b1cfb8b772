package runner

import (
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

func sketchesOf(nodes []save.Node) []*align.Sketch {
	sketches := make([]*align.Sketch, len(nodes))
	for i := range nodes {
		sketches[i] = nodes[i].Sketch.Sketch
	}
	return sketches
}

// followStrays sees to the commands and assignments that have crossed the runner's place on their way to another node.
func (r *Runner) followStrays(way *route, saved *save.Runner) {
	s := r.story
	strays := way.index.Strays(way.moves, s.kept.departures, func(node *program.Node) bool { return s.cells[node.Cell] > 0 })
	if len(strays.Passed)+len(strays.Skipped) > 0 {
		way.report.Resumed = Nearby
	}
	for _, stmt := range strays.Skipped {
		way.skip(stmt)
	}
	for _, ref := range saved.Ran {
		if stmt := way.find(ref); stmt != program.None {
			strays.Passed = append(strays.Passed, stmt)
		}
	}
	if len(strays.Passed) > 0 {
		slices.Sort(strays.Passed)
		r.record().strays = slices.Compact(strays.Passed)
	}
}
