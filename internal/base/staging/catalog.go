package staging

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/diag"
)

// The folders of a stage. Each starts the ids of what it holds.
const (
	Backgrounds = "backgrounds/"
	Characters  = "characters/"
	Tracks      = "music/"
	Effects     = "sounds/"
)

// neutral is the mood of a character who has been given none.
const neutral = "neutral"

var separators = strings.NewReplacer(" ", "_", "-", "_")

// Key returns the form in which names are compared, so that `Old Tom` finds old-tom.png on every system.
func Key(name string) string { return separators.Replace(strings.ToLower(norm.NFC.String(name))) }

// IsPicture reports whether an id is that of a picture, and not of a sound.
func IsPicture(id string) bool {
	return strings.HasPrefix(id, Backgrounds) || strings.HasPrefix(id, Characters)
}

// extensions is in order of preference.
func extensions(id string) []string {
	if IsPicture(id) {
		return []string{".png", ".jpg", ".jpeg"}
	}
	return []string{".ogg", ".mp3", ".wav"}
}

// Catalog lists a stage's files by id: the key of a path less its extension, such as characters/mira/sad.
// It never changes.
type Catalog struct {
	files fs.FS
	paths map[string]string
	// passedOver gives a file that is not the one of its id: it is of no kind that can be read, or another is preferred.
	passedOver map[string]string
	// usual gives the id of each character's picture for no mood.
	usual map[string]string
}

// List reads the folders. What cannot be listed is left out, and [Catalog.Open] still tries it.
func List(files fs.FS) *Catalog {
	c := &Catalog{files: files, paths: map[string]string{}, passedOver: map[string]string{}, usual: map[string]string{}}
	folders, _ := fs.ReadDir(files, ".")
	for _, folder := range folders {
		if slices.Contains([]string{Backgrounds, Characters, Tracks, Effects}, Key(folder.Name())+"/") {
			_ = fs.WalkDir(files, folder.Name(), c.add)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.paths)) {
		rest, isCharacter := strings.CutPrefix(id, Characters)
		name, mood, _ := strings.Cut(rest, "/")
		if isCharacter && (c.usual[name] == "" || mood == neutral) {
			c.usual[name] = id
		}
	}
	return c
}

func (c *Catalog) add(name string, entry fs.DirEntry, err error) error {
	if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
		return nil //nolint:nilerr // the other files are still listed
	}
	id := Key(strings.TrimSuffix(name, path.Ext(name)))
	if rank(id, name) >= 0 && (!c.Has(id) || rank(id, name) < rank(id, c.paths[id])) {
		c.paths[id], name = name, c.paths[id]
	}
	if name != "" && rank(id, c.passedOver[id]) < 0 {
		c.passedOver[id] = name
	}
	return nil
}

// rank is 0 for the extension that is preferred, and -1 for one that cannot be read.
func rank(id, name string) int { return slices.Index(extensions(id), Key(path.Ext(name))) }

// Paths returns the file of an id, and a rival that could have served as well. Either may be "".
func (c *Catalog) Paths(id string) (name, rival string) {
	if rank(id, c.passedOver[id]) < 0 {
		return c.paths[id], ""
	}
	return c.paths[id], c.passedOver[id]
}

// Has reports whether a file was listed under an id.
func (c *Catalog) Has(id string) bool { return c.paths[id] != "" }

// HasCharacter reports whether a character has any picture.
func (c *Catalog) HasCharacter(name string) bool { return c.usual[name] != "" }

// IsStaged reports whether the folder has a stage's settings, or any of its pictures.
func (c *Catalog) IsStaged() bool {
	_, err := fs.Stat(c.files, ConfigName)
	return err == nil || slices.ContainsFunc(slices.Collect(maps.Keys(c.paths)), IsPicture)
}

// Stamp returns a text that changes when the file of an id does.
func (c *Catalog) Stamp(id string) string { return c.stamp(c.paths[id]) }

// StampOfAll is [Catalog.Stamp] for every file, and the settings.
func (c *Catalog) StampOfAll() string {
	stamps := []string{c.stamp(ConfigName)}
	for _, name := range slices.Sorted(maps.Values(c.paths)) {
		stamps = append(stamps, c.stamp(name))
	}
	return strings.Join(stamps, "\n")
}

func (c *Catalog) stamp(name string) string {
	info, err := fs.Stat(c.files, name)
	if err != nil {
		return ""
	}
	return fmt.Sprint(name, info.Size(), info.ModTime())
}

// Face returns the id of a character's picture in a mood, which may be empty.
func (c *Catalog) Face(name, mood string) string {
	switch {
	case (mood == "" || mood == neutral) && c.HasCharacter(name):
		return c.usual[name]
	case mood == "":
		return Characters + name
	}
	return Characters + name + "/" + mood
}

// Needs returns the id of the file that a cue shows or plays, or "".
func (c *Catalog) Needs(cue Cue) string {
	folder, needs := map[Verb]string{Background: Backgrounds, Music: Tracks, Sound: Effects}[cue.Verb]
	switch {
	case cue.Name == "":
	case cue.Verb == Show:
		return c.Face(cue.Name, cue.Mood)
	case needs:
		return folder + cue.Name
	}
	return ""
}

// MoodOf returns the mood that a line's tag gives its speaker, or "". A bare tag
// is a mood only if there is such a picture, since tags have other uses.
func (c *Catalog) MoodOf(speaker, tag, value string) string {
	switch {
	case tag == "mood":
		return Key(value)
	case value == "" && c.Has(c.Face(speaker, Key(tag))):
		return Key(tag)
	}
	return ""
}

// ErrMissing is in the error for an id that has no file.
var ErrMissing = errors.New("there is no file")

// Open opens the file of an id, and gives its path. Any goroutine may call it.
func (c *Catalog) Open(id string) (file fs.File, name string, err error) {
	if c.Has(id) {
		file, err = c.files.Open(c.paths[id])
		return file, c.paths[id], err
	}
	// Files that come from a web server can be opened, but not listed.
	for _, extension := range extensions(id) {
		if file, err := c.files.Open(id + extension); err == nil {
			return file, id + extension, nil
		}
	}
	if other := c.passedOver[id]; other != "" {
		return nil, id, fmt.Errorf("%w %s (%s), only %s; save it as one of those", ErrMissing, id, strings.Join(extensions(id), ", "), other)
	}
	var siblings []string
	for other := range c.paths {
		if path.Dir(other) == path.Dir(id) {
			siblings = append(siblings, path.Base(other))
		}
	}
	return nil, id, fmt.Errorf("%w %s (%s)%s", ErrMissing, id, strings.Join(extensions(id), ", "), diag.DidYouMean(path.Base(id), siblings))
}
