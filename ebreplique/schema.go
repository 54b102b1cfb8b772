package ebreplique

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/pelletier/go-toml/v2"
)

// WriteSchema writes what the game has registered as the [commands] and
// [functions] of a replique.toml, so that `replique check` and editors know
// them without the game.
func (p *Plugin) WriteSchema(w io.Writer) error {
	schema := struct {
		Commands  map[string]string `toml:"commands"`
		Functions map[string]string `toml:"functions"`
	}{map[string]string{}, map[string]string{}}
	for name, c := range p.commands {
		schema.Commands[name] = countText(c.counts())
	}
	for name, f := range p.functions {
		schema.Functions[name] = countText(f.counts())
	}
	return toml.NewEncoder(w).Encode(schema)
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

func countText(least, most int) string {
	switch most {
	case least:
		return strconv.Itoa(least)
	case unbounded:
		return fmt.Sprintf("%d+", least)
	}
	return fmt.Sprintf("%d-%d", least, most)
}
