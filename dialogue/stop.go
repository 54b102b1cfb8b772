package dialogue

import "github.com/ebreplique/replique/internal/base/value"

// Line is a spoken line.
type Line struct {
	Speech
	// Append adds the text to what the speaker has on the stage. Any other line replaces the stage.
	Append bool
	// Spaced puts a space before appended text, unless the speaker's text is
	// empty or ends in white space.
	Spaced bool
	// NoWait asks the game to go on without the player.
	NoWait bool
	// Variants helps to name the line's recording.
	Variants Variants
}

// Choice is one choice of a [Group].
type Choice struct {
	Speech
	// Index is what selects the choice.
	Index int
	// Available says that it can be picked, and Hidden that it should not be shown at all.
	Available, Hidden bool
}

// Group is a set of choices that waits for a pick.
type Group struct {
	// Choices is in written order, and lists unavailable ones too.
	Choices []Choice
	// Shuffle lets the game reorder what it shows.
	Shuffle bool
	// Seconds, if above 0, is a time limit, after which the game picks Default.
	Seconds float64
	Default int
}

// Command asks the game to do something.
type Command struct {
	Name string
	Args []Value
	// Words says that Args are strings which may stand for numbers and bools too, as Yarn's are.
	Words bool
	// Await says that the script is willing to wait for it.
	Await bool
	// WantsAnswer says that the script assigns its result, and cannot go on without one.
	WantsAnswer bool
	Origin
}

// Pause waits for Seconds or, if that is 0, for the player.
type Pause struct {
	Seconds float64
	// Unskippable keeps the player from cutting a timed pause short.
	Unskippable bool
}

// Stage names what a clear empties, as a set of bits.
type Stage uint8

// The parts of the stage.
const (
	StageDialog  = Stage(value.StageDialog)
	StageChoices = Stage(value.StageChoices)
	StageAll     = Stage(value.StageAll)
)

// String returns "dialog", "choices" or "all".
func (s Stage) String() string { return value.Stage(s).String() }

// Cause says why a stop is shown, so that a history or a voice does not repeat it.
type Cause uint8

// The causes. All but Played show a stop again.
const (
	Played Cause = iota
	Loaded
	Reloaded
	Translated
	Rewound
	// Refreshed is a group whose choices have changed while it waited.
	Refreshed
)

func (c Cause) String() string {
	return [...]string{"played", "loaded", "reloaded", "translated", "rewound", "refreshed"}[c]
}
