package program

// Pool is the storylets of one name, from every file.
type Pool struct {
	// Storylets is in the order of the nodes.
	Storylets []Storylet
	// Cells has one for each storylet, which holds what an option's does. As
	// many again follow it, and count how often each has played.
	Cells Range
}

// Storylet is a node as an option of its pool.
type Storylet struct {
	Node, Line int32
	// Cond and Weight push their values, and are empty where the script has none.
	// They lie side by side, and belong to no statement.
	Cond, Weight Range
	// Specificity stands in for Weight under the modes that take the heaviest.
	Specificity     int32
	Once, PerRunner bool
}
