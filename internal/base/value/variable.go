package value

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
)

// Variable is a variable that a script or the schema names.
type Variable struct {
	Name string
	// Shared ones have one value for the whole story.
	Shared bool
	// Default is unset unless the schema or a script declares the variable.
	Default Value
	// Inferred says that no writer chose the default, which is the zero of a type.
	Inferred bool
	// Computed ones are evaluated at each read, and hold nothing.
	Computed bool
	// Enum, if set, lists the only words that it may hold.
	Enum []string
}

// Admit refuses what may not be assigned to the variable.
func (variable *Variable) Admit(v Value) error {
	if variable.Computed {
		return Faultf("read-only-variable", "`$%s` is computed, and cannot be assigned; assign what it reads", variable.Name)
	}
	word, isWord := v.AsString()
	if variable.Enum == nil || isWord && slices.Contains(variable.Enum, word) {
		return nil
	}
	return Faultf("not-in-enum", "`$%s` cannot hold the %s `%.60s`; use a word that [enums] lists for it%s",
		variable.Name, v.Kind(), v.String(), diag.DidYouMean(word, variable.Enum))
}

// IsHidden reports whether a variable is one that a front end keeps for itself, and that no script can spell.
func IsHidden(name string) bool { return strings.HasPrefix(name, "@") }
