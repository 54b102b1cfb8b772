package program

// Phrase is a sentence template.
type Phrase struct {
	Key        string
	File, Line int32
	// Code is where the code of its file starts. Its tests count from there.
	Code int32
	Body []Fragment
}

// FragmentKind is the kind of a [Fragment].
type FragmentKind uint8

// The kinds.
const (
	// Words is a Text, its tags still in it.
	Words FragmentKind = iota
	// Link stands for the phrase whose key is Text.
	Link
	// AnyArm draws one of the Arms.
	AnyArm
	// FirstArm takes the first of the Arms that holds.
	FirstArm
)

// Fragment is a part of a phrase.
type Fragment struct {
	Kind FragmentKind
	Text string
	Arms []Arm
}

// Arm is an alternative in a phrase.
type Arm struct {
	// Test is the code of an insert that gives the condition. An arm with none holds.
	Test Range
	Body []Fragment
}
