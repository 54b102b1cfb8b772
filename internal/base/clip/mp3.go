package clip

import (
	"bufio"
	"fmt"
)

// StartMP3 readies a file for the MP3 decoder, and refuses one that it would garble.
func StartMP3(file *bufio.Reader) error {
	if err := skipTags(file); err != nil {
		return err
	}
	start, _ := file.Peek(file.Size()) // the decoder tells of a file that is cut short
	return checkFrames(start)
}

// skipTags passes over an MP3's ID3 tags. The decoder would allocate whatever size one claims, up to 512 MiB.
func skipTags(file *bufio.Reader) error {
	const headerBytes, sizeAt = 10, 6
	for {
		header, err := file.Peek(headerBytes)
		if err != nil || string(header[:3]) != "ID3" {
			return err
		}
		size := 0
		for _, digit := range header[sizeAt:] {
			size = size<<7 | int(digit)
		}
		if _, err := file.Discard(headerBytes + size); err != nil {
			return err
		}
	}
}

// mpeg2Rates gives the kbit/s for each value of that field in a frame's header.
var mpeg2Rates = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}

// checkFrames looks for a frame that the decoder takes to be a byte shorter than it is, which turns
// the sound to noise. That is a padded one at 22,050 Hz, at bit rates such as 32 and 96 kbit/s.
func checkFrames(data []byte) error {
	const headerBytes, sampleRate = 4, 22050
	for len(data) >= headerBytes {
		isMPEG2Layer3 := data[0] == 0xFF && data[1]&0xFE == 0xF2
		kilobits, hasThatRate, padding := mpeg2Rates[data[2]>>4], data[2]>>2&3 == 0, int(data[2]>>1&1)
		if !isMPEG2Layer3 || !hasThatRate || kilobits == 0 {
			return nil
		}
		twice := 144_000 * kilobits / sampleRate
		size := twice/2 + padding
		if (twice+padding)/2 != size {
			return fmt.Errorf("the decoder garbles 22,050 Hz at %d kbit/s; encode it at 64 or 128, or as Ogg Vorbis", kilobits)
		}
		data = data[min(size, len(data)):]
	}
	return nil
}
