package ebreplique

import (
	"io"
	"maps"
	"math"

	"github.com/pelletier/go-toml/v2"

	"github.com/ebreplique/replique/internal/front/schema"
)

// WriteSchema writes what the game has registered as the [commands] and
// [functions] of a replique.toml, so that `replique check` and editors know
// them without the game.
func (p *Plugin) WriteSchema(w io.Writer) error {
	functions := arities(p.functions)
	maps.DeleteFunc(functions, func(name, _ string) bool { return !schema.CanList(name) })
	return toml.NewEncoder(w).Encode(map[string]map[string]string{"commands": arities(p.commands), "functions": functions})
}

func arities[T interface{ counts() (least, most int) }](registered map[string]T) map[string]string {
	rows := map[string]string{}
	for name, entry := range registered {
		least, most := entry.counts()
		rows[name] = schema.Arity{Min: least, Max: most}.String()
	}
	return rows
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
