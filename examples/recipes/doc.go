// Package recipes holds only tests. Each has the Go of one recipe in
// docs/recipes.md, and plays it with the script that the page shows.
package recipes
