package explore

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
)

// Result is what a search found. Each list is sorted by place.
type Result struct {
	Progress
	Faults []Fault
	// Unreached holds the lines and choices that no path shows. After a search
	// with gaps it holds only those that no jump, branch or choice leads to.
	Unreached []Place
	Gaps      []Gap
	// StillChanging says that the last talk left the story as no talk had found it, so more might show more.
	StillChanging bool
}

// Complete reports whether every path was tried.
func (r *Result) Complete() bool { return len(r.Gaps) == 0 }

// WhyUnreached says what is known of each place in Unreached.
func (r *Result) WhyUnreached() string {
	if r.StillChanging && r.Complete() {
		return "not shown yet; a later talk may show this"
	}
	return "no path shows this"
}

// Rename changes the file of every place.
func (r *Result) Rename(to func(file string) string) {
	for i := range r.Faults {
		r.Faults[i].File = to(r.Faults[i].File)
	}
	for i := range r.Unreached {
		r.Unreached[i].File = to(r.Unreached[i].File)
	}
	for i, gap := range r.Gaps {
		if gap.File != "" {
			r.Gaps[i].File = to(gap.File)
		}
	}
}

// Progress says how far a search has got.
type Progress struct {
	States int
	// Shown counts the lines and choices seen, out of Lines.
	Shown, Lines int
}

func (p Progress) String() string {
	return fmt.Sprintf("%d states, %d of %d lines and choices seen", p.States, p.Shown, p.Lines)
}

// Place is a line of a script.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", diag.Printable(p.File), p.Line) }

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line))
}

// Fault is a run-time error, or a loop with no way out, and how to get there.
type Fault struct {
	Place
	Code    dialogue.Code
	Message string
	// Talks says in which talk it is met: 2 if the dialogue must first be played to its end once.
	Talks int
	// Choose holds the fewest answers found to lead there, each counted from 1.
	Choose []int
	// Outcomes holds the way taken at each draw and invented answer, counted
	// from 1. Assumptions says the same in words.
	Outcomes    []int
	Assumptions []string
}

// shownAssumptions is how many a fault prints: the last, which are the likeliest to matter.
const shownAssumptions = 8

// String returns the fault on one line, and what it assumes on more.
func (f Fault) String() string {
	text := fmt.Sprintf("%s: %s: %s", f.Place, f.Code, diag.Printable(f.Message))
	if f.Talks > 1 {
		text += fmt.Sprintf("\n    in talk %d, after the dialogue has ended and been started again", f.Talks)
	}
	earlier := max(len(f.Assumptions)-shownAssumptions, 0)
	if earlier > 0 {
		text += fmt.Sprintf("\n    after %d earlier draws and answers", earlier)
	}
	for _, assumption := range f.Assumptions[earlier:] {
		text += "\n    if " + diag.Printable(assumption)
	}
	return text
}

// Numbers returns a list as a command line takes it: 1,2.
func Numbers(list []int) string {
	spelled := make([]string, len(list))
	for i, n := range list {
		spelled[i] = strconv.Itoa(n)
	}
	return strings.Join(spelled, ",")
}

// Gap is a reason why a search is not complete. One about the whole search has no place.
type Gap struct {
	Place
	Reason string
}

func (g Gap) String() string {
	if g.File == "" {
		return g.Reason
	}
	return g.Place.String() + ": " + diag.Printable(g.Reason)
}
