package ui

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

// liveScene is a scene whose script can be edited, translated, saved and rewound.
type liveScene struct {
	*scene
	file, script string
	handle       *assets.Handle
	markers      *[]string
}

// folderOf has a script, and a translation of the texts that follow, each before its own.
func folderOf(t *testing.T, file, script string, texts ...string) fstest.MapFS {
	files := fstest.MapFS{
		file:            {Data: []byte(script)},
		"replique.toml": {Data: []byte("[languages]\ntranslations = [\"fr\"]\n")},
	}
	talk, entries := ebreplique.NewWithOptions(assets.Load(files, "."), &ebreplique.Options{SkipCheck: true}), ""
	if err := talk.Wait(); err != nil {
		t.Fatal(err)
	}
	talk.Command("Flash", func() {})
	r := talk.Attach(nil, file, nil)
	for r.Start(""); len(texts) > 0 && r.Running(); talk.Advance(r.Token()) {
		talk.Update()
		for line := range talk.Lines() {
			entries += fmt.Sprintf("msgctxt %q\nmsgid %q\nmsgstr %q\n\n", line.ID(), texts[0], texts[1])
			texts = texts[2:]
		}
	}
	files["locale/fr.po"] = &fstest.MapFile{Data: []byte(entries)}
	return files
}

func playLive(t *testing.T, options BoxOptions, file, script string, texts ...string) *liveScene {
	s := &liveScene{file: file, script: script, handle: assets.Load(folderOf(t, file, script, texts...), "."), markers: noteMarkers(&options)}
	talk := ebreplique.NewWithOptions(s.handle, &ebreplique.Options{SkipCheck: true})
	talk.Command("Flash", func() {})
	talk.Command("walk", func() ebreplique.Flow { return ebreplique.Blocking })
	s.scene = &scene{t: t, talk: talk, runner: talk.Attach(nil, file, &ebreplique.RunnerOptions{Rewind: 10})}
	s.must(talk.Wait())
	options.Input = InputFunc(func() Controls { return s.controls })
	s.Box = NewBox(talk, &options)
	s.runner.Start("")
	s.tick(2)
	return s
}

func (s *liveScene) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// edit replaces each text of the script with the one after it.
func (s *liveScene) edit(texts ...string) {
	s.script = strings.NewReplacer(texts...).Replace(s.script)
	s.handle.ReloadFrom(fstest.MapFS{s.file: {Data: []byte(s.script)}}, ".")
	s.must(s.talk.Wait())
	s.tick(2)
}

func (s *liveScene) translate(language string) {
	s.talk.SetLanguage(language)
	s.must(s.talk.Wait())
	s.tick(2)
}

func (s *liveScene) save() []byte {
	save, err := s.talk.Save()
	s.must(err)
	return save
}

func (s *liveScene) load(save []byte) {
	s.must(s.talk.Load(save))
	s.tick(2)
}

func (s *liveScene) rewind() {
	s.must(s.runner.Rewind())
	s.tick(2)
}

func TestALineShownAgainRepeatsNothing(t *testing.T) {
	s := playLive(t, BoxOptions{}, "main.rep", node("First.\nThe <ring/>line.\nLast."), "First.", "Un.", "The <ring/>line.", "La <ring/>ligne.")
	s.press(Confirm, Confirm, Confirm)
	s.translate("fr")
	s.shows("La ligne.")
	expect(t, s.historyTexts(), "First.", "La ligne.")
	s.translate("en")
	s.press(Confirm)
	s.rewind()
	s.tick(60)
	s.shows("The line.")
	s.edit("The", "That")
	s.shows("That line.")
	expect(t, s.historyTexts(), "First.", "That line.")
	s.load(s.save())
	s.tick(60)
	s.shows("That line.")
	expect(t, s.historyTexts(), "First.", "That line.")
	expect(t, *s.markers, "ring")
}

func TestRewordingWhileTypingLosesNoMarker(t *testing.T) {
	s := playLive(t, BoxOptions{}, "main.rep", node("<one/>A line of some <two/>length."))
	s.edit("some", "great")
	s.tick(60)
	s.shows("A line of great length.")
	expect(t, *s.markers, "one", "two")
}

func TestTheQuestionComesBackWithItsChoices(t *testing.T) {
	options, announced := instant(), 0
	options.OnAnnounce = func(a Announcement) {
		if a.Choice == 0 {
			announced++
		}
	}
	script := node("[let $n = 3]\nMara: <ring/>Pay [$n]?\n[let $n = 4]\n-> Yes\n-> No\nMara: Bye.")
	s := playLive(t, options, "main.rep", script, "<ring/>Pay [$n]?", "<ring/>Payer [$n] ([$n + 0]) ?")
	s.press(Confirm)
	s.tick(1)
	save := s.save()
	asks := func(question string) {
		t.Helper()
		s.tick(1)
		s.shows(question)
		expect(t, s.choiceTexts(), "Yes", "No")
		expect(t, s.historyTexts(), question)
	}
	s.press(Down, Confirm)
	s.shows("Bye.")
	s.rewind()
	asks("Pay 3?")
	s.translate("fr")
	asks("Payer 3 (3) ?")
	s.press(Down, Confirm)
	s.load(save)
	asks("Payer 3 (3) ?")
	s.translate("en")
	s.edit("Pay", "Give")
	asks("Give 3?")
	expect(t, *s.markers, "ring")
	if announced != 3 {
		t.Errorf("%d lines were announced, and 3 played", announced)
	}

	options = instant()
	late := NewBox(s.talk, &options)
	late.Update()
	if late.Text() != "Give 3?" {
		t.Errorf("a late box shows %q", late.Text())
	}
}

func TestEarlierPartsComeBackWithALine(t *testing.T) {
	s := playLive(t, instant(), "main.dialogue.md", "Mara: Look. `Flash()` There.\n\nMara: Next.\n", "Look. ", "Regarde. ", "There.", "Là.")
	says := func(text string) {
		t.Helper()
		s.shows(text)
		expect(t, s.historyTexts(), text)
	}
	says("Look. There.")
	save := s.save()
	s.press(Confirm)
	s.rewind()
	says("Look. There.")
	s.translate("fr")
	says("Regarde. Là.")
	s.press(Confirm)
	s.load(save)
	says("Regarde. Là.")
	s.translate("en")
	s.edit("Look.", "Look up.")
	says("Look up. There.")
}

func TestTheStageIsRewordedDuringAWait(t *testing.T) {
	s := playLive(t, instant(), "main.rep", node("Follow me.\n>> await walk()"), "Follow me.", "Suis-moi.")
	s.press(Confirm)
	s.translate("fr")
	s.shows("Suis-moi.")
}

func TestAWaitingRunnerKeepsItsQuestion(t *testing.T) {
	s := playLive(t, instant(), "main.rep", node("Well?\n-> Yes\n-> No")+":= bark\nHalt!\n---\n")
	s.press(Confirm)
	bark := s.talk.Attach(nil, "main.rep", &ebreplique.RunnerOptions{Transient: true})
	bark.Start("bark")
	s.tick(1)
	s.Show(bark)
	s.edit("Well?", "Well then?")
	s.shows("Halt!")
	s.press(Confirm)
	s.tick(1)
	s.shows("Well then?")
	expect(t, s.choiceTexts(), "Yes", "No")
}
