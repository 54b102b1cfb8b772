package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/tools/play"
	"github.com/ebreplique/replique/internal/tools/world"
	"github.com/ebreplique/replique/runner"
)

// linesPerPage keeps a long speech, or a loop of lines, from scrolling past unread.
const linesPerPage = 20

// prompt plays for a writer: it prints text, and reads the numbers of choices.
type prompt struct {
	in          *bufio.Scanner
	out         *bufio.Writer
	interactive bool
	colour      bool
	// unread counts the events shown since the writer last answered.
	unread int
}

func newPrompt(out *bufio.Writer) *prompt {
	return &prompt{in: bufio.NewScanner(os.Stdin), out: out, interactive: isTerminal(os.Stdin) && isTerminal(os.Stdout), colour: wantsColour(os.Stdout)}
}

func (p *prompt) player(answers []int) play.Player {
	given := len(answers)
	next := play.Answers(answers, p.ask)
	return play.Player{
		Show: func(event play.Event) error {
			if given > 0 {
				p.unread = 0 // do not page through what --choose replays
			}
			return p.show(event)
		},
		Answer: p.askResult,
		Choose: func(group play.Event) (int, bool) {
			index, ok := next(group)
			given--
			if ok && (given >= 0 || !p.interactive) {
				fmt.Fprintln(p.out, ">", index+1)
			}
			return index, ok
		},
	}
}

func (p *prompt) show(event play.Event) error {
	p.unread++
	if p.interactive && p.unread > linesPerPage && event.Kind == play.Line {
		if _, ok := p.read("(Enter for more, q to quit) "); !ok {
			return errQuit
		}
	}
	text := event.String()
	if p.colour && event.Kind != play.Line && event.Kind != play.Choices {
		text = "\x1b[2m" + text + "\x1b[0m"
	}
	_, err := fmt.Fprintln(p.out, text)
	return err
}

// read returns a line of input, or false if the writer quits.
func (p *prompt) read(question string) (string, bool) {
	if p.interactive {
		fmt.Fprint(p.out, question)
	}
	p.unread = 0
	if p.out.Flush() != nil || !p.in.Scan() {
		return "", false
	}
	answer := strings.TrimSpace(p.in.Text())
	return answer, !strings.EqualFold(answer, "q")
}

func (p *prompt) ask(group play.Event) (int, bool) {
	for {
		answer, ok := p.read("> ")
		if !ok {
			return 0, false
		}
		if n, err := strconv.Atoi(answer); err == nil && n >= 1 && n <= len(group.Choices) && group.Choices[n-1].Available {
			return n - 1, true
		}
		fmt.Fprintln(p.out, "Type the number of an available choice, or q to quit.")
	}
}

// askResult reads a command's result: a TOML value such as true or 3, or else the words as they are typed.
func (p *prompt) askResult(*runner.Runner, dialogue.Command) (dialogue.Value, error) {
	typed, ok := p.read("answer> ")
	if !ok {
		return dialogue.Value{}, errQuit
	}
	if !p.interactive {
		fmt.Fprintln(p.out, ">", diag.Printable(typed))
	}
	if result, isTOML := world.ParseValue(typed); isTOML {
		return dialogue.Value(result), nil
	}
	return dialogue.String(typed), nil
}
