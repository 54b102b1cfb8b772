package value

// PickMode says how a pick chooses among the options that take part.
type PickMode uint8

// The modes.
const (
	PickRandom PickMode = iota
	PickShuffle
	PickCycle
	PickSequence
	PickBest
	// PickFresh takes the option that has played least often.
	PickFresh
	// PickPercent draws by weight, where weights are shares of 100 and may not all be 0.
	PickPercent
	// PickFirst takes the first in written order, and PickHeaviest the first of the heaviest.
	PickFirst
	PickHeaviest
	// PickFreshRandom is PickFresh, but draws among those that are equal to the end.
	PickFreshRandom
)

func (m PickMode) String() string {
	return [...]string{"random", "shuffle", "cycle", "sequence", "best", "fresh", "percent", "first", "heaviest", "fresh random"}[m]
}

// TakesHeaviest reports whether the mode compares weights, where the others draw by them.
func (m PickMode) TakesHeaviest() bool { return m == PickBest || m == PickHeaviest || m.Counts() }

// Counts reports whether the mode goes by how often each option has played.
func (m PickMode) Counts() bool { return m == PickFresh || m == PickFreshRandom }

// Stage names what a clear empties, as a set of bits.
type Stage uint8

// The parts of the stage.
const (
	StageDialog Stage = 1 << iota
	StageChoices
	StageAll = StageDialog | StageChoices
)

func (s Stage) String() string {
	return [...]string{"nothing", "dialog", "choices", "all"}[s&StageAll]
}

// Want says what kind of answer a query needs.
type Want uint8

// The needs.
const (
	// WantAny takes any answer, or none.
	WantAny Want = iota
	// WantBool takes a bool, and reads no answer as false.
	WantBool
	// WantWeight takes a number that is not negative.
	WantWeight
)
