package ebreplique_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/testing/playtest"
)

var smithy = fstest.MapFS{
	"chest.phrases": {Data: []byte("open:$actor pr$ies $item open, and $actor grin$s.\nrisky:([risk()]yes)")},
	"smithy.rep":    {Data: []byte(":= start\n[phrase(open, {actor: Smith, item: Smith})]\n[phrase(open, {actor: Smith, item: Anvil})]\n---")},
}

type artisan struct{ noun ebreplique.Noun }

func ExampleRound() {
	talk := ebreplique.New(assets.Load(smithy, "."))
	if err := talk.Wait(); err != nil {
		panic(err)
	}
	smith := &artisan{ebreplique.Noun{Name: "smith", Pronoun: dialogue.PronounShe}}

	round := talk.Attach(nil, "", nil).NewRound()
	text, err := round.Render("open", ebreplique.Nouns{"actor": &smith.noun, "item": {Name: "chest"}})
	fmt.Println(text, err)
	// Output: The smith pries the chest open, and she grins. <nil>
}

func TestPhrasesSpeakOfSubjects(t *testing.T) {
	talk := ebreplique.New(assets.Load(smithy, "."))
	smith := &artisan{ebreplique.Noun{Name: "smith", Pronoun: dialogue.PronounShe}}
	talk.AddSubject(ebreplique.RepliqueSubject{Name: "Smith", Entity: smith, Noun: &smith.noun})
	talk.AddSubject(ebreplique.RepliqueSubject{Name: "Anvil", Entity: "anvil"})
	r := talk.Attach(smith, "smithy.rep", nil)
	if err := talk.Wait(); err != nil {
		t.Fatal(err)
	}
	smith.noun.Name, smith.noun.Proper = "Odile", true

	var got []string
	r.Start("start")
	for range 2 {
		talk.Update()
		for line := range talk.Lines() {
			got = append(got, line.Text)
			talk.Advance(line.Token)
		}
		for failure := range talk.Errors() {
			got = append(got, string(playtest.CodeOf(failure.Err)))
		}
	}
	if want := "[Odile pries her open, and she grins. phrase-unknown-tag]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}

	talk.AddSubject(ebreplique.RepliqueSubject{Name: "actor", Entity: 1})
	talk.AddSubject(ebreplique.RepliqueSubject{Name: "actor", Entity: 2})
	if _, err := r.NewRound().Render("open", nil); playtest.CodeOf(err) != "ambiguous-subject" {
		t.Errorf("two namesakes gave %v", err)
	}
}

func TestRoundNeedsALoadedAttachedRunner(t *testing.T) {
	talk := ebreplique.New(assets.Load(smithy, "."))
	safe := false
	talk.Function("risk", func() bool {
		if !safe {
			panic("the game's fault")
		}
		return true
	})
	r := talk.Attach(nil, "", nil)
	round := r.NewRound()
	if _, err := round.Render("risky", nil); playtest.CodeOf(err) != "not-loaded" {
		t.Errorf("before loading: %v", err)
	}
	if err := talk.Wait(); err != nil {
		t.Fatal(err)
	}
	func() {
		defer func() { safe = recover() != nil }()
		_, _ = round.Render("risky", nil)
	}()
	if text, err := round.Render("risky", nil); text != "Yes" {
		t.Errorf("after a panic: %q, %v", text, err)
	}
	r.Detach()
	if _, err := round.Render("risky", nil); playtest.CodeOf(err) != "runner-closed" {
		t.Errorf("after detaching: %v", err)
	}
}
