// Package scripttest gives tests a tree that is ready to compile, with no project around it.
package scripttest

import (
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/resolve"
	"github.com/ebreplique/replique/internal/front/schema"
	"github.com/ebreplique/replique/internal/front/syntax"
	"github.com/ebreplique/replique/internal/front/tree"
)

// Parse parses and resolves a file, in the syntax that its path stands for.
func Parse(src *source.File) (*tree.File, []diag.Diagnostic) {
	var file *tree.File
	var found []diag.Diagnostic
	if own := syntax.Of(src.Path); own.ParseAll != nil {
		files, all := own.ParseAll([]*source.File{src}, &schema.Schema{})
		file, found = files[0], all[0]
	} else {
		file, found = own.Parse(src, &schema.Schema{})
	}
	found = append(found, resolve.File(file, &schema.Schema{})...)
	diag.Sort(found)
	return file, found
}
