package scene

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/base/staging"
)

const (
	// reducedSeconds is the longest that a transition takes with reduced motion.
	reducedSeconds = 0.15
	// lineSeconds is how long a new speaker or mood takes to show.
	lineSeconds = reducedSeconds
)

// serve is the handler of every command.
func (s *Stage) serve(call ebreplique.Call, verb staging.Verb, args []ebreplique.Value) (ebreplique.Flow, error) {
	cue, err := staging.Parse(s.config, verb, args)
	if err != nil || call.Resumed { // the save that resumes it has its result
		return ebreplique.Done, err
	}
	command, _ := call.Runner.Current()
	s.followPress()
	s.record(command.Command.Origin, cue)

	musicSeconds := cue.Seconds
	switch {
	case call.Skipping:
		cue.Seconds = 0
	case verb == staging.Sound:
		s.audio.PlayEffect(s.clip(staging.Effects, cue.Name))
	case s.options.Settings.ReducedMotion && verb == staging.Shake:
		cue.Seconds = 0
	case s.options.Settings.ReducedMotion && verb != staging.Music:
		cue.Transition = staging.Dissolve
		cue.Seconds = min(cue.Seconds, reducedSeconds)
	}
	s.show(cue, musicSeconds)
	if call.Skipping {
		s.view.advance(forever)
	}
	if !call.Await || cue.NoWait || call.Skipping {
		return ebreplique.Done, nil
	}
	s.waits = append(s.waits, wait{call.Token, cue.Seconds, verb == staging.Sound})
	call.OnSkip(s.Finish)
	return ebreplique.Blocking, nil
}

// observe follows the speaker and the mood of each line.
func (s *Stage) observe(m ebreplique.Message) {
	origin, cue := m.Line.Origin, staging.Cue{}
	if m.Kind == ebreplique.ChoicesMessage {
		origin = m.Group.Choices[0].Origin
	} else {
		cue = s.cueOfLine(m.Line.Speaker, m.Line.Tags)
	}
	switch {
	case s.options.Filter != nil && !s.options.Filter(m.Runner):
	case m.Cause == ebreplique.Rewound || m.Cause == ebreplique.Refreshed:
		s.at = origin
	case m.Cause == ebreplique.Loaded: // a command after the line, from another runner, may have changed the mood
		s.record(origin, staging.Cue{})
	default:
		s.followPress()
		s.record(origin, cue)
		s.show(cue, 0)
	}
}

func (s *Stage) cueOfLine(speaker string, tags dialogue.Tags) staging.Cue {
	cue := staging.Cue{Verb: speak, Name: staging.Key(speaker), Seconds: lineSeconds}
	for tag, value := range tags.All() {
		if mood := s.catalog.MoodOf(cue.Name, tag, value); mood != "" {
			cue.Mood = mood
		}
	}
	return cue
}

// cueOf returns the cue of a statement, which has no verb if the stage has no use for it.
func (s *Stage) cueOf(written ebreplique.Statement) staging.Cue {
	if written.Command == "" {
		return s.cueOfLine(written.Speaker, written.Tags)
	}
	if verb, ours := s.config.Verbs[written.Command]; ours {
		if cue, err := staging.Parse(s.config, verb, written.Args); err == nil {
			return cue
		}
	}
	return staging.Cue{}
}
