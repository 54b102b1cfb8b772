package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/stored"
)

// slot is a stored game. Slot 0 is for Continue, and the rest are the player's.
type slot struct {
	Time time.Time
	Save json.RawMessage
}

// settings are remembered apart from any save.
type settings struct {
	Language string
	Percent  map[string]int
}

// registerMenus gives menu.rep its commands and functions.
func (g *game) registerMenus() {
	g.talk.Command("heading", func(node string) { g.heading.Restart(node) })
	g.talk.Command("new_game", func() { g.later = g.newGame })
	g.talk.Command("quit", func() { g.later = g.showTitle })
	g.talk.Command("save", g.save)
	g.talk.Command("load", func(number int) bool { return g.succeeds(g.talk.Load(g.readSlot(number).Save)) })
	g.talk.Function("caption", g.caption)
	g.talk.Function("setting", func(name string) int { return g.settings.Percent[name] })
	g.talk.Command("set", func(name string, value int) {
		g.settings.Percent[name] = value
		g.changeSettings()
	})
	g.talk.Function("languages", func() int { return len(g.talk.Project().Languages()) })
	g.talk.Command("next_language", func() {
		all := g.talk.Project().Languages()
		g.settings.Language = all[(slices.Index(all, g.talk.Language())+1)%len(all)]
		g.changeSettings()
	})

	g.settings.Percent = map[string]int{"speed": 100, "size": 100, "music": 75, "sounds": 75}
	if data, err := g.item("settings").Read(); err == nil {
		g.succeeds(json.Unmarshal(data, &g.settings))
	}
	g.applySettings()
}

func (g *game) newGame() {
	g.talk.Reset()
	g.story.Start("")
}

func (g *game) showTitle() {
	g.talk.Reset()
	g.menu.Start("title")
}

func (g *game) toggleMenu() {
	switch {
	case !g.story.Running():
		g.menu.Restart("title")
	case g.menu.Running():
		g.menu.Stop()
	default:
		g.save(0)
		g.menu.Start("pause")
	}
}

func (g *game) item(name string) stored.Item {
	key := url.QueryEscape(g.name) + "/" + name // a title may have a colon, and a folder on Windows may not
	return stored.Item{Path: key + ".json", Key: key}
}

func (g *game) write(name string, value any) bool {
	data, err := json.Marshal(value)
	return g.succeeds(err) && g.succeeds(g.item(name).Write(data))
}

func (g *game) succeeds(err error) bool {
	if err != nil {
		g.talk.Logger().Error(err.Error())
	}
	return err == nil
}

func (g *game) save(number int) bool {
	save, err := g.talk.Save()
	return g.succeeds(err) && g.write(fmt.Sprint("slot", number), slot{time.Now(), save})
}

// autosave keeps Continue at the line being read, since a tab closes without warning.
// It waits half a second, so that skipping does not write at every line.
func (g *game) autosave() {
	g.ticksAtStop++
	for message := range g.talk.Messages() {
		if message.Runner == g.story {
			g.ticksAtStop = 0
		}
	}
	if g.ticksAtStop == ebiten.DefaultTPS/2 && g.story.Running() {
		g.save(0)
	}
}

func (g *game) readSlot(number int) (s slot) {
	if data, err := g.item(fmt.Sprint("slot", number)).Read(); err == nil && !g.succeeds(json.Unmarshal(data, &s)) {
		s.Save = data // it is damaged, but the slot is not empty
	}
	return s
}

// caption gives a slot's time and its line, in today's language, or "" if it is empty.
func (g *game) caption(number int) string {
	s := g.readSlot(number)
	if s.Save == nil {
		return ""
	}
	caption := s.Time.Format("2006-01-02 15:04")
	if lines, _ := g.talk.Describe(s.Save); len(lines) > 0 && lines[0].Text != "" {
		caption += " · " + shorten(lines[0].Text)
	}
	return caption
}

// shorten ends on a whole word, in a language that has spaces.
func shorten(text string) string {
	start := fmt.Sprintf("%.44s", text)
	if start == text {
		return text
	}
	if space := strings.LastIndex(start, " "); space > len(start)/2 {
		start = start[:space]
	}
	return start + "…"
}

func (g *game) changeSettings() {
	g.applySettings()
	g.write("settings", g.settings)
}

func (g *game) applySettings() {
	share := func(name string) float64 { return float64(g.settings.Percent[name]) / 100 }
	g.box.Settings.Speed, g.box.Settings.TextScale = 45*share("speed"), share("size")
	g.box.Settings.ReducedMotion = share("still") > 0
	g.menuBox.Settings.ReducedMotion = share("still") > 0
	g.speakers.MusicVolume, g.speakers.EffectsVolume = share("music"), share("sounds")
	g.talk.SetLanguage(cmp.Or(g.settings.Language, g.talk.Language()))
}
