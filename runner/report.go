package runner

import "github.com/ebreplique/replique/dialogue"

// Resumed says how well a runner's place was found in today's scripts.
type Resumed uint8

// The outcomes.
const (
	// Exact is at the same stop, even if that was reworded or moved.
	Exact Resumed = iota
	// Nearby is after the nearest earlier statement that is still there: the stop
	// or a waiting detour is gone, or a command or an assignment moved across it.
	Nearby
	// Lost is nowhere: the stop's node is gone, and the runner has finished.
	Lost
)

func (r Resumed) String() string { return [...]string{"exact", "nearby", "lost"}[r] }

// Resumption tells how a runner came through a load or a reload.
type Resumption struct {
	// Key is the runner's, and File and Node name the node of its stop.
	Key, File, Node string
	Resumed         Resumed
	// Interrupted is the command that was being waited for, and now counts as over.
	Interrupted *dialogue.Command
	// Skipped lists, without their arguments, the commands that an edit has moved out of
	// play's way before they ran, and those that a detour moved so could have led to.
	Skipped []dialogue.Command
	// Err is the error of an expression that is new to the stop. It has left the runner [Idle].
	Err error
}

// Resumption tells how the runner came through the last load or reload, and
// whether there is anything to tell: there is not if it simply resumed [Exact].
// For a runner that took over a saved one when it was made, it tells of that.
func (r *Runner) Resumption() (Resumption, bool) {
	if r.records == nil || r.records.resumption == nil {
		return Resumption{Key: r.key}, false
	}
	return *r.records.resumption, true
}

// setResumption returns the list, with the report if it has anything to tell.
func (r *Runner) setResumption(report Resumption, list []Resumption) []Resumption {
	if report.Resumed != Exact || report.Interrupted != nil || report.Err != nil {
		r.record().resumption = new(report)
		return append(list, report)
	}
	if r.records != nil {
		r.records.resumption = nil
	}
	return list
}

// Progress says how far the game has got with the command that a runner stands at.
type Progress uint8

// The stages of a command.
const (
	// Done is saved as the place after the command. It is also right from inside the command.
	Done Progress = iota
	// Waiting counts as over after a load, unless the command is repeatable.
	Waiting
	// Due is before the game has been given the command, which a load then issues.
	Due
)

func (r *Runner) progress() Progress {
	switch ask := r.story.options.Host.Progress; {
	case r.now().state != AtCommand:
		return Done
	case r.story.changes.mover == r:
		return Due
	case ask != nil:
		return ask(r)
	case r.story.program.Code[r.pc].Alt():
		return Waiting
	}
	return Done
}

func (s *Story) repeatable(command string) bool {
	return s.options.Host.Repeatable != nil && s.options.Host.Repeatable(command)
}

// announceMove tells observers what a move has changed. The game has not seen the runner's stop by then.
func (r *Runner) announceMove() {
	c := &r.story.changes
	defer func(outer *Runner) { c.mover = outer }(c.mover)
	c.mover = r
	r.story.announce()
}
