// Package runner steps through dialogues with no engine and no plugin: on a
// server, in a test, or under a front end of your own. A game in Ebitengine
// wants package ebreplique instead.
//
//	r := runner.NewStory(project, nil).NewRunner("gate.rep", nil)
//	for err = r.Start("start"); err == nil && r.Running(); {
//		switch r.State() {
//		case runner.AtChoices:
//			err = r.Select(0)
//			continue
//		case runner.AtLine:
//			fmt.Println(r.Line().Text)
//		}
//		err = r.Advance()
//	}
//
// A [Story] is one playthrough of a project: its variables, and its memory of
// what has played. Each of its [Runner]s plays one dialogue at a time.
//
// A runner plays until it has something for you: a line, choices, a command, a
// pause or a clear. That is a stop, and [Runner.State] says which kind it is.
// [Runner.Advance] and [Runner.Select] go on to the next. When a script calls
// one of the game's functions, the story's [Host] answers.
//
// Use a story and its runners from one goroutine at a time. Separate stories
// share nothing that changes, so a server can give each player one, all over
// the same project.
package runner
