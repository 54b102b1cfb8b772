// Package schema reads replique.toml: the names that a project's scripts may
// use, its declared variables and its languages.
package schema

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/builtin"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/front/tree"
)

// FileName is the name of a project's schema.
const FileName = "replique.toml"

// Schema is what a project declares. An empty part checks nothing, so the
// zero Schema is that of a project with no file. Names are in NFC.
type Schema struct {
	Speakers, Features  map[string]bool
	Tags                map[string]Tag
	Functions, Commands map[string]Arity
	// Variables holds both tables. It is nil only if the file has neither.
	Variables map[string]value.Variable
	// Computed holds the variables under [computed], as a file with no nodes. It is nil if there are none.
	Computed *tree.File
	// Formulas holds the same by name.
	Formulas map[string]*tree.Computed
	// Enums gives the only words that a variable may hold, in written order.
	Enums map[string][]string
	// Renamed gives, for each name that a variable once had, the one that it was given next. It has no cycle.
	Renamed   map[string]string
	renamedAt map[string]tomldoc.Item
	// saliency is the word under [yarn], or "".
	saliency string
	// Terms lists the strings that only the game gives to texts, for translators.
	Terms []string
	// Language is that of the scripts, or "" for the default.
	Language     string
	Translations []string
}

// Tag says where a tag may stand.
type Tag struct {
	// Scoped allows it only on the lines of the speakers in Scope.
	Scoped bool
	Scope  []string
}

// Arity bounds a number of arguments. With no upper bound, Max is [math.MaxInt].
type Arity struct{ Min, Max int }

// Allows reports whether a call can have n arguments.
func (a Arity) Allows(n int) bool { return a.Min <= n && n <= a.Max }

// String returns the count as a schema writes it: 2, 1+ or 1-2.
func (a Arity) String() string {
	switch a.Max {
	case a.Min:
		return strconv.Itoa(a.Min)
	case math.MaxInt:
		return fmt.Sprintf("%d+", a.Min)
	}
	return fmt.Sprintf("%d-%d", a.Min, a.Max)
}

// Parse reads a schema. With diagnostics, which are all errors, it is refused and nil.
func Parse(path string, data []byte) (*Schema, []diag.Diagnostic) {
	s, doc := &Schema{}, tomldoc.Read(path, data, "invalid-schema")
	later := map[string]tomldoc.Item{} // the tables that refer to declared variables
	doc.Root().Fields(map[string]func(tomldoc.Item){
		"speakers":         s.readSpeakers,
		"tags":             s.readTags, // sorts after the speakers that its scopes name
		"features":         s.readFeatures,
		"terms":            s.readTerms,
		"functions":        func(table tomldoc.Item) { s.Functions = readArities(table, true) },
		"commands":         func(table tomldoc.Item) { s.Commands = readArities(table, false) },
		"variables":        func(table tomldoc.Item) { s.readVariables(table, true) },
		"runner_variables": func(table tomldoc.Item) { s.readVariables(table, false) },
		"computed":         func(table tomldoc.Item) { later["computed"] = table },
		"enums":            func(table tomldoc.Item) { later["enums"] = table },
		"renamed":          func(table tomldoc.Item) { later["renamed"] = table },
		"languages":        s.readLanguages,
		"yarn":             s.readYarn,
	})
	if table, ok := later["computed"]; ok {
		s.readComputed(table, doc.Source())
	}
	if table, ok := later["enums"]; ok {
		s.readEnums(table)
	}
	if table, ok := later["renamed"]; ok {
		s.readRenamed(table)
	}
	if refusals := doc.Refusals(); len(refusals) > 0 {
		return nil, refusals
	}
	return s, nil
}

// readSet reads a list of strings that are neither empty nor repeated.
func readSet(list tomldoc.Item, what string, vet func(string, tomldoc.Item)) map[string]bool {
	set := map[string]bool{}
	for _, item := range list.List() {
		text, ok := item.Text()
		text = norm.NFC.String(strings.TrimSpace(text))
		switch {
		case !ok:
		case text == "":
			item.Refusef("a %s cannot be empty; name it, or remove it", what)
		case set[text]:
			item.Refusef("the %s `%s` is listed twice; remove one", what, text)
		default:
			set[text] = true
			vet(text, item)
		}
	}
	return set
}

func (s *Schema) readSpeakers(list tomldoc.Item) {
	s.Speakers = readSet(list, "speaker", func(string, tomldoc.Item) {})
}

func (s *Schema) readTerms(list tomldoc.Item) {
	readSet(list, "term", func(term string, _ tomldoc.Item) { s.Terms = append(s.Terms, term) })
}

func (s *Schema) readFeatures(list tomldoc.Item) { s.Features = readSet(list, "feature", needName) }

func needName(name string, item tomldoc.Item) {
	if !tree.IsName(name) {
		item.Refusef("`%s` is not a name: use only letters, digits and `_`, and do not start with a digit", name)
	}
}

func (s *Schema) readTags(table tomldoc.Item) {
	s.Tags = map[string]Tag{}
	for name, item := range table.Table() {
		needName(name, item)
		var tag Tag
		item.Fields(map[string]func(tomldoc.Item){"scope": func(list tomldoc.Item) { tag = Tag{true, s.readScope(list)} }})
		s.Tags[name] = tag
	}
}

