package locale

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/po"
)

// translate compiles a language. Each text comes from the first language of the chain
// (such as pt-BR, then pt) whose entry for it is up to date and has no errors.
func (l *Locale) translate(chain []string) (*program.Program, error) {
	targets := l.Targets()
	texts := make([]compile.Translated, 0, len(targets.lines))
	errors := slices.Clone(l.TemplateErrors)
	terms := map[string]value.Dict{}
	for _, tag := range chain {
		c := l.Open(tag)
		if d := c.unreadable; d != nil {
			return nil, &diag.Failure{Code: d.Code, Message: d.Message, File: d.File}
		}
		for e := range po.Scan(&c.Report) {
			to := targets.claim(e)
			if to == nil {
				continue
			}
			for _, pc := range to.PCs { // compiling changes a tree, so each needs its own
				text := targets.Parse(e, to)
				if text.IsBroken() {
					c.Adopt(e, text.Report.File, diag.Errors(text.Report.Diagnostics))
					break
				}
				to.done = true
				if to.IsName() {
					addTerm(terms, e.Context, to.name, &text)
				}
				if !to.IsName() || e.Context == SpeakerContext {
					texts = append(texts, compile.Translated{PC: pc, Speaker: to.name, ID: e.Context + to.name, Language: tag, Text: text.Text, Source: text.Report.File})
				}
			}
		}
		errors = append(errors, diag.Detach(c.Diagnostics)...)
	}
	p, err := l.compile(chain[0], texts, terms)
	if err == nil {
		p.Translation.Errors = errors
	}
	return p, err
}

// claim returns what an entry is to be shown for, if anything, and gives its variables today's names.
func (t *Targets) claim(e *po.Entry) *Target {
	if !IsCandidate(e) || e.IsFuzzy() {
		return nil
	}
	to := t.Of(e)
	if to == nil || to.done {
		return nil
	}
	change := t.Compare(e.Source, t.SpeakerOf(e, to), to)
	if change.IsStale() {
		return nil
	}
	e.Text = Rename(e.Text, change.Renamed)
	return to
}

// addTerm lets a term's entry go before that of a speaker with the same name.
func addTerm(terms map[string]value.Dict, context, name string, text *Parsed) {
	if forms, ok := text.forms(); ok && (context == TermContext || terms[name].Len() == 0) {
		terms[name] = forms
	}
}

func (l *Locale) compile(tag string, texts []compile.Translated, terms map[string]value.Dict) (*program.Program, error) {
	p, err := compile.Translate(l.Base, tag, texts)
	if err != nil {
		return nil, &diag.Failure{Code: "project-too-large", Message: err.Error(), File: fileName(tag)}
	}
	p.Translation.Terms = terms
	return p, nil
}
