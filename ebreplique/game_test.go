package ebreplique

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/testing/playtest"
)

// game is a plugin with its log, and one runner on main.rep or main.rumor.
type game struct {
	*Plugin
	t    testing.TB
	main *Runner
	log  *bytes.Buffer
}

func node(lines ...string) string { return ":= start\n" + strings.Join(lines, "\n") + "\n---\n" }

func gameOn(t testing.TB, files fs.FS, script string) *game {
	g := &game{t: t, log: &bytes.Buffer{}}
	g.Plugin = NewWithOptions(assets.Load(files, "."), &Options{Logger: slog.New(slog.NewTextHandler(g.log, nil))})
	g.main = g.Attach(nil, script, nil)
	return g
}

// loadedGame plays the first of the files.
func loadedGame(t testing.TB, files ...string) *game {
	t.Helper()
	g := gameOn(t, playtest.Folder(files...), files[0])
	if err := g.Wait(); err != nil {
		t.Fatal(err)
	}
	return g
}

// startedGame has asked for the start of a node with these lines.
func startedGame(t testing.TB, lines ...string) *game {
	t.Helper()
	g := loadedGame(t, "main.rep", node(lines...))
	g.main.Start("")
	return g
}

// gated is a folder that cannot be read until open is closed.
type gated struct {
	files fs.FS
	open  chan struct{}
}

func (g gated) Open(name string) (fs.File, error) {
	<-g.open
	return g.files.Open(name)
}

// loadingGame plays the first of the files, which load when finish is called.
func loadingGame(t testing.TB, files ...string) (g *game, finish func()) {
	gate := gated{playtest.Folder(files...), make(chan struct{})}
	g = gameOn(t, gate, files[0])
	return g, func() {
		close(gate.open)
		_, _ = g.source.Wait()
	}
}

func describe(m Message) (text string) {
	switch m.Kind {
	case LineMessage:
		text = m.Line.Text
	case ChoicesMessage:
		for _, choice := range m.Group.Choices {
			text += "->" + choice.Text
		}
	case CommandMessage:
		text = ">>" + m.Command.Name
	case PauseMessage:
		text = fmt.Sprint("pause ", m.Pause.Seconds)
	case ClearMessage:
		text = fmt.Sprint("clear ", m.Stage)
	case FinishedMessage:
		text = m.Ending.String()
	case ResumptionMessage:
		text = m.Resumption.Resumed.String()
		if m.Resumption.Interrupted != nil {
			text += " without " + m.Resumption.Interrupted.Name
		}
	case RestagedMessage:
		for _, line := range m.Lines {
			text += "^" + line.Text
		}
		text = "stage" + text
	case ErrorMessage:
		text = "!" + string(m.Err.Code)
		if m.Fatal {
			text = "!" + text
		}
	}
	if m.Cause != Played {
		text += " (" + m.Cause.String() + ")"
	}
	return text
}

// expect runs one update, and compares its messages.
func (g *game) expect(want ...string) {
	g.t.Helper()
	g.Update()
	var got []string
	for m := range g.Messages() {
		got = append(got, describe(m))
	}
	equal(g.t, strings.Join(got, " | "), strings.Join(want, " | "))
}

// next advances the main runner, then does as expect does.
func (g *game) next(want ...string) {
	g.t.Helper()
	g.Advance(g.main.Token())
	g.expect(want...)
}

func (g *game) logged(text string) int { return strings.Count(g.log.String(), text) }

// failure returns the first error of the last update.
func (g *game) failure() *Error {
	g.t.Helper()
	for failure := range g.Errors() {
		return failure.Err
	}
	g.t.Fatal("the update gave no error")
	return nil
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("\n got %v\nwant %v", got, want)
	}
}

func panics(t testing.TB, want string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Fatalf("got the panic %q, want one with %q", got, want)
		}
	}()
	f()
}