func (s *Schema) readScope(list tomldoc.Item) (scope []string) {
	for _, item := range list.List() {
		speaker, ok := item.Text()
		speaker = norm.NFC.String(strings.TrimSpace(speaker))
		if ok && len(s.Speakers) > 0 && !s.Speakers[speaker] {
			item.Refusef("`%s` is not in `speakers`; add it there%s", speaker, diag.DidYouMean(speaker, slices.Collect(maps.Keys(s.Speakers))))
		}
		scope = append(scope, speaker)
	}
	return scope
}

// CanList reports whether [functions] may hold a name. A Yarn script may call the game by one that it may not, such as len.
func CanList(function string) bool {
	known := builtin.Lookup(function)
	return known == nil || known.Replaceable
}

func readArities(table tomldoc.Item, areFunctions bool) map[string]Arity {
	arities := map[string]Arity{}
	for name, item := range table.Table() {
		needName(name, item)
		if areFunctions && !CanList(name) {
			item.Refusef("`%s` is a builtin, which needs no entry and cannot be replaced; remove it, or rename the game's function", name)
		}
		var ok bool
		if count := item.Scalar(); count.Kind() == value.KindInt || count.Kind() == value.KindString {
			arities[name], ok = parseArity(count.String())
		}
		if !ok {
			item.Refusef(`the arguments of `+"`%s`"+` need a count such as 2, "1+" or "1-2", the smaller number first`, name)
		}
	}
	return arities
}

func parseArity(text string) (Arity, bool) {
	number := func(digits string) (int, bool) {
		n, err := strconv.ParseUint(strings.TrimSpace(digits), 10, 31)
		return int(n), err == nil
	}
	if least, isOpen := strings.CutSuffix(strings.TrimSpace(text), "+"); isOpen {
		n, ok := number(least)
		return Arity{n, math.MaxInt}, ok
	}
	least, most, isRange := strings.Cut(text, "-")
	if !isRange {
		most = least
	}
	low, lowOK := number(least)
	high, highOK := number(most)
	return Arity{low, high}, lowOK && highOK && low <= high
}

func (s *Schema) readVariables(table tomldoc.Item, shared bool) {
	if s.Variables == nil {
		s.Variables = map[string]value.Variable{}
	}
	for name, item := range table.Table() {
		needName(name, item)
		if _, declared := s.Variables[name]; declared {
			item.Refusef("`%s` is in both [variables] and [runner_variables]; keep one", name)
		}
		s.Variables[name] = value.Variable{Name: name, Shared: shared, Default: item.Value()}
	}
}

func (s *Schema) readEnums(table tomldoc.Item) {
	s.Enums = map[string][]string{}
	for name, list := range table.Table() {
		needName(name, list)
		var words []string
		readSet(list, "word", func(word string, _ tomldoc.Item) { words = append(words, word) })
		s.Enums[name] = words
		initial := s.Variables[name].Default
		word, isWord := initial.AsString()
		switch {
		case len(words) == 0:
			list.Refusef(`the enum `+"`%s`"+` has no words; list them, as in ["unasked", "done"]`, name)
		case initial.IsSet() && (!isWord || !slices.Contains(words, word)):
			list.Refusef("`%s` starts as `%s`, which is not in this list; add it, or start with one of these%s", name, initial, diag.DidYouMean(word, words))
		}
	}
}

func (s *Schema) readLanguages(table tomldoc.Item) {
	needLanguage := func(tag string, item tomldoc.Item) {
		if _, err := language.Parse(tag); err != nil {
			item.Refusef(`%q is not a language; write a BCP 47 tag such as "fr" or "pt-BR"`, tag)
		}
	}
	table.Fields(map[string]func(tomldoc.Item){
		"source": func(item tomldoc.Item) {
			var ok bool
			s.Language, ok = item.Text()
			if ok {
				needLanguage(s.Language, item)
			}
		},
		"translations": func(list tomldoc.Item) {
			readSet(list, "language", func(tag string, item tomldoc.Item) {
				needLanguage(tag, item)
				if strings.EqualFold(tag, cmp.Or(s.Language, "en")) {
					item.Refusef("`%s` is the language of the scripts; remove it, or set `source` to theirs", tag)
				}
				s.Translations = append(s.Translations, tag)
			})
		},
	})
}

// saliencies gives the mode of a pick for each of Yarn's ways to choose among a group.
var saliencies = map[string]value.PickMode{
	"first": value.PickFirst, "random": value.PickRandom, "best": value.PickHeaviest,
	"best_least_recent": value.PickFresh, "random_best_least_recent": value.PickFreshRandom,
}

// Saliency returns the mode of Yarn's line groups and node groups.
func (s *Schema) Saliency() value.PickMode {
	return saliencies[cmp.Or(s.saliency, "random_best_least_recent")]
}

func (s *Schema) readYarn(table tomldoc.Item) {
	table.Fields(map[string]func(tomldoc.Item){"saliency": func(item tomldoc.Item) {
		var isText bool
		s.saliency, isText = item.Text()
		if _, known := saliencies[s.saliency]; isText && !known {
			item.Refusef("`%s` is no saliency; use one of %s", s.saliency, strings.Join(slices.Sorted(maps.Keys(saliencies)), ", "))
		}
	}})
}
