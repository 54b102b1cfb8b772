package clip

import (
	"bufio"
	"fmt"
)

// CheckRate refuses a sample rate that comes of damage, and could stretch a second into hours.
func CheckRate(rate int) error {
	const lowest, highest = 4000, 384000
	if rate < lowest || rate > highest {
		return fmt.Errorf("its sample rate is %d Hz, which is not from %d to %d", rate, lowest, highest)
	}
	return nil
}

// SkipTags passes over an MP3's ID3 tags. The decoder would allocate whatever size one claims, up to 512 MiB.
func SkipTags(file *bufio.Reader) error {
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
