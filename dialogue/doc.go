// Package dialogue holds the words that the other packages share: values,
// lines, choices, commands, tags, markup, errors and loaded projects.
//
// Every one of them is safe to keep for ever. Slices belong to whoever
// receives them; tags, markup and dicts are read-only views.
package dialogue
