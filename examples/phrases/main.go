// Phrases prints a combat log, from templates and no script.
package main

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

//go:embed text
var files embed.FS

type fighter struct {
	noun, weapon dialogue.Noun
	hp           int64
}

func main() {
	if err := fight(os.Stdout, rand.Uint64()); err != nil {
		log.Fatal(err)
	}
}

func fight(out io.Writer, seed uint64) error {
	project, err := assets.Load(files, "text").Wait()
	if err != nil {
		return err
	}
	narrator := runner.NewStory(project, nil).NewRunner("", &runner.Options{Seed: &seed})

	player := &fighter{dialogue.Noun{Pronoun: dialogue.PronounYou}, dialogue.Noun{Name: "staff"}, 14}
	ogre := &fighter{dialogue.Noun{Name: "ogre", Pronoun: dialogue.PronounShe, Unknown: true}, dialogue.Noun{Name: "club"}, 12}

	text, err := narrator.NewRound().Render("meet", dialogue.Nouns{"actor": &player.noun, "target": &ogre.noun})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, text)
	ogre.noun.Unknown = false

	dice := rand.New(rand.NewPCG(seed, 0))
	for {
		round := narrator.NewRound() // names are given afresh in each turn
		for _, pair := range [][2]*fighter{{player, ogre}, {ogre, player}} {
			text, err := attack(narrator, round, pair[0], pair[1], dice.Int64N(6))
			if err != nil {
				return err
			}
			fmt.Fprintln(out, text)
			if pair[1].hp <= 0 {
				return nil
			}
		}
	}
}

func attack(narrator *runner.Runner, round *runner.Round, actor, target *fighter, damage int64) (string, error) {
	target.hp -= damage
	err := errors.Join(narrator.SetVariable("damage", dialogue.Int(damage)), narrator.SetVariable("hp", dialogue.Int(target.hp)))
	if err != nil {
		return "", err
	}
	return round.Render("attack", dialogue.Nouns{"actor": &actor.noun, "target": &target.noun, "weapon": &actor.weapon})
}
