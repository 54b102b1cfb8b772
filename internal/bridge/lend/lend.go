// Package lend lets package storytest borrow a game's answers from its plugin,
// with nothing in the public API for it.
package lend

import "github.com/ebreplique/replique/runner"

// Host returns the host of an *ebreplique.Runner's plugin. From a call of
// standIn until giveBack, the game reads its variables from that story and
// runner in place of its own. Package ebreplique sets it.
var Host func(lender any) (host runner.Host, standIn func(*runner.Story, *runner.Runner), giveBack func())
