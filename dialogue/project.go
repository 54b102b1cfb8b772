package dialogue

import "github.com/ebreplique/replique/internal/code/program"

// Project is a folder of compiled scripts. It never changes, so any number of
// stories and goroutines can share one. Files lists its scripts, Nodes a
// script's nodes, and Diagnostics what loading found. Languages lists those
// that it has, Language is the one that it plays in, and Translate gives it in another.
type Project = program.Project
