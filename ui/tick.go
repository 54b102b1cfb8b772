package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebreplique/replique/internal/base/tickrate"
)

func init() { tickrate.Seconds = tickSeconds }

// tickSeconds is the game time that one Update stands for.
func tickSeconds() float64 {
	if tps := ebiten.TPS(); tps > 0 {
		return 1 / float64(tps)
	}
	return 1 / positiveOr(ebiten.ActualTPS(), ebiten.DefaultTPS)
}
