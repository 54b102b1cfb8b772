package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"

	"github.com/ebreplique/replique/stored"
)

// The language belongs to the player and not to a playthrough, so it is stored apart from the save.
var (
	storedSave     = stored.Item{Path: "ebreplique-showcase/save.json", Key: "ebreplique-showcase"}
	storedLanguage = stored.Item{Path: "ebreplique-showcase/language.txt", Key: "ebreplique-showcase-language"}
)

// saved is the game's own save, which holds the story's.
type saved struct {
	X, Y  float64
	Story json.RawMessage
}

func (g *game) save() { g.report(g.store(), "saved", "cannot_save") }

func (g *game) load() { g.report(g.restore(), "loaded", "cannot_load") }

func (g *game) store() error {
	story, err := g.talk.Save()
	if err != nil {
		return err
	}
	data, err := json.Marshal(saved{g.hero.X, g.hero.Y, story})
	if err != nil {
		return err
	}
	return storedSave.Write(data)
}

func (g *game) restore() error {
	data, err := storedSave.Read()
	if err != nil {
		return err
	}
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if err := g.talk.Load(s.Story); err != nil {
		return err
	}
	g.hero.errand = nil
	if g.village.isFree(s.X, s.Y) {
		g.hero.X, g.hero.Y = s.X, s.Y
	}
	return nil
}

// report tells the player how saving or loading went.
func (g *game) report(err error, success, failure string) {
	switch {
	case err == nil:
		g.hud.tell(success)
	case errors.Is(err, fs.ErrNotExist):
		g.hud.tell("no_save")
	default:
		slog.Error(err.Error())
		g.hud.tell(failure)
	}
}

func (g *game) rewind() {
	if v := g.partner(); v == nil || v.conversation.Rewind() != nil {
		g.hud.tell("no_rewind")
	}
}
