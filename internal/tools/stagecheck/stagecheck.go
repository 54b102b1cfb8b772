// Package stagecheck finds, before any play, the stage commands that are mistaken
// and the pictures and sounds that are missing or damaged. It links no graphics and no audio.
package stagecheck

import (
	"errors"
	"fmt"
	"io/fs"
	"unicode/utf8"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/staging"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/audition"
)

const (
	codeArgument diag.Code = "wrong-argument"
	codeMissing  diag.Code = "missing-asset"
	codeDamaged  diag.Code = "damaged-asset"
	codeTwice    diag.Code = "duplicate-asset"
)

type checker struct {
	*program.Program
	config   *staging.Config
	catalog  *staging.Catalog
	severity diag.Severity
	found    []diag.Diagnostic
	// uses holds the places that need each id, and ids those in the order of first use.
	uses map[string][]diag.Place
	ids  []string
}

// Check takes a project, the folder of its scripts, and that of its stage. It returns nothing if that
// holds no stage. Without a scene.toml it gives only warnings, since the commands may be the game's own.
func Check(linked *program.Program, scripts, files fs.FS) []diag.Diagnostic {
	c := checker{Program: linked, catalog: staging.List(files), severity: diag.Error, uses: map[string][]diag.Place{}}
	if !c.catalog.IsStaged() {
		return nil
	}
	if _, err := fs.Stat(files, staging.ConfigName); err != nil {
		c.severity = diag.Warning
	}
	c.config, c.found = staging.ReadConfig(files)
	for i := range c.Stmts {
		switch stmt := int32(i); c.Stmts[i].Kind {
		case program.StmtCommand:
			c.command(stmt)
		case program.StmtLine:
			c.line(stmt)
		}
	}
	failures := make([]error, len(c.ids))
	pace.Each(len(c.ids), func(i int) { failures[i] = c.try(c.ids[i]) })
	for i, err := range failures {
		switch places := c.uses[c.ids[i]]; {
		case errors.Is(err, staging.ErrMissing):
			c.report(codeMissing, err, places...)
		case err != nil:
			c.report(codeDamaged, err, places...)
		}
		c.doubt(c.ids[i], files)
	}
	quote(c.found, scripts)
	return c.found
}

// quote gives each finding its line of the script, which a program does not keep.
func quote(found []diag.Diagnostic, scripts fs.FS) {
	diag.Sort(found)
	var script *source.File
	for i := range found {
		at := &found[i].Place
		if i == 0 || at.File != found[i-1].File {
			data, _ := project.Read(scripts, at.File)
			script, _ = source.Decode(at.File, data)
		}
		if at.SourceLine == "" && script != nil && at.Line <= script.Lines() {
			at.SourceLine = script.Place(script.LineSpan(at.Line)).SourceLine
		}
	}
}

func (c *checker) report(code diag.Code, err error, places ...diag.Place) {
	for _, place := range places {
		c.found = append(c.found, diag.Diagnostic{Place: place, Severity: c.severity, Code: code, Message: err.Error()})
	}
}

// doubt warns, where a file is first used, if it may not be the one that the players get.
func (c *checker) doubt(id string, files fs.FS) {
	warn := func(code diag.Code, message string) {
		c.found = append(c.found, diag.Diagnostic{Place: c.uses[id][0], Severity: diag.Warning, Code: code, Message: message})
	}
	name, rival := c.catalog.Paths(id)
	if rival != "" {
		warn(codeTwice, fmt.Sprintf("%s is used, and not %s; delete or rename one", name, rival))
	}
	if obstacle := project.EmbedObstacle(files, name); obstacle != "" {
		warn(project.CodeUnshippable, name+": "+obstacle)
	}
}

func (c *checker) need(id string, place diag.Place) {
	if c.uses[id] == nil {
		c.ids = append(c.ids, id)
	}
	c.uses[id] = append(c.uses[id], place)
}

func (c *checker) pathOf(stmt int32) string { return c.Files[c.NodeOf(stmt).File].Path }

func (c *checker) command(stmt int32) {
	name := c.CommandName(stmt)
	verb, ours := c.config.Verbs[name]
	if !ours {
		return
	}
	site := c.SiteOf(stmt)
	place := diag.Place{File: c.pathOf(stmt), Line: int(site.Line), Column: int(site.Column), Length: utf8.RuneCountInString(name)}
	cue, err := staging.Parse(c.config, verb, c.Literals(site))
	switch id := c.catalog.Needs(cue); {
	case err != nil:
		c.report(codeArgument, fmt.Errorf("`%s`: %w", name, err), place)
	case id != "":
		c.need(id, place)
	case cue.Name != "" && (verb == staging.Hide || verb == staging.Move || verb == staging.Turn):
		c.need(c.catalog.Face(cue.Name, ""), place) // in play, a misspelt name would quietly do nothing
	}
}

func (c *checker) line(stmt int32) {
	template := c.TemplateAt(c.Stmts[stmt].Stop)
	speaker := staging.Key(c.Speakers[template.Speaker])
	for tag, value := range dialogue.Tags(template.Extra.Tags).All() {
		if mood := c.catalog.MoodOf(speaker, tag, value); mood != "" && c.catalog.HasCharacter(speaker) {
			c.need(c.catalog.Face(speaker, mood), diag.Place{File: c.pathOf(stmt), Line: int(c.Stmts[stmt].Line), Column: 1})
		}
	}
}

// try decodes a file to its end.
func (c *checker) try(id string) error {
	if staging.IsPicture(id) {
		_, err := c.catalog.Picture(id)
		return err
	}
	file, path, err := c.catalog.Open(id)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := audition.Whole(file, path); err != nil {
		return fmt.Errorf("%s cannot be played: %w", path, err)
	}
	return nil
}
