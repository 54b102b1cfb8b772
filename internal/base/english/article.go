package english

import (
	"regexp"
	"strings"
)

// The choice between a and an goes by sound, which spelling mostly tells. These are the starts of words where it misleads.
var (
	// silentH matches an hour, an honest man and an heir.
	silentH = regexp.MustCompile(`^(hour|honest|hono|heir)`)
	// soundsLikeYOrW matches a ewe, a one-eyed cat, a unicorn and a used map, but not an uninvited guest or an usher.
	soundsLikeYOrW = regexp.MustCompile(`^(eu|ewe|once|one\b|ouija|u[bfkrstv][aeiou]|unanim|uni([cfopqstv]|lat|di[mr]))`)
	// spelledOut matches a name that starts with one letter said alone, as in an X-ray and a U-boat.
	spelledOut = regexp.MustCompile(`^[a-z]([^\pL'’]|$)`)
	// eightOrEleven matches an 8-ball, an 11-gun salute and an 18th lamp, but not a 110-volt one.
	eightOrEleven = regexp.MustCompile(`^(8|1[18](\D|$))`)
)

// startsWithVowelSound reports whether a name takes an, and not a.
func startsWithVowelSound(name string) bool {
	name = strings.ToLower(name)
	switch {
	case spelledOut.MatchString(name):
		return strings.IndexAny(name, "aefhilmnorsx") == 0
	case soundsLikeYOrW.MatchString(name):
		return false
	}
	return strings.IndexAny(name, "aeiouàáâäåæèéêëìíîïòóôöøœ") == 0 || silentH.MatchString(name) || eightOrEleven.MatchString(name)
}
