package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/examples/shared/art"
	"github.com/ebreplique/replique/ui"
)

func newTheme() ui.Theme {
	return ui.Theme{
		LanguageFonts: languageFonts(),
		Colors:        map[string]color.Color{"item": art.Color(0xffd166)},
		Speakers: map[string]ui.Speaker{
			"Ysolde": speaker(art.Elder, 0xcbb2f5),
			"Tobias": speaker(art.Fisher, 0x9fd3f5),
			"Pim":    speaker(art.Baker, 0xf9b5c8),
		},
	}
}

// speaker has a portrait for each of the tags #happy and #worried.
func speaker(look art.Look, plate art.Color) ui.Speaker {
	return ui.Speaker{
		Color:    plate,
		Portrait: look.Portrait(art.Calm),
		Moods:    map[string]*ebiten.Image{"happy": look.Portrait(art.Happy), "worried": look.Portrait(art.Worried)},
	}
}
