package layout

import (
	"sync"

	"golang.org/x/text/unicode/norm"
)

// An Arabic letter changes shape with its neighbours. An OpenType font does that itself. An
// x/image face cannot, but may hold each shape under a character of its own, a presentation form.

// The forms of a letter, in the order that Unicode lists them. A letter that
// never joins the one after it has only the first two.
const (
	formAlone = iota
	formLast
	formFirst
	formMiddle
)

// presentationForms gives the forms of each letter, and of lam followed by an alef, which is drawn as one.
var presentationForms = sync.OnceValue(func() map[string][]rune {
	const tatweel = 'ـ' // a plain joining stroke
	forms := map[string][]rune{string(tatweel): {tatweel, tatweel, tatweel, tatweel}}
	for _, block := range [][2]rune{{0xFB50, 0xFBB1}, {0xFBFC, 0xFBFF}, {0xFE80, 0xFEFC}} {
		for form := block[0]; form <= block[1]; form++ {
			letters := norm.NFKC.String(string(form))
			forms[letters] = append(forms[letters], form)
		}
	}
	return forms
})

// joinedForm returns the presentation form of a cluster's letter, or 0 if it has none.
// An alef is not drawn where the lam before it has taken the form of both.
func (s *Shaper) joinedForm(cluster int) (form rune, drawn bool) {
	letter := func(i int) string {
		if i < 0 || i >= len(s.items) {
			return " "
		}
		return string(s.runes[s.items[i].first])
	}
	all := presentationForms()
	isPair := func(i int) bool {
		forms := all[letter(i)+letter(i+1)]
		return forms != nil && s.items[cluster].face.font.has(forms[formAlone])
	}
	if isPair(cluster - 1) {
		return 0, false
	}
	forms := all[letter(cluster)]
	if isPair(cluster) {
		forms = all[letter(cluster)+letter(cluster+1)]
	}
	if forms == nil {
		return 0, true
	}
	joinsBefore := len(forms) > formLast && len(all[letter(cluster-1)]) > formFirst
	joinsAfter := len(forms) > formFirst && len(all[letter(cluster+1)]) > formLast
	switch {
	case joinsBefore && joinsAfter:
		return forms[formMiddle], true
	case joinsBefore:
		return forms[formLast], true
	case joinsAfter:
		return forms[formFirst], true
	}
	return forms[formAlone], true
}
