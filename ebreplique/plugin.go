package ebreplique

import (
	"cmp"
	"errors"
	"log/slog"
	"math"
	"reflect"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/vm/resume"
	"github.com/ebreplique/replique/runner"
)

// Options configures a [Plugin]. The zero value works.
type Options struct {
	// TicksPerSecond is how often the game calls [Plugin.Update], which times
	// pauses and choices. The default is Ebitengine's real rate in a game that
	// imports package ui, and otherwise 60.
	TicksPerSecond int
	// Logger takes errors and warnings. The default is [slog.Default].
	Logger *slog.Logger
	// SkipCheck leaves out the [Plugin.Check] that the first start makes.
	SkipCheck bool
	// StepLimit and DepthLimit are those of [runner.StoryOptions].
	StepLimit, DepthLimit int
}

// Plugin plays a project's dialogues in a game. It belongs to the goroutine
// that calls [Plugin.Update].
type Plugin struct {
	options Options
	source  *assets.Handle
	// result is the last outcome seen of a load. story is nil until one gives a project.
	result *assets.Result
	story  *runner.Story
	// inner is what is behind story.
	inner *resume.Story
	state gameState
	// early holds what waits for the story, and written the variables set meanwhile.
	early   []func()
	written map[writtenKey]Value
	checked bool
	// clashes holds the keys that have been warned of, since runners share them.
	clashes map[string]bool

	runners  []*Runner
	entities map[any]*entity

	commands  map[string]*command
	functions map[string]*function
	features  map[string][]feature
	subjects  subjectsByName
	query     func(*Runner, string) (Value, error)
	codecs    map[reflect.Type]*codec

	stopObservers []func(Message)

	languages languages
	// marks is nil until the game asks for it.
	marks *ReadMarks

	putOff putOff
	loads  loads
	queues queues
	schedule
}

// New returns a plugin for a project, which may still be loading.
func New(project *assets.Handle) *Plugin { return NewWithOptions(project, nil) }

// NewWithOptions is [New] with options, which may be nil.
func NewWithOptions(project *assets.Handle, options *Options) *Plugin {
	p := &Plugin{
		source:    project,
		written:   map[writtenKey]Value{},
		clashes:   map[string]bool{},
		entities:  map[any]*entity{},
		commands:  map[string]*command{},
		functions: map[string]*function{},
		features:  map[string][]feature{},
		subjects:  subjectsByName{},
		codecs:    map[reflect.Type]*codec{},
	}
	p.state = gameState{plugin: p, rewinders: map[*Runner]bool{}}
	if options != nil {
		p.options = *options
	}
	return p
}

// TicksPerSecond returns how many updates the plugin counts as a second.
func (p *Plugin) TicksPerSecond() int {
	return int(math.Round(float64(second) / float64(p.tickLength())))
}

// Logger returns the logger that takes the plugin's errors and warnings.
func (p *Plugin) Logger() *slog.Logger { return cmp.Or(p.options.Logger, slog.Default()) }

// report logs an error and posts it. The runner may be nil. Outside an update,
// or in a paused one, call it through [Plugin.announce].
func (p *Plugin) report(r *Runner, err error, fatal bool) {
	failure := Failure{Err: coded(err), Fatal: fatal}
	if r != nil {
		failure.Envelope = Envelope{Runner: r, Token: r.Token()}
	}
	*post(&p.queues, ErrorMessage, &p.queues.failures) = failure
	p.Logger().Error("ebreplique: " + failure.Err.Error())
}

// coded returns an error of the story's or the loader's, which all have a code.
func coded(err error) *Error {
	failure, _ := errors.AsType[*Error](err)
	return failure
}
