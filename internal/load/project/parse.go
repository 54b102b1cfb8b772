package project

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/pace"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/front/markdown"
	"github.com/ebreplique/replique/internal/front/phrase"
	"github.com/ebreplique/replique/internal/front/rep"
	"github.com/ebreplique/replique/internal/front/rumor"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/tree"
)

// frontEnd turns text into a tree. Several run at once.
type frontEnd func(*source.File) (*tree.File, []diag.Diagnostic)

// frontEnd returns the one for a file, or nil if it is in no syntax.
func (l *Loader) frontEnd(name string) frontEnd {
	switch source.KindOf(name) {
	case source.Replique:
		return rep.Parse
	case source.Markdown:
		return func(src *source.File) (*tree.File, []diag.Diagnostic) {
			return markdown.Parse(src, l.configOf(name).markdown)
		}
	case source.Rumor:
		return rumor.Parse
	case source.Phrases:
		return phrase.Parse
	}
	return nil
}

// parsed is all that follows from one file's text and the schema. It never changes.
type parsed struct {
	source *source.File
	// decoded says that source is exactly what the file holds.
	decoded     bool
	config      *config
	tree        *tree.File
	facts       *check.Facts
	diagnostics []diag.Diagnostic
	// unit is nil if the file has errors of its own.
	unit *compile.Unit
}

// buffers holds files' bytes until they are decoded.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (l *Loader) parseAll(names []string, declared *schema.Schema) []*parsed {
	files := make([]*parsed, len(names))
	var taken atomic.Int64
	var workers sync.WaitGroup
	work := func() {
		buffer := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(buffer)
		for i := taken.Add(1) - 1; i < int64(len(names)); i = taken.Add(1) - 1 {
			pace.Yield()
			files[i] = l.parse(names[i], declared, buffer)
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(names)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return files
}

func (l *Loader) parse(name string, declared *schema.Schema, buffer *bytes.Buffer) *parsed {
	cached, config := l.cache[name], l.configOf(name)
	reusable := cached != nil && cached.decoded && cached.config == config
	if _, unsaved := l.Overlay[name]; reusable && l.SameOnDisk && !unsaved {
		return cached
	}
	data, err := l.readInto(buffer, name)
	if err != nil {
		return unparsed(source.New(name, ""), []diag.Diagnostic{unreadable(name, err)})
	}
	if reusable && cached.source.Text == string(data) {
		return cached
	}
	src, problems := source.Decode(name, data)
	switch {
	case len(problems) > 0:
		return unparsed(src, problems)
	case reusable && cached.source.Text == src.Text:
		return cached
	}
	pace.Yield()
	checkNode, finishCheck := check.File(src, declared)
	script, problems := l.frontEnd(name)(src)
	for _, node := range script.Nodes {
		checkNode(node)
	}
	problems = slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return declared.Speakers[rep.DoubtedSpeaker(d)] })
	facts, findings := finishCheck(script)
	file := &parsed{source: src, decoded: true, config: config, facts: facts, diagnostics: append(diag.Detach(append(problems, findings...)), config.problems...)}
	if diag.Count(file.diagnostics, diag.Error) == 0 && !l.CheckOnly {
		file.unit = compile.File(script)
	}
	if l.KeepTrees {
		file.tree = script
	}
	return file
}

func unparsed(src *source.File, problems []diag.Diagnostic) *parsed {
	return &parsed{source: src, facts: check.Unparsed(src), diagnostics: diag.Detach(problems)}
}
