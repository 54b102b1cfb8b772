package main

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
)

// notes is a log that keeps its latest warnings for the window.
type notes struct {
	mutex sync.Mutex
	lines []string
}

const mostNotes = 3

// advice rewords the box's warnings, which name Go fields, to name this program's flags.
var advice = strings.NewReplacer("ebreplique: ", "", "add one that does to Theme.Fonts", "give one that does with --font")

// Enabled leaves out errors, which the plugin also sends as messages.
func (*notes) Enabled(_ context.Context, level slog.Level) bool { return level == slog.LevelWarn }

func (n *notes) Handle(_ context.Context, record slog.Record) error {
	message := advice.Replace(record.Message)
	var details []string
	record.Attrs(func(attr slog.Attr) bool {
		details = append(details, attr.Value.String())
		return true
	})
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if !slices.ContainsFunc(n.lines, func(line string) bool { return strings.HasPrefix(line, message) }) {
		if details != nil {
			message += " (" + strings.Join(details, ", ") + ")"
		}
		n.lines = append(n.lines[max(len(n.lines)+1-mostNotes, 0):], message)
	}
	return nil
}

func (n *notes) WithAttrs([]slog.Attr) slog.Handler { return n }

func (n *notes) WithGroup(string) slog.Handler { return n }

func (n *notes) all() []string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return slices.Clone(n.lines)
}

func (n *notes) clear() {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.lines = nil
}
