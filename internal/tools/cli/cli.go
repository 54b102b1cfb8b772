// Package cli holds the terminal output that both programs under cmd need.
package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
)

// PrintError prints an error after a program's name. Control characters from a script are made harmless.
func PrintError(program string, err error) {
	fmt.Fprint(os.Stderr, program+": ")
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(os.Stderr, diag.Printable(strings.TrimSuffix(line, "\n")))
	}
}

// Version returns that of the module that the program was built from.
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./,:=+-]+$`)

// ShellWord quotes a word of a command line that is printed to be pasted. It prefers
// double quotes, since Windows's command prompt takes single ones for part of the name.
func ShellWord(word string) string {
	switch slashed := filepath.ToSlash(word); {
	case plainWord.MatchString(slashed):
		return word
	case !strings.ContainsAny(slashed, "\"$`\\!%“”„"): // some shell acts on these even there
		return `"` + slashed + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
