// Package staging says what the stage's commands mean and where its files are,
// for games and for tools alike. It draws nothing.
package staging

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/tomldoc"
)

// ConfigName is the file of a stage's settings, which may be absent.
const ConfigName = "scene.toml"

const codeInvalid diag.Code = "invalid-scene"

// Config is what that file says.
type Config struct {
	// Verbs gives the meaning of each command, by the name that scripts use.
	Verbs map[string]Verb
	// Places gives where a character's middle stands, as a share of the stage's width.
	Places map[string]float64
	// Props holds the characters that are things held up to view.
	Props map[string]bool
	// Height is that of the screen which the characters were drawn for, or 0.
	Height    float64
	Pixelated bool
}

// ReadConfig returns the settings, with the default for each that is refused.
func ReadConfig(files fs.FS) (*Config, []diag.Diagnostic) {
	c := &Config{
		Verbs:  map[string]Verb{},
		Props:  map[string]bool{},
		Places: map[string]float64{"far_left": 0.1, "left": 0.25, "center": 0.5, "centre": 0.5, "right": 0.75, "far_right": 0.9},
	}
	names := map[Verb]string{}
	renamers := map[string]func(tomldoc.Item){}
	for _, verb := range verbs {
		names[verb] = string(verb)
		renamers[string(verb)] = func(item tomldoc.Item) {
			if name, ok := item.Text(); ok {
				names[verb] = name
			}
		}
	}
	data, err := fs.ReadFile(files, ConfigName)
	doc := tomldoc.Read(ConfigName, data, codeInvalid)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		doc.Root().Refusef("this cannot be read: %v", err)
	}
	commands := doc.Root()
	doc.Root().Fields(map[string]func(tomldoc.Item){
		"pixelated": func(item tomldoc.Item) { c.Pixelated = item.Bool() },
		"height":    c.readHeight,
		"places":    c.readPlaces,
		"props":     c.readProps,
		"commands": func(table tomldoc.Item) {
			commands = table
			table.Fields(renamers)
		},
	})
	for _, verb := range verbs {
		if other, taken := c.Verbs[names[verb]]; taken {
			commands.Refusef("`%s` and `%s` would both be called `%s`; rename one", other, verb, names[verb])
		} else if names[verb] != "" {
			c.Verbs[names[verb]] = verb
		}
	}
	return c, doc.Refusals()
}

func (c *Config) readHeight(item tomldoc.Item) {
	if height, ok := item.Scalar().AsNumber(); ok && height >= 1 && height <= 1e5 {
		c.Height = height
	} else {
		item.Expected("a number of pixels")
	}
}

func (c *Config) readProps(list tomldoc.Item) {
	for _, item := range list.List() {
		if name, ok := item.Text(); ok {
			c.Props[Key(name)] = true
		}
	}
}

func (c *Config) readPlaces(table tomldoc.Item) {
	for name, item := range table.Table() {
		if share, ok := item.Scalar().AsNumber(); ok && share >= -1 && share <= 2 {
			c.Places[Key(name)] = share
		} else {
			item.Expected("a number, from 0 for the left edge to 1 for the right")
		}
	}
}

// PlaceNames returns the places, sorted.
func (c *Config) PlaceNames() []string { return slices.Sorted(maps.Keys(c.Places)) }
