package scene

import (
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/staging"
)

// needs returns the id of the file that a cue shows or plays, or "".
func (s *Stage) needs(cue staging.Cue) string {
	if cue.Verb == speak && cue.Mood != "" && s.catalog.HasCharacter(cue.Name) {
		return s.catalog.Face(cue.Name, cue.Mood)
	}
	return s.catalog.Needs(cue)
}

// lookAhead asks for the pictures that the next lines and commands may need.
func (s *Stage) lookAhead() {
	const mostStatements, mostPictures = 100, 12
	s.lookedFrom = s.at
	s.store.ahead = s.store.ahead[:0]
	seen := 0
	for written := range ebreplique.Ahead(s.at) {
		if id := s.needs(s.cueOf(written)); staging.IsPicture(id) {
			s.store.expect(id)
		}
		seen++
		if seen == mostStatements || len(s.store.ahead) == mostPictures {
			return
		}
	}
}
