// Package repo holds only tests, of the repository as a whole: the direction
// of its imports, and the snippets and links of its manual.
package repo
