package resume

import "github.com/ebreplique/replique/internal/state/save"

// Game is the state that the plugin keeps beside a story, and that is saved, loaded and rewound with it.
type Game interface {
	// Record adds the game's part to a save.
	Record(saved *save.Story) error
	// Open reads that part, and changes nothing until apply is called.
	Open(saved *save.Story) (apply func(), err error)
	// Mark returns the game's state, as a list that never changes.
	Mark() []any
	// Rewind puts back the state of a mark, for the runner that is being rewound.
	Rewind(r *Runner, mark []any)
}

// StoryOf and RunnerOf return what is behind a *runner.Story and a
// *runner.Runner. That package sets them, so that the plugin can reach what games cannot.
var (
	StoryOf  func(public any) *Story
	RunnerOf func(public any) *Runner
)

// openGame takes in the game's part of a save, unless the game refuses it.
func (s *Story) openGame(saved *save.Story) error {
	if s.Game != nil {
		apply, err := s.Game.Open(saved)
		if err != nil {
			return save.Refuse(err)
		}
		apply()
	}
	s.kept.state = saved.State
	return nil
}
