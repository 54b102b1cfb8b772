//go:build !js

package main

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"golang.org/x/image/font/gofont/goregular"
)

var (
	latinFont   = flag.String("latin-font", "", "a font file for the Latin lines of fresh and first, in place of Go Regular")
	chineseFont = flag.String("chinese-font", "", "a font file for their Chinese lines, in place of M+ 1p")
)

// prose is made-up text in one script, in which a few words are common and most are rare, as in a real story.
type prose struct {
	language string
	font     []byte
	// words are in order of frequency. One of gaps follows each, and stop ends a line.
	words, gaps []string
	stop        string
	// row is about how many characters fill a row.
	row int
}

// scripts makes each script's prose.
var scripts = [...]func(*rand.Rand) prose{latinProse, chineseProse}

func latinProse(random *rand.Rand) prose {
	const letters = "eeeeeeeeeeeetttttttttaaaaaaaaoooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvkjxqz"
	words := make([]string, 5000)
	for i := range words {
		word := make([]byte, 2+random.IntN(min(3+i/20, 8)))
		for j := range word {
			word[j] = letters[random.IntN(len(letters))]
		}
		if random.IntN(10) == 0 {
			word[0] -= 'a' - 'A'
		}
		words[i] = string(word)
	}
	gaps := strings.Split(strings.Repeat(" |", 15)+", |, |. |? |'s ", "|")
	return prose{"en", fontFile(*latinFont, goregular.TTF), words, gaps, ".", 60}
}

// chineseProse uses 3,000 of the font's Han characters, as many as a novel has.
func chineseProse(random *rand.Rand) prose {
	file := fontFile(*chineseFont, fonts.MPlus1pRegular_ttf)
	face := must(font.ParseTTC(bytes.NewReader(file)))[0]
	var words []string
	for r := '一'; r <= '龥'; r++ {
		if _, ok := face.NominalGlyph(r); ok {
			words = append(words, string(r))
		}
	}
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	gaps := strings.Split(strings.Repeat("|", 26)+"，|，|。|？", "|")
	return prose{"zh", file, words[:min(len(words), 3000)], gaps, "。", 30}
}

func fontFile(path string, usual []byte) []byte {
	if path == "" {
		return usual
	}
	return must(os.ReadFile(path))
}

// lines returns lines of one to three rows, with a line feed where a row is full.
func (p *prose) lines(random *rand.Rand, count int) (lines []string) {
	rank := rand.NewZipf(random, 1.05, 3, uint64(len(p.words)-1))
	for range count {
		var line strings.Builder
		inRow := 0
		for left := p.row/2 + random.IntN(2*p.row); left > 0; {
			word := p.words[rank.Uint64()] + p.gaps[random.IntN(len(p.gaps))]
			line.WriteString(word)
			left -= utf8.RuneCountInString(word)
			inRow += utf8.RuneCountInString(word)
			if inRow >= p.row {
				line.WriteByte('\n')
				inRow = 0
			}
		}
		lines = append(lines, line.String()+p.words[rank.Uint64()]+p.stop)
	}
	return lines
}
