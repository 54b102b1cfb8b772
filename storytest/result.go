package storytest

import (
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/tools/explore"
)

// Result is what a search found. Each list is sorted by place.
type Result struct {
	Progress
	Faults []Fault
	// Unreached holds the lines and choices that no path shows. After a search
	// with gaps it holds only those that no jump, branch or choice leads to.
	Unreached []Place
	Gaps      []Gap
	// StillChanging says that more talks than [Options.Talks] might show more.
	StillChanging bool
}

// Complete reports whether every path was tried.
func (r *Result) Complete() bool { return len(r.Gaps) == 0 }

// Progress says how far a search got.
type Progress struct {
	States int
	// Shown counts the lines and choices seen, out of Lines.
	Shown, Lines int
}

func (p Progress) String() string { return explore.Progress(p).String() }

// Place is a line of a script.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return explore.Place(p).String() }

// Fault is a run-time error, or a loop with no way out, and how to get there.
type Fault struct {
	Place
	Code    dialogue.Code
	Message string
	// Choose holds the fewest answers found to lead there, each counted from 1.
	Choose []int
	// Outcomes holds the way taken at each draw and invented answer, counted
	// from 1. Assumptions says the same in words.
	Outcomes    []int
	Assumptions []string
	// Talks says in which talk it is met: 2 if the dialogue must first be played to its end once.
	Talks int
}

// String returns the fault on one line, and what it assumes on more.
func (f Fault) String() string {
	return explore.Fault{Place: explore.Place(f.Place), Code: f.Code, Message: f.Message, Assumptions: f.Assumptions, Talks: f.Talks}.String()
}

// Gap is a reason why a search is not complete. One about the whole search has no place.
type Gap struct {
	Place
	Reason string
}

func (g Gap) String() string {
	return explore.Gap{Place: explore.Place(g.Place), Reason: g.Reason}.String()
}

func resultOf(found *explore.Result) *Result {
	result := &Result{Progress: Progress(found.Progress), StillChanging: found.StillChanging}
	for _, f := range found.Faults {
		result.Faults = append(result.Faults, Fault{Place(f.Place), f.Code, f.Message, f.Choose, f.Outcomes, f.Assumptions, f.Talks})
	}
	for _, place := range found.Unreached {
		result.Unreached = append(result.Unreached, Place(place))
	}
	for _, gap := range found.Gaps {
		result.Gaps = append(result.Gaps, Gap{Place(gap.Place), gap.Reason})
	}
	return result
}
