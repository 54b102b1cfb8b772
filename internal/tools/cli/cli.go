// Package cli holds what both programs under cmd need to read a command line and to print.
package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/ebreplique/replique/internal/base/diag"
)

// Parse reads the command line into a kong grammar. With no arguments it prints the help, and exits.
func Parse(program, description string, grammar any, options ...kong.Option) (*kong.Context, error) {
	options = append(options, kong.Name(program), kong.Description(description), kong.Vars{"version": program + " " + version()})
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	context, err := kong.Must(grammar, options...).Parse(args)
	if err != nil {
		return nil, fmt.Errorf("%w; see `%s --help`", err, program)
	}
	return context, nil
}

// PrintError prints an error after a program's name. Control characters from a script are made harmless.
func PrintError(program string, err error) {
	fmt.Fprint(os.Stderr, program+": ")
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(os.Stderr, diag.Printable(strings.TrimSuffix(line, "\n")))
	}
}

// version returns that of the module that the program was built from.
func version() string {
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
