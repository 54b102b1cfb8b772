package repo

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/staging"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/tools/gettext"
	"github.com/ebreplique/replique/internal/tools/translation"
	"github.com/ebreplique/replique/internal/tools/world"
)

type page struct {
	snippets []snippet
	links    []string
	anchors  []string
}

type snippet struct{ place, language, text string }

// manual returns the README, the changelog and the docs by their paths.
func manual(t *testing.T) map[string]*page {
	t.Helper()
	paths, _ := filepath.Glob(root + "/docs/*.md")
	pages := map[string]*page{}
	for _, path := range append(paths, root+"/README.md", root+"/ARCHITECTURE.md", root+"/CHANGELOG.md") {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[filepath.Clean(path)] = readPage(filepath.Base(path), source)
	}
	return pages
}

func readPage(name string, source []byte) *page {
	p := &page{}
	document := goldmark.New(goldmark.WithParserOptions(parser.WithAutoHeadingID())).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			line := strings.Count(string(source[:node.Lines().At(0).Start]), "\n")
			p.snippets = append(p.snippets, snippet{fmt.Sprintf("%s:%d", name, line), string(node.Language(source)), string(node.Lines().Value(source))})
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			id, _ := node.AttributeString("id")
			p.anchors = append(p.anchors, fmt.Sprintf("%s", id))
		}
		return ast.WalkContinue, nil
	})
	return p
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for from, p := range pages {
		for _, link := range slices.DeleteFunc(p.links, func(link string) bool { return strings.Contains(link, "://") }) {
			file, anchor, _ := strings.Cut(link, "#")
			to := from
			if file != "" {
				to = filepath.Join(filepath.Dir(from), file)
			}
			if _, err := os.Stat(to); err != nil || anchor != "" && (pages[to] == nil || !slices.Contains(pages[to].anchors, anchor)) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(from), link)
			}
		}
	}
}

func TestSnippetsWork(t *testing.T) {
	code := goSources(t)
	for _, p := range manual(t) {
		for _, s := range p.snippets {
			var err error
			switch s.language {
			case "go":
				if !strings.HasPrefix(s.place, "guide.md:") { // TestGuide compiles its files together
					err = checkGo(t, s.text, code)
				}
			case "rep", "rumor", "yarn", "phrases", "markdown":
				err = checkScript(s)
			case "toml":
				err = checkTOML(s.text)
			case "po":
				err = checkTranslation(s.text)
			case "diff":
				if !strings.HasPrefix(s.place, "tutorial.md:") && !strings.HasPrefix(s.place, "guide.md:") {
					err = errors.New("only the tutorial and the guide have tests that apply their edits")
				}
			case "text", "sh", "json", "lua", "csv":
			default:
				err = fmt.Errorf("no check knows the language %q", s.language)
			}
			if err != nil {
				t.Errorf("%s: %v", s.place, err)
			}
		}
	}
}

func oneSpaced(code string) string { return strings.Join(strings.Fields(code), " ") }

func goSources(t *testing.T) (sources []string) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") {
			var source []byte
			source, err = os.ReadFile(path)
			sources = append(sources, oneSpaced(string(source)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

// checkGo takes an excerpt of code that the build compiles, or a whole program that compiles.
func checkGo(t *testing.T, code string, sources []string) error {
	if excerpt := oneSpaced(code); slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, excerpt) }) {
		return nil
	}
	if !strings.Contains(code, "package main\n") {
		return fmt.Errorf("no Go file holds this:\n%s", code)
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, fstest.MapFS{"main.go": {Data: []byte(code)}, "dialogue/hello.rep": {}}); err != nil {
		return err
	}
	if out, err := exec.Command("go", "vet", filepath.Join(folder, "main.go")).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// A snippet may name nodes, files and phrases that it does not show.
var leadsOutside = regexp.MustCompile(`^(jump-unknown-.*|jump-outside-project|DLG20(09|11|13)|phrase-unknown-(link|key))$`)

