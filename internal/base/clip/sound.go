package clip

import "fmt"

// CheckRate refuses a sample rate that comes of damage, and could stretch a second into hours.
func CheckRate(rate int) error {
	const lowest, highest = 4000, 384000
	if rate < lowest || rate > highest {
		return fmt.Errorf("its sample rate is %d Hz, which is not from %d to %d", rate, lowest, highest)
	}
	return nil
}
