package project

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/tree"
)

// unbuilt refuses the forms that parse, but that the compiler does not have yet.
func unbuilt(file *tree.File, found []diag.Diagnostic) []diag.Diagnostic {
	if diag.Count(found, diag.Error) > 0 {
		return nil
	}
	report := source.Report{File: file.Source}
	visit := func(element tree.Element) bool {
		if isUnbuilt(element) {
			report.Errorf(element.Where(), "unexpected-text-in-bracket", "this form cannot be played yet")
		}
		return true
	}
	for _, node := range file.Nodes {
		tree.WalkElement(node, visit)
	}
	for _, phrase := range file.Phrases {
		tree.WalkPhrase(phrase.Body, visit)
	}
	return report.Diagnostics
}

func isUnbuilt(element tree.Element) bool {
	switch e := element.(type) {
	case *tree.List, *tree.Index, *tree.For, *tree.Await, *tree.Storylet:
		return true
	case *tree.Var:
		return e.Binding.Computed
	case *tree.Node:
		return len(e.Locals) > 0
	case *tree.Let:
		return slices.ContainsFunc(e.Keys, func(step tree.Step) bool { return step.Index != nil })
	case *tree.Jump:
		return e.Computed != nil
	case *tree.Pick:
		return e.Pool != "" || e.PerRunner || e.Mode.String() == "fresh"
	case *tree.Branch:
		return e.PerRunner
	case *tree.Option:
		return e.PerRunner
	case *tree.Choice:
		return e.PerRunner || e.Timeout != nil || hasForks(e.Text.Rich)
	case *tree.Line:
		return e.Continues || hasForks(e.Text.Rich) || hasForks(e.ComputedSpeaker)
	}
	return false
}

func hasForks(rich *tree.Rich) bool {
	return rich != nil && slices.ContainsFunc(rich.Parts, func(part tree.Part) bool { return part.Fork != tree.NoFork })
}
