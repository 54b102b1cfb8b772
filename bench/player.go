package main

import (
	"fmt"
	"strings"
)

// player takes the stops of any runtime, and makes the story's choices.
type player struct {
	// transcript is nil while timing.
	transcript *strings.Builder
	// limit, if above 0, is the number of stops to take.
	limit                int
	stops, groups, bytes int
}

func (p *player) done() bool { return p.stops == p.limit && p.limit > 0 }

func (p *player) line(speaker, text string) {
	p.stops++
	p.bytes += len(speaker) + len(text)
	if p.transcript != nil {
		p.record(speaker + ": " + text)
	}
}

func (p *player) command(name, sound string, n int) {
	p.stops++
	p.bytes += len(name) + len(sound) + n
	if p.transcript != nil {
		p.record(fmt.Sprintf("! %s %s %d", name, sound, n))
	}
}

// choose returns the index of the choice to pick.
func (p *player) choose(first, second, third string, thirdAvailable bool) int {
	available := 2
	if thirdAvailable {
		available++
	}
	p.stops++
	p.groups++
	p.bytes += len(first) + len(second) + len(third)
	if p.transcript != nil {
		p.record("? " + strings.Join([]string{first, second, third}[:available], "|"))
	}
	return (p.groups - 1) % available
}

func (p *player) record(row string) { p.transcript.WriteString(row + "\n") }
