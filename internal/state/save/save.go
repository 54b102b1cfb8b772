// Package save is the format of saves: a story and its runners as plain data.
//
// A save must outlive patches, so it names variables and nodes, and counts
// statements, but holds no instruction offset and no slot. A runner at the second
// statement of `shop` is {"outline": 0, "statement": 2}, where outline 0 holds hashes
// of that node's statements, by which package align finds the place again.
//
// docs/save-format.md describes it. Every later release must open each earlier version whole.
package save

import (
	"slices"

	"github.com/ebreplique/replique/internal/state/align"
)

// Story is all that a save holds.
type Story struct {
	// Variables holds the shared variables.
	Variables Variables `json:"variables,omitempty"`
	// RunnerDefaults holds the declared variables that a runner has unless it lists another value.
	RunnerDefaults Variables `json:"runner_defaults,omitempty"`
	// DictDefaults holds the shared dicts as they were declared. If a saved dict lacks a key that is
	// declared now, this tells whether a patch has added the key or a script has removed it.
	DictDefaults Variables `json:"dict_defaults,omitempty"`
	// Types gives that of each variable that the scripts have, and FormerTypes that of each saved one that they no longer have.
	Types       map[Text]Type `json:"types,omitempty"`
	FormerTypes map[Text]Type `json:"former_types,omitempty"`
	Nodes       []Node        `json:"nodes,omitempty"`
	// Census is an [align.Census] of the visited nodes.
	Census Marks `json:"census,omitempty"`
	// Unplaced holds the onces and picks that have played, and that the scripts no longer have. A later patch may bring them back.
	Unplaced []Block   `json:"unplaced,omitempty"`
	Runners  []*Runner `json:"runners,omitempty"`
	// State holds the JSON of each piece that the game has registered. As a string, it stays as
	// the game wrote it, even if the save is indented or its keys are sorted.
	State map[Text]Text `json:"state,omitempty"`
	// Repeatable holds the latest call of each repeatable command, for a rewind to issue again.
	Repeatable []Command `json:"repeatable,omitempty"`
}

// Node is what the story remembers of a node.
type Node struct {
	File   Text   `json:"file"`
	Name   Text   `json:"name"`
	Sketch Sketch `json:"sketch"`
	Visits int64  `json:"visits,omitempty"`
	// Marks is what [align.Index.Marks] gave.
	Marks Marks `json:"marks,omitempty"`
	// Recency and Plays are what a storylet's pool remembers of it: when it last played, and how often.
	Recency Cell `json:"recency,omitzero"`
	Plays   Cell `json:"plays,omitzero"`
	// Blocks lists every once and every pick of the node in written order, unless none has played.
	Blocks []Block `json:"blocks,omitempty"`
}

// Block is a once, a pick, or an option of a pick.
type Block struct {
	Sketch Sketch `json:"sketch"`
	Cell
	// Deeds is set for a once that has played.
	Deeds Deeds `json:"deeds,omitempty"`
	// Options lists all those of a pick, unless none has played.
	Options []Block `json:"options,omitempty"`
}

// Cell is what the story remembers of a once, an option or a storylet.
type Cell struct {
	// Played is 0 until it plays. Among a pick's options, the one that played last has the highest or, under fresh, most often.
	Played int64 `json:"played,omitempty"`
	// HadTurn says that an option has played in this round of a shuffle.
	HadTurn bool `json:"had_turn,omitempty"`
	// Ticket, unless it is 0, is the cell's key in [Runner.Memory].
	Ticket int32 `json:"ticket,omitempty"`
}

// IsBlank reports whether neither the story nor a runner remembers anything in the cell.
func (c Cell) IsBlank() bool { return c.Played == 0 && c.Ticket == 0 }

// State says where a saved runner stands.
type State string

// The states.
const (
	Idle     State = "idle"
	Finished State = "finished"
	// Ready is between two statements.
	Ready     State = "ready"
	AtLine    State = "line"
	AtChoices State = "choices"
	AtCommand State = "command"
	AtPause   State = "pause"
	AtClear   State = "clear"
)

// Runner is one runner.
type Runner struct {
	Key       Text      `json:"key"`
	Random    []byte    `json:"random"`
	Variables Variables `json:"variables,omitempty"`
	State     State     `json:"state"`
	// Memory holds what the runner remembers apart, by [Cell.Ticket]: twice its Played, and 1 more for HadTurn.
	Memory map[int32]int64 `json:"memory,omitempty"`
	// At is set unless the runner is idle or finished.
	At *Place `json:"at,omitempty"`
	// Inserts belongs to a line or a translated group, Menu to choices, Command to a command and Seconds to a pause.
	Inserts []Insert `json:"inserts,omitempty"`
	Menu    *Menu    `json:"menu,omitempty"`
	Command *Command `json:"command,omitempty"`
	Seconds Value    `json:"seconds,omitzero"`
	// Pile holds the pending choices: those that a Rumor script has offered, and its next menu will show.
	Pile []Choice `json:"pile,omitempty"`
	// Stage holds the lines from before the stop that are still on screen, the oldest first.
	Stage []Line `json:"stage,omitempty"`
	// Ran lists the commands and assignments that have run, and that an edit has moved to a node ahead. Each is passed once.
	Ran []Ref `json:"ran,omitempty"`
	// Aside lists those that may have run, and that an edit has moved out of play's way. A later one may bring them back.
	Aside []Ref `json:"aside,omitempty"`
	// Rewards holds the [align.Past.Rewards] of the patches that the runner has been absent for.
	Rewards Marks `json:"rewards,omitempty"`
	// Departures holds what has left visited nodes in the patches that the runner has been absent for.
	Departures align.Departures `json:"departures,omitempty"`
	// Calls holds the places that play will come back to, the oldest first.
	Calls []Call `json:"calls,omitempty"`
	// Start is one that the game has asked for, and no update has served.
	Start *Start `json:"start,omitempty"`
	// FormerKey is set on a runner that no game has taken since its key followed a script to a new path.
	FormerKey Text `json:"former_key,omitempty"`
}

