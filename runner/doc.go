// Package runner steps dialogues with no engine and no plugin: on a server, in
// a test, or under a front end of your own.
//
// A [Story] holds what a project's dialogues share, and each of its [Runner]s
// plays one dialogue. [Runner.Start], [Runner.Advance] and [Runner.Select] move
// a runner to its next stop, and [Runner.State] says what kind of stop that is.
// A [Host] answers what the scripts ask of the game.
//
// A story and its runners belong to one goroutine at a time. Separate stories
// share nothing that changes, even over one project.
package runner
