package main

import (
	"image"
	"testing"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/fit"
)

func TestTheStoryIsTranslatedAndFitsAPhone(t *testing.T) {
	project, err := assets.Load(embedded, "story").Wait()
	if err != nil {
		t.Fatal(err)
	}
	for _, language := range project.Languages() {
		fit.Test(t, project, fit.Options{
			Screen: image.Pt(390, 844), Pages: 2, Languages: []string{language},
			Place: func(speech dialogue.Speech) fit.Place {
				if speech.Language() != language {
					t.Errorf("%q is not in %s", speech.Text, language)
				}
				if file, _, _ := speech.Position(); file == "menu.rep" {
					return fit.Elsewhere
				}
				return fit.InBox
			},
		})
	}
}
