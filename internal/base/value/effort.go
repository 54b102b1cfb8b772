package value

// One step of a script may copy a megabyte. So work on a large value counts as
// further steps, at rates that hold a loop over any value to about a second at worst.
// A value that is smaller than one step's worth costs nothing.
const (
	copiedPerStep = 8 << 10 // bytes of a string that is copied or compared
	madePerStep   = 64      // bytes of a string that is made a character at a time
	walkedPerStep = 256     // bytes of a list or a dict
	itemsPerStep  = 32
)

// Effort returns the steps that it takes to go once through all of v.
func Effort(v Value) int {
	switch v.Kind() {
	case KindString:
		return len(v.box.text) / copiedPerStep
	case KindDict, KindList:
		return int(v.size())/walkedPerStep + CopyEffort(v)
	}
	return 0
}

// CopyEffort returns the steps that it takes to copy a list or a dict, but not what is inside its items.
func CopyEffort(v Value) int {
	if kind := v.Kind(); kind != KindDict && kind != KindList {
		return 0
	}
	return (len(v.box.items) + len(v.box.entries)) / itemsPerStep
}

// MakeEffort returns the steps that it takes a function to make v.
func MakeEffort(v Value) int {
	if text, ok := v.AsString(); ok {
		return len(text) / madePerStep
	}
	return CopyEffort(v)
}

// BinaryEffort returns the steps that it took an operator to give its result.
func BinaryEffort(op Operator, a, b, result Value) int {
	looksUp := op == Index || op == Has && a.Kind() == KindDict
	switch {
	case looksUp || op == Add && sharesItems(a, result):
		return Effort(b)
	case op == Add && a.Kind() == KindList:
		return CopyEffort(a) + Effort(b)
	}
	return Effort(a) + Effort(b)
}

// sharesItems reports whether a longer list was made with no copy: see [extended].
func sharesItems(list, longer Value) bool {
	before, _ := list.AsList()
	after, _ := longer.AsList()
	return len(before) > 0 && len(after) > 0 && &before[0] == &after[0]
}
