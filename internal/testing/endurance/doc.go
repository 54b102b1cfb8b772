// Package endurance holds only tests, which try to crash, hang or bloat the
// whole library through its public packages.
package endurance