func checkScript(s snippet) error {
	name := "snippet." + strings.Replace(s.language, "markdown", "dialogue.md", 1)
	if s.language == "rep" && !strings.Contains("\n"+s.text, "\n:= ") {
		s.text = ":= start\n" + s.text + "---\n"
	}
	return checkProject(fstest.MapFS{name: {Data: []byte(s.text)}})
}

func checkProject(files fs.FS) error {
	project, err := assets.Load(files, ".").Wait()
	if project == nil {
		return err
	}
	faults := slices.DeleteFunc(project.Diagnostics(), func(d dialogue.Diagnostic) bool {
		return d.Severity != dialogue.SeverityError || leadsOutside.MatchString(string(d.Code))
	})
	if len(faults) > 0 {
		return fmt.Errorf("\n%s", dialogue.Report(faults))
	}
	return nil
}

// checkTranslation checks a Russian entry against a script that has its line.
func checkTranslation(entry string) error {
	script := ":= start\n"
	for _, e := range gettext.Read(&source.Report{File: source.New("ru.po", entry)}) {
		if e.Context != "" && e.Context != "term" {
			if len(e.Notes) > 0 && strings.HasPrefix(e.Notes[0], "Speaker: ") {
				script += strings.TrimPrefix(e.Notes[0], "Speaker: ") + ": "
			}
			script += e.Source + " #id:" + e.Context + "\n"
		}
	}
	project, err := assets.Load(fstest.MapFS{
		"snippet.rep": {Data: []byte(script + "---\n")}, "locale/ru.po": {Data: []byte(entry)},
		schema.FileName: {Data: []byte("languages.translations = ['ru']")},
	}, ".").Wait()
	if err != nil {
		return err
	}
	if found := translation.Check(bridge.Program(project)); len(found) > 0 {
		return fmt.Errorf("\n%s", dialogue.Report(bridge.Diagnostics(found)))
	}
	return nil
}

var (
	schemaOnly = regexp.MustCompile(`(?m)^(speakers =|features =|\[(tags|commands|variables|yarn|runner_variables|languages)\])`)
	worldOnly  = regexp.MustCompile(`(?m)^\[(vars|subjects|queries|nouns)\b`)
)

// checkTOML tells the kinds of file by their tables.
func checkTOML(document string) error {
	switch {
	case strings.Contains(document, "[places]"):
		if _, found := staging.ReadConfig(fstest.MapFS{staging.ConfigName: {Data: []byte(document)}}); len(found) > 0 {
			return fmt.Errorf("%v", found)
		}
		return nil
	case worldOnly.MatchString(document) || strings.HasPrefix(document, "[functions]"):
		_, err := world.Parse("world.toml", []byte(document))
		return err
	case schemaOnly.MatchString(document):
		return checkProject(fstest.MapFS{schema.FileName: {Data: []byte(document)}, "empty.rep": {}})
	}
	return checkProject(fstest.MapFS{"dialogue.toml": {Data: []byte(document)}, "empty.dialogue.md": {}})
}

var (
	codeLike = regexp.MustCompile(`"([a-z]+(?:-[a-z]+)+|DLG\d+)"`)
	noCodes  = []string{"best-effort", "stage-boundary", "replique-preview", "ebreplique-save"}
)

func TestErrorsPageLeadsToEveryCode(t *testing.T) {
	errorsPage := filepath.Clean(root + "/docs/errors.md")
	var explained []byte
	for _, link := range append(manual(t)[errorsPage].links, "errors.md") {
		file, _, _ := strings.Cut(link, "#")
		page, _ := os.ReadFile(filepath.Join(root, "docs", file)) // another test checks the links
		explained = append(explained, page...)
	}
	for folder, names := range list(t, "GoFiles") {
		if under(folder, "examples") || under(folder, "bench") || folder == "internal/testing/browsertest" {
			continue
		}
		for _, name := range names {
			code, err := os.ReadFile(filepath.Join(root, folder, name))
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range codeLike.FindAllSubmatch(code, -1) {
				if !bytes.Contains(explained, match[1]) && !slices.Contains(noCodes, string(match[1])) {
					t.Errorf("%s/%s: no page explains %s", folder, name, match[0])
				}
			}
		}
	}
}
