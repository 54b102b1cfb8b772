//go:build !linux || android

package voice

// hasSound trusts Ebitengine, which on Windows plays into nothing if it must.
func hasSound() bool { return true }
