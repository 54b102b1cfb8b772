package align

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Words sums up a text in 16 bytes, from which its likeness to another can be estimated.
//
// "Hello" has the trigrams " he", "hel", "ell", "llo" and "lo ". Each is hashed into
// one of 32 bins, and a bin keeps 4 bits of the highest hash that fell in it, or 0
// if none did. Two texts then agree in about as many bins as they share trigrams.
// The method is called one-permutation MinHash.
type Words [2]uint64

const wordBins = 32

// trigrams appends a hash of each run of three letters, blind to case and to
// punctuation. Unlike words, trigrams see through typos and need no spaces.
func trigrams(hashes []uint32, text string) []uint32 {
	const runeBits, twoSpaces = 21, ' '<<21 | ' '
	window := uint64(' ') // the last three runes
	push := func(r rune) {
		next := (window<<runeBits | uint64(r)) & (1<<(3*runeBits) - 1)
		if next&(1<<(2*runeBits)-1) == twoSpaces {
			return
		}
		window = next
		if window>>(2*runeBits) != 0 {
			high, low := bits.Mul64(window, 0x9e3779b97f4a7c15)
			hashes = append(hashes, uint32(high^low>>32))
		}
	}
	for _, r := range text {
		// Of the symbols, only ASCII's count as punctuation. That is part of the save format.
		if r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r) || r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.IsPunct(r)) {
			r = ' '
		}
		push(unicode.ToLower(r))
	}
	push(' ')
	return hashes
}

func wordsOf(text string) Words {
	if text == "" {
		return Words{}
	}
	var highest bins
	for _, hash := range trigrams(make([]uint32, 0, 128), text) {
		highest.add(hash)
	}
	return highest.words()
}

// bins holds the highest hash that has fallen in each.
type bins [wordBins]uint32

func (b *bins) add(hash uint32) { b[hash%wordBins] = max(b[hash%wordBins], hash) }

func (b *bins) words() (w Words) {
	for bin, hash := range b {
		if hash != 0 {
			w[bin/16] |= uint64(1+hash/wordBins%15) << (bin % 16 * 4)
		}
	}
	return w
}

// filled takes 16 bins, and returns one bit for each that is not 0.
func filled(bins uint64) uint64 {
	bins |= bins >> 2
	return (bins | bins>>1) & 0x1111111111111111
}

// size counts the bins that are filled.
func (w Words) size() int { return bits.OnesCount64(filled(w[0])) + bits.OnesCount64(filled(w[1])) }

// likeness estimates the share of their trigrams that two texts have in common, from 0 to 1.
// Unrelated sentences seldom reach 0.1, and one with a word or two changed keeps about half.
func (w Words) likeness(v Words) float64 {
	var either, both, equal int
	for i := range w {
		a, b := filled(w[i]), filled(v[i])
		either += bits.OnesCount64(a | b)
		both += bits.OnesCount64(a & b)
		equal += bits.OnesCount64(a &^ filled(w[i]^v[i]))
	}
	if either == 0 {
		return 0
	}
	// One bin in 15 is equal by chance.
	return max(float64(15*equal-both), 0) / float64(14*either)
}

// shared counts what two sorted sets have in common.
func shared(a, b []uint32) (count int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
			count++
		}
	}
	return count
}

// keys appends the keys of a [ranking]: ten runs of three bins. Texts that are much alike share at least one.
func (w Words) keys(keys []uint32) []uint32 {
	for band := range uint32(10) {
		if bins := uint32(w[band/5] >> (band % 5 * 12) & 0xfff); bins != 0 {
			keys = append(keys, band<<12|bins)
		}
	}
	return keys
}
