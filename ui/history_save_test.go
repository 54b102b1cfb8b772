package ui

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

func TestTheHistoryIsKeptInSaves(t *testing.T) {
	script := node("Mira: <b>One</b> <glow=2 hue=red>[\"דוד\"]</glow>.\n-> Yes\nTwo.\nThree.")
	s := playLive(t, instant(), "main.rep", script)
	s.press(Confirm)
	s.consider()
	s.controls.Held = Confirm
	s.Update()
	picking := s.save()
	s.talk.Update()
	arriving := s.save() // The box has yet to read the new line.
	s.press(0, Confirm)
	last, want := s.save(), s.History()
	_, wantText := s.history.records[0].texts(s.look)

	later := playLive(t, instant(), "main.rep", node("A patch adds this.\n"+script[len(":= start\n"):len(script)-len("\n---\n")]))
	later.load(last)
	_, gotText := later.history.records[0].texts(later.look)
	hue, _ := gotText.Runs[2].Effects[0].Attrs.Get("hue")
	if !slices.Equal(later.History(), want) || gotText.Shown != wantText.Shown || !gotText.Runs[0].Bold || hue != "red" {
		t.Errorf("the history is %+v, want %+v; its first text is %+v", later.History(), want, gotText)
	}
	later.load(arriving)
	expect(t, later.historyTexts(), "One דוד.", "Yes", "Two.")
	later.load(picking)
	expect(t, later.historyTexts(), "One דוד.")

	later.must(later.talk.Load(last))
	later.load(later.save()) // before the box has seen the load
	expect(t, later.historyTexts(), "One דוד.", "Yes", "Two.", "Three.")
}

func TestASaveKeepsWhichRunnerTheBoxShows(t *testing.T) {
	options := instant()
	options.Filter = func(r *ebreplique.Runner) bool { return r.Entity() == nil }
	s, bark := withBark(t, options)
	bark.Start("")
	s.tick(1)
	s.Show(bark)
	for range 2 {
		save, err := s.talk.Save()
		if err == nil {
			err = s.talk.Load(save)
		}
		if err != nil {
			t.Fatal(err)
		}
		s.tick(2)
		s.shows("Halt!")
	}
	s.press(Confirm, Confirm)
	s.shows("One.")
	expect(t, s.historyTexts(), "One.", "Halt!", "Who goes there?")
}

func TestABoxMadeAfterALoadHasItsHistory(t *testing.T) {
	s := playLive(t, instant(), "main.rep", node("One.\nTwo."))
	s.press(Confirm)
	talk := newTalk(t, map[string]string{"main.rep": s.script})
	talk.Attach(nil, "main.rep", nil)
	s.must(talk.Load(s.save()))
	talk.Update()
	late := &scene{t: t, talk: talk, Box: NewBox(talk, &BoxOptions{Settings: s.Settings})}
	late.tick(3)
	late.shows("Two.")
	expect(t, late.historyTexts(), "One.", "Two.")
}

// TestPagesFollowLoadsAndRewinds holds that a line has the same page however play came to it.
func TestPagesFollowLoadsAndRewinds(t *testing.T) {
	body := pagedStory + "\n>> page_mode(true)\n"
	for _, letter := range "abcdefghijklmnopqrstuvwx" {
		body += "Mira: Line " + string(letter) + ".\n"
	}
	s := playPages(t, body+"-> Stay\n    => start")
	pages, random := map[string][]string{}, rand.New(rand.NewPCG(1, 2))
	saves := [][]byte{s.save()}
	for range 600 {
		switch step := random.IntN(12); {
		case step == 0:
			s.load(saves[max(len(saves)-1-random.IntN(3), 0)])
		case step == 1 && s.runner.CanRewind():
			s.rewind()
		case step == 2:
			saves = append(saves, s.save())
		default:
			s.press(Confirm)
		}
		s.consider()
		if len(s.Choices()) > 0 || s.Text() == "Boxed." {
			continue
		}
		if first, seen := pages[s.Text()]; seen {
			expect(t, s.page(), first...)
		}
		pages[s.Text()] = s.page()
	}
	if len(pages) != 30 {
		t.Errorf("only %d lines were seen", len(pages))
	}
}

func TestADamagedHistoryNeverPanics(t *testing.T) {
	s := playPages(t, "Mira: <b>Oné <ruby=x>two</ruby></b><br/><image=a/>[\"דוד\"]\nNext.")
	s.press(Confirm)
	whole, err := json.Marshal(s.memory)
	s.must(err)
	random, opened := rand.New(rand.NewPCG(3, 4)), 0
	for range 500 {
		data := bytes.Clone(whole)
		for i, c := range data {
			if '0' <= c && c <= '9' && random.IntN(4) == 0 {
				data[i] = '0' + byte(random.IntN(10))
			}
		}
		s.memory = memory{}
		if json.Unmarshal(data, &s.memory) == nil {
			s.restore(ebreplique.Loaded)
			s.SetHistoryOpen(true)
			s.tick(1)
			opened += len(s.historyView.laid)
		}
	}
	if opened < 500 {
		t.Errorf("only %d entries were laid out", opened)
	}
}
