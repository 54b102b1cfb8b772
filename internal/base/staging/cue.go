package staging

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// Verb is what a command does. It is also the command's name, unless the game has renamed it.
type Verb string

// The verbs.
const (
	Background Verb = "background"
	Show       Verb = "show"
	Hide       Verb = "hide"
	Move       Verb = "move"
	Turn       Verb = "turn"
	Shake      Verb = "shake"
	Tint       Verb = "tint"
	Music      Verb = "music"
	Sound      Verb = "sound"
)

var verbs = []Verb{Background, Show, Hide, Move, Turn, Shake, Tint, Music, Sound}

// Transition is a way for a picture to come or go.
type Transition string

// The transitions. A background fades through black, and dissolves straight into the next.
const (
	Cut      Transition = "cut"
	Dissolve Transition = "dissolve"
	Fade     Transition = "fade"
	Slide    Transition = "slide"
)

var transitions = []Transition{Cut, Dissolve, Fade, Slide}

var usualSeconds = map[Verb]float64{Background: 0.8, Show: 0.4, Hide: 0.4, Move: 0.6, Turn: 0.25, Shake: 0.5, Tint: 1, Music: 1.5}

const mostSeconds = 600

// Cue is a command, understood. Its names are keys: see [Key].
type Cue struct {
	Verb Verb
	// Name is the picture, character, colour or sound. It is empty for none, and to hide everybody.
	Name string
	// Mood and Place are empty unless given. A turn's Place is the side to face.
	Mood, Place string
	Transition  Transition
	Seconds     float64
	// NoWait lets the script go on, in a syntax that waits for every command.
	NoWait bool
	// Partial says that some argument is known only in play.
	Partial bool
}

// Argument is a script's value. It is unset where it is computed, and so not yet known.
type Argument interface {
	IsSet() bool
	String() string
}

// Parse reads a command's arguments.
// The first is a name. The others are told apart by what they are, so their order
// is free: show(Mira, sad, left, slide, 2). All may be strings, as Markdown's are.
func Parse[A Argument](c *Config, verb Verb, args []A) (Cue, error) {
	cue := Cue{Verb: verb, Transition: Dissolve, Seconds: usualSeconds[verb]}
	cue.Partial = slices.ContainsFunc(args, func(arg A) bool { return !arg.IsSet() })
	if verb != Shake && len(args) > 0 {
		cue.Name, args = Key(args[0].String()), args[1:]
	}
	for _, arg := range args {
		if !arg.IsSet() {
			continue
		}
		if err := c.readWord(&cue, arg.String()); err != nil {
			return cue, err
		}
	}
	if cue.Transition == Cut {
		cue.Seconds = 0
	}
	if cue.Name == "none" && (verb == Background || verb == Tint || verb == Music) || cue.Name == "all" && verb == Hide {
		cue.Name = ""
	}
	return cue, cue.complete()
}

func (c *Config) readWord(cue *Cue, written string) error {
	word, verb := Key(written), cue.Verb
	_, isPlace := c.Places[word]
	seconds, err := strconv.ParseFloat(written, 64)
	switch {
	case word == "nowait":
		cue.NoWait = true
	case verb == Sound:
		return errors.New("it takes only a name")
	case err == nil && seconds >= 0 && seconds <= mostSeconds:
		cue.Seconds = seconds
	case err == nil:
		return fmt.Errorf("%s is not from 0 to %d seconds", written, mostSeconds)
	case word == string(Cut), slices.Contains(transitions, Transition(word)) && (verb == Background || verb == Show || verb == Hide):
		cue.Transition = Transition(word)
	case verb == Turn && (word == "left" || word == "right"), isPlace && (verb == Show || verb == Move):
		cue.Place = word
	case verb == Show && cue.Mood == "":
		cue.Mood = word
	default:
		return fmt.Errorf("it cannot use `%s`; give %s", written, c.usage(verb))
	}
	return nil
}

func (c *Config) usage(verb Verb) string {
	places := "a place (" + strings.Join(c.PlaceNames(), ", ") + ")"
	switch verb {
	case Background, Hide:
		return "seconds, or one of cut, dissolve, fade and slide"
	case Show:
		return "one mood, " + places + ", seconds, or one of cut, dissolve, fade and slide"
	case Move:
		return places + ", or seconds"
	case Turn:
		return "left, right or seconds"
	}
	return "seconds"
}

// complete refuses a cue that lacks what its verb needs.
func (c *Cue) complete() error {
	switch {
	case c.Verb == Tint && c.Name != "":
		if _, known := Color(c.Name); !known {
			return fmt.Errorf("`%s` is no colour; give a CSS name, a string such as \"#8090ff\", or none", c.Name)
		}
	case c.Partial:
	case c.Name == "" && (c.Verb == Show || c.Verb == Move || c.Verb == Turn || c.Verb == Sound):
		return errors.New("it needs a name")
	case c.Place == "" && c.Verb == Move:
		return errors.New("it needs a place after the name")
	case c.Place == "" && c.Verb == Turn:
		return errors.New("it needs left or right after the name")
	}
	return nil
}

// Color reads a CSS name, #rgb or #rrggbb. Any other text is white, which tints nothing.
func Color(name string) (c color.RGBA, known bool) {
	if named, ok := colornames.Map[name]; ok {
		return named, true
	}
	digits, isHex := strings.CutPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	if !isHex || len(digits) != 6 || err != nil {
		return colornames.White, false
	}
	return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 0xff}, true
}
