package value

import "strings"

// Variable is a variable that a script or the schema names.
type Variable struct {
	Name string
	// Shared ones have one value for the whole story.
	Shared bool
	// Default is unset unless the schema declares the variable.
	Default Value
}

// IsHidden reports whether a variable is one that a front end keeps for itself, and that no script can spell.
func IsHidden(name string) bool { return strings.HasPrefix(name, "@") }
