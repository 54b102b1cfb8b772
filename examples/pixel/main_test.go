package main

import (
	"image"
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/ui/fit"
)

func TestTheTextFits(t *testing.T) {
	project, err := assets.Load(files, "dialogue").Wait()
	if err != nil {
		t.Fatal(err)
	}
	theme := newTheme()
	fit.Test(t, project, fit.Options{
		Metrics: theme.Metrics(), Screen: image.Pt(art.Width, art.Height),
		Place: func(speech dialogue.Speech) fit.Place {
			if speech.Speaker == "" {
				return fit.InBox
			}
			return fit.BesidePortrait
		},
	})
}
