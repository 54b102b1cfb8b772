package value

import "strings"

// IsHidden reports whether a variable is one that a front end keeps for itself, and that no script can spell.
func IsHidden(name string) bool { return strings.HasPrefix(name, "@") }
