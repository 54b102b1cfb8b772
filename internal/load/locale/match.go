package locale

import (
	"path"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/lang"
)

// Fallbacks returns the translations that a language takes its texts from, the
// nearest first, and whether the project has any of them or is written in one.
func (l *Locale) Fallbacks(tag string) (chain []string, known bool) {
	names := l.Languages()
	if chosen := lang.Match(tag, l.withUnlisted(names, tag)); len(chosen) > 0 {
		chain = lang.Match(chosen[0], l.withUnlisted(names, chosen[0]))
	}
	if i := slices.Index(chain, l.Base.Language); i >= 0 {
		return chain[:i], true
	}
	return chain, len(chain) > 0
}

// withUnlisted adds the languages that replique.toml does not list, but that have a file and cover a tag, as pt.po does pt-BR.
func (l *Locale) withUnlisted(names []string, tag string) []string {
	for _, file := range l.TranslationFiles() {
		name := strings.ReplaceAll(LanguageOf(file), "_", "-")
		listed := slices.ContainsFunc(names, func(other string) bool { return lang.SameName(other, name) })
		if !listed && !strings.ContainsAny(name, ".@") && lang.Of(name).Covers(lang.Of(tag)) {
			names = append(slices.Clip(names), name)
		}
	}
	return names
}

// TranslationFiles returns the names of the folder's .po files.
func (l *Locale) TranslationFiles() []string {
	return slices.DeleteFunc(slices.Clone(l.files.Names), func(name string) bool { return strings.EqualFold(name, TemplateName) })
}

// LanguageOf returns the language that a .po file is named after.
func LanguageOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
