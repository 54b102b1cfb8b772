package ebreplique

import (
	"cmp"
	"slices"

	"github.com/ebreplique/replique/dialogue"
)

// languages is the change of language that is under way, if any.
type languages struct {
	// wanted is the language asked for, until the story plays in it.
	wanted  string
	loading *languageLoad
}

// languageLoad reads a project's translations in the background.
type languageLoad struct {
	project *dialogue.Project
	// wanted is the language asked for. current is the one being played, which a reloaded project must have read too.
	wanted, current string
	done            chan struct{}
	// err is that of the language wanted, once done is closed.
	err error
}

// SetLanguage asks for the dialogues in a language, such as "fr" or "pt-BR". It
// is read in the background, and starts wait for it, so that none shows the old
// one. Then each line or group that is waiting comes again, with the same token
// and the cause [Translated]. Nothing runs twice.
//
// A language that the project lacks changes nothing, and is told of in an
// unknown-language message. The language is no part of a save.
func (p *Plugin) SetLanguage(language string) { p.languages.wanted = language }

// Language returns the language that was last asked for or, once that has loaded, the one that the dialogues play in.
func (p *Plugin) Language() string {
	if p.story == nil {
		return p.languages.wanted
	}
	return cmp.Or(p.languages.wanted, p.story.Language())
}

// LanguagePending reports whether a [Plugin.SetLanguage] has still to take effect.
func (p *Plugin) LanguagePending() bool { return p.languages.wanted != "" }

// loadLanguages starts to read what the plugin needs of a project's
// translations, unless it has. It returns nil if it needs none.
func (p *Plugin) loadLanguages(project *dialogue.Project) *languageLoad {
	load := languageLoad{project: project, wanted: p.languages.wanted}
	if p.story != nil && p.story.Language() != p.story.Project().Languages()[0] {
		load.current = p.story.Language()
	}
	switch old := p.languages.loading; {
	case project == nil || load.wanted == "" && load.current == "":
		p.languages.loading = nil
	case old == nil || old.project != project || old.wanted != load.wanted || old.current != load.current:
		p.languages.loading = new(load)
		p.languages.loading.start()
	}
	return p.languages.loading
}

func (l *languageLoad) start() {
	l.done = make(chan struct{})
	go func() {
		defer close(l.done)
		if l.current != "" {
			_, _ = l.project.Translate(l.current) // a reload that lacks it plays the scripts' own text
		}
		if l.wanted != "" {
			_, l.err = l.project.Translate(l.wanted)
		}
	}()
}

func (l *languageLoad) isRunning() bool {
	if l == nil {
		return false
	}
	select {
	case <-l.done:
		return false
	default:
		return true
	}
}

// switchLanguage makes the story play in the language that has loaded, if one was wanted.
func (p *Plugin) switchLanguage() {
	load := p.languages.loading
	if p.story == nil || load == nil {
		return
	}
	p.languages.loading = nil
	if load.wanted == "" || load.wanted != p.languages.wanted {
		return
	}
	p.languages.wanted = ""
	before, err := p.story.Language(), load.err
	if err == nil {
		err = p.story.SetLanguage(load.wanted)
	}
	p.reportLater(nil, err)
	if p.story.Language() != before {
		for _, r := range slices.Clone(p.runners) {
			r.resume(Translated, true)
		}
	}
}
