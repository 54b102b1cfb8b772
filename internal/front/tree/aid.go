package tree

// Aid is something that a writer keeps in a script for people, and that never plays.
type Aid struct {
	Span
	Kind AidKind
	// Language is what a code block says it is written in, such as "mermaid".
	Language string
	// Text is the content of front matter or of a code block.
	Text string
	// Rows holds the cells of a table as they were typed, its header first.
	Rows [][]string
}

// AidKind is the form of an [Aid].
type AidKind uint8

// The forms.
const (
	AidFrontMatter AidKind = iota
	AidCode
	AidTable
)
