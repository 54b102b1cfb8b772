package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryFightIsToldToItsEnd(t *testing.T) {
	told := regexp.MustCompile(`(?s)^You round a bend and find an ogre in the road\.\nYou .*(You lose \d HP and (collapse|go down|don't get up)|The ogre loses \d HP and (collapses|goes down|doesn't get up))\.\n$`)
	for seed := range uint64(20) {
		var log strings.Builder
		if err := fight(&log, seed); err != nil || !told.MatchString(log.String()) {
			t.Errorf("seed %d: %v\n%s", seed, err, &log)
		}
	}
}
