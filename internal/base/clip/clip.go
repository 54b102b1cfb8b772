// Package clip says where the recording of a line is and what it may hold, for games and for tools alike.
package clip

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/lang"
)

// Folder holds a folder of clips for each language.
const Folder = "voice"

// extensions is in order of preference.
var extensions = []string{".ogg", ".mp3", ".wav", ".OGG", ".MP3", ".WAV"}

// Folders returns those that serve a language in any of the packs, a region's before its language's.
func Folders(language string, packs ...fs.FS) (folders []string) {
	var present []string
	for _, pack := range packs {
		entries, _ := fs.ReadDir(pack, Folder)
		for _, entry := range entries {
			present = append(present, entry.Name())
		}
	}
	slices.Sort(present)
	names := lang.Match(language, slices.Compact(present))
	// A pack that fetches its files cannot list them.
	for tag := language; tag != ""; tag = tag[:max(strings.LastIndexAny(tag, "-_"), 0)] {
		if !slices.Contains(names, tag) && (tag == language || lang.Of(tag).Serves(lang.Of(language))) {
			names = append(names, tag)
		}
	}
	for _, name := range names {
		folders = append(folders, Folder+"/"+name)
	}
	return folders
}

// Line is a line as it is spoken once.
type Line struct {
	ID string
	// Actor is the speaker of a line that computes its own. Variant names the
	// branches taken by a line with conditions. Either may be empty.
	Actor, Variant string
}

// Stem returns the name of the line's own clip, without an extension: ID.ACTOR.VARIANT.
func (l Line) Stem() string {
	stem := l.ID
	for _, part := range [...]string{l.Actor, l.Variant} {
		if part != "" {
			stem += "." + strings.Map(safeInName, norm.NFC.String(part))
		}
	}
	return stem
}

func safeInName(r rune) rune {
	if unicode.IsLetter(r) || r >= '0' && r <= '9' || r == '-' {
		return r
	}
	return '_'
}

// Names returns the paths at which the line's clip may be, best first. A clip
// whose name leaves out the variant, or the actor, serves for all of them.
func (l Line) Names(folders []string) (names []string) {
	stems := []string{l.Stem()}
	for _, wider := range [...]Line{{ID: l.ID, Actor: l.Actor}, {ID: l.ID, Variant: l.Variant}, {ID: l.ID}} {
		if !slices.Contains(stems, wider.Stem()) {
			stems = append(stems, wider.Stem())
		}
	}
	for _, folder := range folders {
		for _, stem := range stems {
			for _, extension := range extensions {
				if name := folder + "/" + stem + extension; fs.ValidPath(name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// Format returns "ogg", "mp3" or "wav" by a file's name, or "" for one that is no clip.
func Format(name string) string {
	if extension := strings.ToLower(path.Ext(name)); slices.Contains(extensions, extension) {
		return extension[1:]
	}
	return ""
}
