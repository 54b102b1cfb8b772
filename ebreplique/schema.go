package ebreplique

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// WriteSchema writes what the game has registered as the [commands] and
// [functions] of a replique.toml, so that `replique check` and editors know
// them without the game.
func (p *Plugin) WriteSchema(w io.Writer) error {
	_, err := fmt.Fprintf(w, "[commands]\n%s\n[functions]\n%s", arities(p.commands), arities(p.functions))
	return err
}

// arities returns the rows of a table. A TOML encoder would add 50 kB to every game's download.
func arities[T interface{ counts() (least, most int) }](registered map[string]T) string {
	var rows strings.Builder
	for _, name := range slices.Sorted(maps.Keys(registered)) {
		least, most := registered[name].counts()
		if !tree.IsName(name) || utf8.RuneCountInString(name) < len(name) { // a bare key is ASCII
			name = strconv.Quote(name)
		}
		fmt.Fprintf(&rows, "%s = '%s'\n", name, schema.Arity{Min: least, Max: most})
	}
	return rows.String()
}

// counts spans those of all the command's shapes.
func (c *command) counts() (least, most int) {
	if c.only != nil {
		return c.only.counts()
	}
	least = math.MaxInt
	for _, h := range c.shapes {
		low, high := h.counts()
		least, most = min(least, low), max(most, high)
	}
	return least, most
}
