// Package clip says where the recording of a line is, for games and for tools alike.
package clip

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Folder holds a folder of clips for each language.
const Folder = "voice"

// extensions is in order of preference.
var extensions = []string{".ogg", ".mp3", ".wav", ".OGG", ".MP3", ".WAV"}

// Folders returns those that serve a language, a region's before its language's.
func Folders(language string) (folders []string) {
	for tag := language; tag != ""; tag = tag[:max(strings.LastIndexAny(tag, "-_"), 0)] {
		folders = append(folders, Folder+"/"+tag)
	}
	return folders
}

// Names returns the paths at which a line's clip may be, best first.
func Names(language, id string) (names []string) {
	for _, folder := range Folders(language) {
		for _, extension := range extensions {
			if name := folder + "/" + id + extension; fs.ValidPath(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Format returns "ogg", "mp3" or "wav" by a file's name, or "" for one that is no clip.
func Format(name string) string {
	if extension := path.Ext(name); slices.Contains(extensions, extension) {
		return strings.ToLower(extension[1:])
	}
	return ""
}
