package resume

import (
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/state/align"
	"github.com/ebreplique/replique/internal/state/save"
)

// sketchStarts gives each start in a save what finds its node again if a patch renames that.
func (s *Story) sketchStarts(saved *save.Story) {
	starts := map[string]*save.Start{}
	for _, runner := range saved.Runners {
		if runner.Start != nil && runner.Start.Node != "" {
			starts[runner.Key.String()] = runner.Start
		}
	}
	for _, r := range s.runners {
		if start := starts[r.Key]; start != nil && !r.Transient {
			if node, _ := s.fingerprints().Named(r.File, norm.NFC.String(start.Node.String())); node != nil {
				start.File, start.Sketch.Sketch = save.TextOf(r.File), s.fingerprints().Sketch(node.Stmt)
			}
		}
	}
}

// followStarts gives each start in a save the name that its node has today.
func (s *Story) followStarts(saved *save.Story) {
	for _, runner := range saved.Runners {
		start := runner.Start
		if start == nil || start.Sketch.Sketch == nil {
			continue
		}
		old := align.OldNode{File: start.File.String(), Name: start.Node.String(), Sketch: start.Sketch.Sketch}
		if node := s.fingerprints().MatchNodes([]align.OldNode{old})[0]; node != nil {
			start.File, start.Node = save.TextOf(s.Program.Files[node.File].Path), save.TextOf(node.Name)
		}
	}
}
