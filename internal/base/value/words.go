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
)

func (m PickMode) String() string {
	return [...]string{"random", "shuffle", "cycle", "sequence", "best", "fresh", "percent"}[m]
}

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
