package dialogue

import "github.com/ebreplique/replique/internal/program"

// Project is a folder of compiled scripts. It never changes, so any number of
// stories and goroutines can share one. Files lists its scripts, Nodes a
// script's nodes, and Diagnostics what loading found.
type Project = program.Project
