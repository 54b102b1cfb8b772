package ebreplique

import (
	"reflect"
	"slices"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

// putOff is an edit that would end dialogues. A script that is half written
// may be valid all the same, so the old scripts play on until it would end none.
type putOff struct {
	project *dialogue.Project
	// stops holds the serial of the stop of each runner that it would end.
	stops map[*Runner]uint64
}

func (p *Plugin) takeEdit(project *dialogue.Project) {
	ended := p.reloadUnlessItEnds(project)
	if len(ended) == 0 {
		return
	}
	p.reportLater(ownerOf(ended[0]), &Error{
		Code: "edit-ends-dialogue", File: ended[0].File(),
		Message: "the edit leaves this dialogue nowhere to go on, so the old scripts play until it is over; finish the edit, or stop the dialogue",
	})
}

func (p *Plugin) reloadUnlessItEnds(project *dialogue.Project) (ended []*runner.Runner) {
	p.putOff = putOff{}
	ended = p.story.WouldEnd(project)
	if len(ended) == 0 {
		p.reload(project)
		return nil
	}
	p.putOff = putOff{project, map[*Runner]uint64{}}
	for _, core := range ended {
		r := ownerOf(core)
		p.putOff.stops[r] = r.serial
	}
	return ended
}

// retryReload tries an edit that was put off again, once all the runners that it would have ended have left their stops.
func (p *Plugin) retryReload() {
	for r, serial := range p.putOff.stops {
		if r.serial == serial {
			return
		}
	}
	p.reloadUnlessItEnds(p.putOff.project)
}

// reload plays on in another version of the project, and shows again each stop that reads differently.
func (p *Plugin) reload(project *dialogue.Project) {
	runners := slices.Clone(p.runners)
	shown, staged := make(map[*Runner]Message), make(map[*Runner][]dialogue.Line)
	for _, r := range runners {
		if stop, waits := r.Current(); waits {
			shown[r] = stop
		}
		if lines := r.Staged(); lines != nil {
			staged[r] = lines
		}
	}
	if _, err := p.story.Reload(project); err != nil {
		p.reportLater(nil, err)
		return
	}
	p.checked = false
	p.logAdjustments()
	for _, r := range runners {
		keepToken, changed := r.compare(shown[r])
		if _, eventful := r.core.Resumption(); changed || eventful {
			r.resume(Reloaded, keepToken)
		} else if !slices.EqualFunc(staged[r], r.Staged(), sameLine) {
			p.announce(func() { r.restage(Reloaded) })
		}
	}
}

// compare compares the stop before a reload with the one after it. A reworded line
// has changed but keeps its token; choices that differ in any way need a new one.
func (r *Runner) compare(before Message) (keepToken, changed bool) {
	state := r.core.State()
	switch before.Kind {
	case LineMessage:
		return state == runner.AtLine, state != runner.AtLine || !sameSpeech(before.Line.Speech, r.core.Line().Speech)
	case ChoicesMessage:
		keepToken = sameGroup(before.Group, r.core.Choices())
	case PauseMessage:
		keepToken = state == runner.AtPause && before.Pause == r.core.Pause()
	default:
		keepToken = r.phase != atHandler || state == runner.AtCommand
	}
	return keepToken, !keepToken
}

func sameLine(a, b dialogue.Line) bool {
	return a.Append == b.Append && a.Spaced == b.Spaced && sameSpeech(a.Speech, b.Speech)
}

func sameChoice(a, b Choice) bool {
	return a.Available == b.Available && a.Hidden == b.Hidden && sameSpeech(a.Speech, b.Speech)
}

func sameSpeech(a, b dialogue.Speech) bool {
	a.Origin = b.Origin
	return reflect.DeepEqual(a, b)
}
