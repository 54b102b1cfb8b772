package scene

import (
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/staging"
)

// trail is the way that play has come since the last load. When a writer changes a
// command above the line on screen, the stage is built again along it.
type trail struct {
	// base is the state after the steps that are no longer kept, and dropped counts those.
	base    State
	dropped int
	steps   []step
	// project holds the scripts that the steps were last traced through.
	project dialogue.Project
}

type step struct {
	origin dialogue.Origin
	cue    staging.Cue
}

// mostSteps is several chapters' worth.
const mostSteps = 8192

// record applies a cue to the state, and adds it to the trail.
func (s *Stage) record(origin dialogue.Origin, cue staging.Cue) {
	s.followEdits()
	t := s.currentTrail()
	if len(t.steps) >= mostSteps {
		for _, old := range t.steps[:mostSteps/2] {
			t.base.apply(old.cue)
		}
		t.steps = slices.Delete(t.steps, 0, mostSteps/2)
		t.dropped += mostSteps / 2
	}
	t.steps = append(t.steps, step{origin, cue})
	s.story.apply(cue)
	s.story.Steps++
	s.at = origin
}

// currentTrail cuts off what a rewind has taken back. After a load it starts afresh.
func (s *Stage) currentTrail() *trail {
	t := &s.trail
	kept := int(s.story.Steps) - t.dropped
	if kept <= 0 || kept > len(t.steps) {
		t.base, t.dropped, kept = s.story.clone(), int(s.story.Steps), 0
	}
	t.steps = t.steps[:kept]
	return t
}

// followEdits makes the stage what the trail gives in today's scripts, if they have changed.
func (s *Stage) followEdits() {
	project := s.talk.Project()
	if project == nil || *project == s.trail.project {
		return
	}
	t := s.currentTrail()
	t.project = *project
	played := make([]dialogue.Origin, len(t.steps))
	for i := range t.steps {
		played[i] = t.steps[i].origin
	}
	var steps []step
	state := t.base.clone()
	for _, now := range s.talk.Retrace(played) {
		cue := s.cueOf(now.Statement)
		var then staging.Cue
		if now.From >= 0 {
			then = t.steps[now.From].cue
		}
		// What the script computes is known only from play.
		switch {
		case now.Lost, cue.Partial, now.From >= 0 && then.Verb == "" && now.Command == "":
			cue = then
		case cue.Verb == speak && cue.Name == "" && !now.Edited:
			cue = s.cueOfLine(then.Name, now.Tags)
		}
		state.apply(cue)
		steps = append(steps, step{now.Origin, cue})
		s.at = now.Origin
	}
	t.steps = steps
	s.story = story{state, position(t.dropped + len(steps))}
	if !s.shown.equal(&state) {
		s.jump()
	}
}
