package scene

import (
	"cmp"
	"slices"

	"github.com/ebreplique/replique/internal/base/staging"
)

// State is what is on the stage once all has stopped moving. Its names are in lower case,
// with _ for a space or a hyphen. An empty one stands for none.
type State struct {
	Background string `json:"background,omitempty"`
	// Characters is in the order that they entered.
	Characters []Character `json:"characters,omitempty"`
	// Speaker is whoever spoke the latest line, on the stage or not.
	Speaker string `json:"speaker,omitempty"`
	Tint    string `json:"tint,omitempty"`
	Music   string `json:"music,omitempty"`
}

// Character is someone on the stage.
type Character struct {
	Name  string `json:"name"`
	Mood  string `json:"mood,omitempty"`
	Place string `json:"place"`
	// Mirrored says that they have turned to the left. Pictures face right.
	Mirrored bool `json:"mirrored,omitempty"`
}

func (s *State) clone() State {
	clone := *s
	clone.Characters = slices.Clone(s.Characters)
	return clone
}

func (s *State) equal(other *State) bool {
	return s.Background == other.Background && s.Speaker == other.Speaker && s.Tint == other.Tint && s.Music == other.Music &&
		slices.Equal(s.Characters, other.Characters)
}

// find returns nil for someone who is not on the stage.
func (s *State) find(name string) *Character {
	for i := range s.Characters {
		if s.Characters[i].Name == name {
			return &s.Characters[i]
		}
	}
	return nil
}

// speak is the verb of a line. Its cue names the speaker, and any mood.
const speak staging.Verb = "speak"

// apply is the one place where the state changes. A cue does the same if it comes twice.
func (s *State) apply(cue staging.Cue) {
	who := s.find(cue.Name)
	switch cue.Verb {
	case staging.Background:
		s.Background = cue.Name
	case staging.Tint:
		s.Tint = cue.Name
	case staging.Music:
		s.Music = cue.Name
	case speak:
		s.Speaker = cue.Name
	case staging.Show:
		if who == nil {
			s.Characters = append(s.Characters, Character{Name: cue.Name, Place: s.freePlace()})
			s.limit()
			who = s.find(cue.Name)
		}
	case staging.Hide:
		s.Characters = slices.DeleteFunc(s.Characters, func(c Character) bool { return cue.Name == "" || c.Name == cue.Name })
	}
	if who == nil {
		return
	}
	switch cue.Verb {
	case staging.Turn:
		who.Mirrored = cue.Place == "left"
	case speak, staging.Show, staging.Move:
		who.Mood = cmp.Or(cue.Mood, who.Mood)
		who.Place = cmp.Or(cue.Place, who.Place)
	}
}

// mostCharacters keeps a script's loop, or a damaged save, from slowing every frame.
const mostCharacters = 64

// limit takes off those who entered first, if there are too many.
func (s *State) limit() { s.Characters = s.Characters[max(len(s.Characters)-mostCharacters, 0):] }

func (s *State) freePlace() string {
	for _, place := range []string{"center", "left", "right", "far_left", "far_right"} {
		if !slices.ContainsFunc(s.Characters, func(c Character) bool { return c.Place == place }) {
			return place
		}
	}
	return "center"
}
