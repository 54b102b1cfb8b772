package main

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/ebreplique/replique/bench/storygen"
)

// luaStory is a story compiled once, in a state with a small stack and only
// the base and coroutine libraries. Each runner is a thread.
type luaStory struct {
	state *lua.LState
	dice  *storygen.Dice
	start *lua.LFunction
}

// newLua returns a state that has loaded nothing yet.
func newLua() luaStory {
	state := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 8, RegistrySize: 128})
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenCoroutine} {
		state.Push(state.NewFunction(open))
		state.Call(0, 0)
	}
	state.SetGlobal("roll", state.NewFunction(func(l *lua.LState) int {
		l.Push(lua.LNumber(storygen.Roll(l.CheckInt(1))))
		return 1
	}))
	dice := new(storygen.Dice)
	state.SetGlobal("random", state.NewFunction(func(l *lua.LState) int {
		l.Push(lua.LNumber(dice.Between(l.CheckInt(1), l.CheckInt(2))))
		return 1
	}))
	return luaStory{state: state, dice: dice}
}

func (s luaStory) load(files []string) luaStory {
	nodes := s.state.NewTable()
	for _, source := range files {
		chunk := must(parse.Parse(strings.NewReader(source), "story"))
		s.state.Push(s.state.NewFunctionFromProto(must(lua.Compile(chunk, "story"))))
		s.state.Push(nodes)
		s.state.Call(1, 0)
	}
	s.start = nodes.RawGetString("start").(*lua.LFunction)
	return s
}

// play runs a new thread until the player has seen enough, or to the end.
func (s luaStory) play(p *player) {
	s.dice.Reset()
	thread, _ := s.state.NewThread()
	answer := []lua.LValue{s.state.NewTable()}
	for !p.done() {
		status, err, stop := s.state.Resume(thread, s.start, answer...)
		check(err)
		if status != lua.ResumeYield {
			return
		}
		answer = answer[:0]
		switch text := func(i int) string { return string(stop[i].(lua.LString)) }; stop[0].(lua.LNumber) {
		case 1:
			p.line(text(1), text(2))
		case 2:
			answer = append(answer, lua.LNumber(1+p.choose(text(1), text(2), text(3), stop[4] == lua.LTrue)))
		default:
			p.command(text(1), text(2), int(stop[3].(lua.LNumber)))
		}
	}
}
