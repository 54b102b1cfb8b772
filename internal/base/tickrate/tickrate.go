// Package tickrate lets package ui tell the plugin, which imports no engine, how fast the engine runs.
package tickrate

// Seconds returns the game time that one update stands for. It is nil in a game that does not link package ui.
var Seconds func() float64
