package ui

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/ui/layout"
)

const keyColumns = 10

var latinKeys = []string{"ABCDEFGHIJKLMNOPQRSTUVWXYZ-'.!", "abcdefghijklmnopqrstuvwxyz-'.!", "0123456789àáâäãåæçèéêëíîïñóöøü"}

// usualKeys gives the pages of letters that come before the Latin ones, for some languages.
var usualKeys = map[string][]string{
	"ru": {"АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ-", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя-"},
	"ar": {"اأإآبتثجحخدذرزسشصضطظعغفقكلمنهويىةءؤئ"},
	"ja": {
		"あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよわをらりるれろんっゃゅょ",
		"がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽぁぃぅぇぉー",
		"アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨワヲラリルレロンッャュョ",
		"ガギグゲゴザジズゼゾダヂヅデドバビブベボパピプペポァィゥェォーヴ",
	},
}

// promptKey is a letter or, if it has an action, one of [controlKeys].
type promptKey struct {
	letter rune
	action Action
}

// controlKeys is the bottom row, by column: other letters, a space, erase and accept.
var controlKeys = [keyColumns]Action{Up, Up, Right, Right, Right, Left, Left, Confirm, Confirm, Confirm}

// promptKeys is the keyboard on the screen: a grid of letters over a row of controls.
type promptKeys struct {
	pages [][]rune
	page  int
	// rows counts those of the longest page, and the controls.
	rows int
	// row and column are the selected key's.
	row, column int
	area        layout.Rect
}

func newPromptKeys(own func(language string) []string, language string) promptKeys {
	var pages []string
	if own != nil {
		pages = own(language)
	}
	if len(pages) == 0 {
		base, _, _ := strings.Cut(language, "-")
		pages = slices.Concat(usualKeys[base], latinKeys)
	}
	var k promptKeys
	for _, page := range pages {
		letters := []rune(page)
		k.pages = append(k.pages, letters)
		k.rows = max(k.rows, (len(letters)+keyColumns-1)/keyColumns+1)
	}
	return k
}

func (k *promptKeys) turnPage() { k.page = (k.page + 1) % len(k.pages) }

// at returns the key at a place in the grid, which is zero past the page's last letter.
func (k *promptKeys) at(row, column int) promptKey {
	if row == k.rows-1 {
		return promptKey{action: controlKeys[column]}
	}
	if letters, i := k.pages[k.page], row*keyColumns+column; i < len(letters) {
		return promptKey{letter: letters[i]}
	}
	return promptKey{}
}

// span returns the columns that the key at a place covers.
func (k *promptKeys) span(row, column int) (first, end int) {
	if row < k.rows-1 {
		return column, column + 1
	}
	first = slices.Index(controlKeys[:], controlKeys[column])
	for end = first; end < keyColumns && controlKeys[end] == controlKeys[column]; {
		end++
	}
	return first, end
}

func (k *promptKeys) rect(row, column int) layout.Rect {
	width, height := k.area.W/keyColumns, k.area.H/float32(k.rows)
	first, end := k.span(row, column)
	return layout.Rect{X: k.area.X + float32(first)*width, Y: k.area.Y + float32(row)*height, W: float32(end-first) * width, H: height}
}

// update moves the selection, which goes round at the edges, and returns the key pressed, if any.
func (k *promptKeys) update(g *gestures) promptKey {
	first, end := k.span(k.row, k.column)
	switch {
	case g.pressed&Up != 0:
		k.row = (k.row + k.rows - 1) % k.rows
	case g.pressed&Down != 0:
		k.row = (k.row + 1) % k.rows
	case g.pressed&Left != 0:
		k.column = (first + keyColumns - 1) % keyColumns
	case g.pressed&Right != 0:
		k.column = end % keyColumns
	case g.pressed&Confirm != 0:
		return k.at(k.row, k.column)
	case (g.moved || g.tapped) && k.area.Contains(g.x, g.y):
		k.row = min(int((g.y-k.area.Y)/k.area.H*float32(k.rows)), k.rows-1)
		k.column = min(int((g.x-k.area.X)/k.area.W*keyColumns), keyColumns-1)
		if g.tapped {
			return k.at(k.row, k.column)
		}
	}
	return promptKey{}
}
