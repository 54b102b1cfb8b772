package ui

import (
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
)

func TestPausesFollowTheEnginesRate(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	ebiten.SetTPS(144)
	talk := ebreplique.New(assets.Load(fstest.MapFS{"main.rumor": {Data: []byte("pause 5")}}, "."))
	if err := talk.Wait(); err != nil {
		t.Fatal(err)
	}
	r := talk.Attach(nil, "main.rumor", nil)
	r.Start("")
	talk.Update()
	updates := 0
	for ; r.Running(); updates++ {
		talk.Update()
	}
	if updates != 5*144 {
		t.Errorf("five seconds took %d updates", updates)
	}
}