// Start names a node of a runner's script, or with "" its usual entry.
type Start struct {
	Node Text    `json:"node"`
	Args []Value `json:"args,omitempty"`
	// File and Sketch find the node again. They are not set if the project had yet to load.
	File   Text   `json:"file,omitempty"`
	Sketch Sketch `json:"sketch,omitzero"`
}

// Line is a line as it was evaluated.
type Line struct {
	Ref
	Inserts []Insert `json:"inserts,omitempty"`
}

// Outline is a node that a runner refers to.
type Outline struct {
	File       Text       `json:"file"`
	Name       Text       `json:"name"`
	Statements Statements `json:"statements"`
	// Common lists, ascending, the commands and assignments that another node has too.
	Common []int32 `json:"common,omitempty"`
}

// Ref names a statement by its index in an outline.
type Ref struct {
	Outline *Outline `json:"-"`
	// Index stands for Outline in the encoded form.
	Index     int   `json:"outline"`
	Statement int32 `json:"statement"`
}

// Place is where a runner, or one of its calls, stands. See [align.Place].
type Place struct {
	Ref
	Over   bool    `json:"over,omitempty"`
	Within int32   `json:"within,omitempty"`
	Passed []int32 `json:"passed,omitempty"`
	// Locals holds the parameters and locals that play can still read from here, in written order.
	Locals []Local `json:"locals,omitempty"`
}

// Local is a parameter or a local. Source is the hash of what gave it its first value.
type Local struct {
	Name   Text   `json:"name"`
	Source uint32 `json:"source"`
	Value  Value  `json:"value"`
}

// Aligned returns the place as the alignment takes it.
func (p *Place) Aligned() align.Place {
	return align.Place{Stmt: p.Statement, Over: p.Over, Within: p.Within, Passed: p.Passed}
}

// Call is a detour, a call of a label, or a pick from a menu.
type Call struct {
	Place
	// Rest holds, after a pick from a menu, the choices and picks that remain.
	Rest *Menu `json:"rest,omitempty"`
}

// Menu is the choices on offer. Those of a group have no Picks.
type Menu struct {
	Choices []Choice `json:"choices,omitempty"`
	Picks   int      `json:"picks,omitempty"`
	Seconds float64  `json:"seconds,omitempty"`
	Default int      `json:"default,omitempty"`
	// DrawsUnknown says that the group comes from version 1, which kept no [Draw].
	DrawsUnknown bool `json:"draws_unknown,omitempty"`
}

// Choice is a choice as it was evaluated.
type Choice struct {
	Ref
	// Condition is the hash of what decided whether it is available.
	Condition   uint32 `json:"condition,omitempty"`
	Unavailable bool   `json:"unavailable,omitempty"`
	// Blank says that its text could not be evaluated.
	Blank   bool     `json:"blank,omitempty"`
	Inserts []Insert `json:"inserts,omitempty"`
	// With is the item that it stands for, or the time limit that it is the default of.
	With Value `json:"with,omitzero"`
	// Draws is set on the first of a statement's choices, if evaluating that statement drew.
	Draws []Draw `json:"draws,omitempty"`
}

// Draw is the generator as it was before a choice drew, for one item if it stands for each of a list.
type Draw struct {
	Item   Value  `json:"item,omitzero"`
	Random []byte `json:"random"`
}

// Insert is a value in a text, with the hash of its expression.
type Insert struct {
	Expression uint32 `json:"expression"`
	Value      Value  `json:"value"`
}

// Command is a command that has not ended. Its place is over once the game has been given it.
type Command struct {
	Name Text    `json:"name"`
	Args []Value `json:"args,omitempty"`
}

// Refs returns every statement that the runner names.
func (r *Runner) Refs() []*Ref {
	refs := r.Needs()
	for i := range r.Stage {
		refs = append(refs, &r.Stage[i].Ref)
	}
	for i := range r.Ran {
		refs = append(refs, &r.Ran[i])
	}
	for i := range r.Aside {
		refs = append(refs, &r.Aside[i])
	}
	return refs
}

// Needs returns the runner's places and choices: the statements that it cannot go on without.
func (r *Runner) Needs() (refs []*Ref) {
	for _, place := range r.places() {
		refs = append(refs, &place.Ref)
	}
	return append(refs, r.choices()...)
}

// IsInside reports whether the runner, or a call of it, stands in the once that a sketch was made of.
func (r *Runner) IsInside(once *align.Sketch) bool {
	return slices.ContainsFunc(r.places(), func(p *Place) bool { return align.Outline(p.Outline.Statements).IsInside(p.Statement, once) })
}

func (r *Runner) places() (places []*Place) {
	for i := range r.Calls {
		places = append(places, &r.Calls[i].Place)
	}
	if r.At != nil {
		places = append(places, r.At)
	}
	return places
}

func (r *Runner) menus() (menus []*Menu) {
	if r.Menu != nil {
		menus = append(menus, r.Menu)
	}
	for _, call := range r.Calls {
		if call.Rest != nil {
			menus = append(menus, call.Rest)
		}
	}
	return menus
}

func (r *Runner) choices() (refs []*Ref) {
	for _, menu := range append(r.menus(), &Menu{Choices: r.Pile}) {
		for i := range menu.Choices {
			refs = append(refs, &menu.Choices[i].Ref)
		}
	}
	return refs
}
