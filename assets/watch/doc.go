// Package watch reloads a game's scripts whenever a writer saves one.
//
// It is a package of its own so that a game which does not import it links no
// file watcher. In a browser it does nothing.
package watch
