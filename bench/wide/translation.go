package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/runner"
)

const (
	template = "locale/story.pot"
	french   = "locale/fr.po"
)

var untranslated = regexp.MustCompile(`(?m)^(msgctxt .*\nmsgid ((?:".*\n)+))msgstr ""\n`)

// withFrench returns a release with the old one's template, and a full translation of that.
func (p *project) withFrench(release files) files {
	if p.locale == nil {
		dir := p.folder("untranslated", listingFrench(p.old))
		if _, err := os.Stat(filepath.Join(dir, french)); err != nil {
			p.run(dir, "strings")
		}
		read := func(name string) string { return string(must(os.ReadFile(filepath.Join(dir, name)))) }
		p.locale = files{template: read(template), french: untranslated.ReplaceAllString(read(french), "${1}msgstr \"Bon. \"\n$2")}
	}
	release = listingFrench(release)
	maps.Copy(release, p.locale)
	return release
}

func listingFrench(release files) files {
	release = maps.Clone(release)
	release["replique.toml"] += "\n[languages]\ntranslations = [\"fr\"]\n"
	return release
}

// frenchFolder returns a release on disk, with the files for translators as they first were.
func (p *project) frenchFolder(name string, release files) string {
	dir := p.folder(name, p.withFrench(release))
	write(dir, p.locale)
	return dir
}

func timeFirstStrings(p *project) time.Duration {
	dir := p.folder("untranslated", listingFrench(p.old))
	check(os.RemoveAll(filepath.Join(dir, "locale")))
	return p.run(dir, "strings")
}

func timeExport(p *project) time.Duration {
	sheets := filepath.Join(p.dir, "sheets")
	check(os.RemoveAll(sheets))
	return p.run(p.frenchFolder("french", p.old), "strings", "--export", sheets)
}

// timeImport takes a whole translation into an empty one.
func timeImport(p *project) time.Duration {
	sheet := filepath.Join(p.dir, "sheets", "fr.csv")
	if _, err := os.Stat(sheet); err != nil {
		timeExport(p)
	}
	dir := p.frenchFolder("french", p.old)
	check(os.Remove(filepath.Join(dir, french)))
	return p.run(dir, "strings", "--import", sheet)
}

// timeIDs loads a release whose template is out of date, and asks for the id of each line played.
func timeIDs(p *project) time.Duration {
	fsys := inMemory(p.withFrench(p.edited))
	return timed(func() {
		play(p.start(newStory(p.wait(assets.Load(fsys, ".")))), p.lines, func(s dialogue.Speech) { s.ID() })
	})
}

// inFrench returns a story under way, whose translation has been read.
func (p *project) inFrench() *runner.Story {
	story := p.underWay(p.load(p.withFrench(p.old)))
	check(story.SetLanguage("fr"))
	return story
}
