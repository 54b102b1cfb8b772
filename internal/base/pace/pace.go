//go:build !js

// Package pace keeps long work from freezing a browser, where all goroutines
// share the page's one thread and none is ever preempted.
package pace

// Tick marks a small step of work. Outside a browser it costs nothing.
func Tick() {}

// Yield marks a large step of work. Outside a browser it costs nothing.
func Yield() {}
