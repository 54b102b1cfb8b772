package value

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/block"
)

// CommandForm says what the arguments of a command are.
type CommandForm uint8

// The forms.
const (
	// AsValues have the types that the script gives them.
	AsValues CommandForm = iota
	// AsWords reach the game as strings, which it may take as any type.
	AsWords
	// AsText is one string, which [SplitCommand] cuts into the command's name and its words.
	AsText
)

// SplitCommand cuts the text of a command that is [AsText] into its name and its words.
func SplitCommand(text string) (name string, args []Value) {
	words := SplitWords(text)
	if len(words) == 0 {
		return "", nil
	}
	for _, word := range words[1:] {
		args = append(args, String(word))
	}
	return norm.NFC.String(words[0]), args
}

// SplitWords cuts a text at blanks. Double quotes group words, and inside them \" and \\ give the second character.
func SplitWords(text string) (words []string) {
	for {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		if text == "" {
			return words
		}
		size := strings.IndexFunc(text, func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
		if size < 0 {
			return append(words, text)
		}
		word := text[:size]
		text = text[size:]
		if text[0] == '"' {
			var quoted string
			quoted, text = cutQuoted(text[1:])
			word += quoted
		}
		words = append(words, word)
	}
}

func cutQuoted(text string) (quoted, rest string) {
	var word []byte
	for at := 0; at < len(text); at++ {
		switch {
		case text[at] == '"':
			return string(word), text[at+1:]
		case strings.HasPrefix(text[at:], `\"`), strings.HasPrefix(text[at:], `\\`):
			at++
		}
		word = append(word, text[at])
	}
	return string(word), ""
}

// ParseWord returns the number or the bool that a word spells, or else an unset value.
func ParseWord(word string) Value {
	switch {
	case strings.EqualFold(word, "true"), strings.EqualFold(word, "false"):
		return Bool(len(word) == len("true"))
	case word == "" || strings.Trim(word, "0123456789+-.eE") != "":
		return Value{}
	}
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		return Int(n)
	}
	if f, err := strconv.ParseFloat(word, 64); err == nil {
		return Number(f)
	}
	return Value{}
}

// Words prints values as strings. It cuts those of ints from blocks, so that few need an allocation.
type Words struct {
	boxes block.Of[box]
	text  strings.Builder
}

// Of returns a value as a string.
func (w *Words) Of(v Value) Value {
	const longestInt, blockSize = 20, 512
	n, isInt := v.AsInt()
	if v.Kind() == KindString {
		return v
	} else if !isInt {
		return String(v.String())
	}
	if w.text.Cap()-w.text.Len() < longestInt {
		w.text.Reset()
		w.text.Grow(blockSize)
	}
	var digits [longestInt]byte
	start, word := w.text.Len(), w.boxes.Next()
	w.text.Write(strconv.AppendInt(digits[:0], n, 10))
	word.kind, word.text = KindString, w.text.String()[start:]
	return Value{box: word}
}
