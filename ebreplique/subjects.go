package ebreplique

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
)

// RepliqueSubject gives an entity the name by which scripts ask about it, as
// in `Mira has Angry` and `Mira.Mana`.
type RepliqueSubject struct {
	Name string
	// Entity is any comparable value of the game's. Features receive it.
	Entity any
	// Runners, unless it is nil, lists the only runners that see the subject.
	// For them it hides one of the same name that all can see. Once they have
	// all been detached, none sees it.
	Runners []*Runner
	// Noun, unless it is nil, is how phrases speak of the subject. It is read at each use.
	Noun *Noun
}

type subject struct {
	entity any
	noun   *Noun
	global bool
	// seenBy is a set, so that detaching one of many runners is quick.
	seenBy map[*Runner]struct{}
}

// subjectsByName is one level of names: the plugin's, or one runner's.
type subjectsByName map[string][]*subject

func (s subjectsByName) remove(name string, gone *subject) {
	s[name] = slices.DeleteFunc(s[name], func(other *subject) bool { return other == gone })
	if len(s[name]) == 0 {
		delete(s, name)
	}
}

// AddSubject names an entity. Adding the same name and entity again replaces
// its Runners and its Noun. Two entities under one name, both seen by all or both listing a
// runner, make that runner's questions fail as ambiguous-subject.
func (p *Plugin) AddSubject(added RepliqueSubject) {
	name := norm.NFC.String(added.Name)
	p.RemoveSubject(name, added.Entity)
	s, held := &subject{entity: added.Entity, noun: added.Noun, global: added.Runners == nil}, p.hold(added.Entity)
	if held.subjects == nil {
		held.subjects = map[string]*subject{}
	}
	held.subjects[name] = s
	if s.global {
		p.subjects[name] = append(p.subjects[name], s)
		return
	}
	s.seenBy = map[*Runner]struct{}{}
	for _, r := range added.Runners {
		if _, twice := s.seenBy[r]; twice || r.index == detached {
			continue
		}
		if r.subjects == nil {
			r.subjects = subjectsByName{}
		}
		s.seenBy[r], r.subjects[name] = struct{}{}, append(r.subjects[name], s)
	}
}

// RemoveSubject takes a name from an entity.
func (p *Plugin) RemoveSubject(name string, entity any) {
	name = norm.NFC.String(name)
	held := p.entities[entity]
	if held == nil || held.subjects[name] == nil {
		return
	}
	s := held.subjects[name]
	if s.global {
		p.subjects.remove(name, s)
	}
	for r := range s.seenBy {
		r.subjects.remove(name, s)
	}
	delete(held.subjects, name)
	p.release(entity)
}

func (r *Runner) forgetSubjects() {
	for _, namesakes := range r.subjects {
		for _, s := range namesakes {
			delete(s.seenBy, r)
		}
	}
	r.subjects = nil
}

// namesakes returns the subjects of a name that the runner sees.
func (r *Runner) namesakes(name string) []*subject {
	namesakes, ok := byName(r.subjects, name)
	if !ok {
		namesakes, _ = byName(r.plugin.subjects, name)
	}
	return namesakes
}

// Subject returns the entity that the runner's scripts mean by a name, such as
// a line's speaker. The error is unknown-subject or ambiguous-subject.
func (r *Runner) Subject(name string) (entity any, err error) {
	namesakes := r.namesakes(name)
	switch len(namesakes) {
	case 1:
		return namesakes[0].entity, nil
	case 0:
		known := slices.AppendSeq(slices.Collect(maps.Keys(r.subjects)), maps.Keys(r.plugin.subjects))
		return nil, &Error{Code: dialogue.CodeUnknownSubject, Message: fmt.Sprintf("this runner sees no subject `%s`%s", name, diag.DidYouMean(name, known))}
	}
	return nil, &Error{Code: dialogue.CodeAmbiguousSubject, Message: fmt.Sprintf(
		"this runner sees %d subjects called `%s`; list in each one's Runners only those that mean it", len(namesakes), name)}
}
