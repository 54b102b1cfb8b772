package format_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/compile"
	"github.com/ebreplique/replique/internal/testing/scripttest"
	"github.com/ebreplique/replique/internal/tools/format"
	"github.com/ebreplique/replique/runner"
)

// transcript plays a script with seeded answers. It is nil if the script does not load.
func transcript(text string, seed uint64) (stops []string) {
	file, diagnostics := scripttest.Parse(source.New("a.rep", text))
	if diag.Count(diagnostics, diag.Error) > 0 || len(file.Nodes) == 0 {
		return nil
	}
	linked, err := compile.Link(compile.Project{Units: []*compile.Unit{compile.File(file)}})
	if err != nil {
		return nil
	}
	r := runner.NewStory(bridge.Project(linked), &runner.StoryOptions{StepLimit: 1000}).NewRunner("a.rep", &runner.Options{Seed: &seed})
	answers := rand.New(rand.NewPCG(seed, 0))
	for err = r.Start(""); err == nil && r.Running() && len(stops) < 100; {
		line, command := r.Line(), r.Command()
		stop := fmt.Sprintln(line.Speaker, "|", line.Text, slices.Collect(line.Markup.All()), command.Name, command.Args)
		for name, value := range line.Tags.All() {
			stop += name + "=" + value
		}
		choices := r.Choices().Choices
		for _, choice := range choices {
			stop += fmt.Sprintln(choice.Text, choice.Available)
		}
		if stops = append(stops, stop); len(choices) > 0 {
			err = r.Select(answers.IntN(len(choices)))
		} else {
			err = r.Advance()
		}
	}
	if failure, ok := errors.AsType[*dialogue.Error](err); ok {
		return append(stops, string(failure.Code))
	}
	return append(stops, "end")
}

// writer writes one random script twice: cleanly, and as a careless hand would.
// In its patterns, ~ is where blanks may be added or left out.
type writer struct {
	*rand.Rand
	clean, messy    strings.Builder
	indent, lineEnd string
}

func (w *writer) oneOf(options ...string) string { return options[w.IntN(len(options))] }

func (w *writer) line(depth int, pattern string) {
	pattern = strings.ReplaceAll(pattern, "@", fmt.Sprint(w.IntN(9)))
	w.clean.WriteString(strings.Repeat("    ", depth) + strings.ReplaceAll(pattern, "~", "") + "\n")
	w.messy.WriteString(w.oneOf("", "", "", " "+w.lineEnd, "\t // alone"+w.lineEnd) + strings.Repeat(w.indent, depth))
	for piece := range strings.SplitSeq(pattern, "~") {
		w.messy.WriteString(piece + w.oneOf("", " ", "  ", "\u00a0"))
	}
	w.messy.WriteString(w.oneOf("", "", "// beside") + w.lineEnd)
}

func (w *writer) block(depth int) {
	under := func(pattern string) {
		w.line(depth, pattern)
		w.block(depth + 1)
	}
	for range 1 + w.IntN(3) {
		switch kind := w.IntN(7); {
		case depth > 3 || kind < 3:
			w.line(depth, w.oneOf(
				"Ida~: ~#a:@ ~Row  <b>[$n]</b> times @. ~#b", `At 1:30\: see a://b//c @`, "Bram:~[\"//\"] @",
				"Ida:~Now ~[nowait~]~[if ~$n~%~2~==~0]", ":> ~and [if $n > @]so[else]not[/if]~[once ~per ~runner]", "[pause ~-~@~]",
				"[local $m~=~[~@~,~[~$n~]~]~]", "<=> ~count(~[~$n~,~@~]~)~[if ~$n~<~9]", `<=> ~[~"co"~+~unt~]`,
				"[let $n~+=~@~-~-~1~]", `>> ~go(~{~k~:~$n~}~,~"a  b"~,~!~true~)`,
			))
		case kind == 3:
			under(w.oneOf("[if ~$n~>~@~]", "[once~]", "[once if not~(~$n~==~@~)~]"))
			if w.IntN(2) == 0 {
				under("[elif ~$n~/~2~<=~@]")
				under("[else~]")
			}
		case kind == 4:
			w.line(depth, "[clear~]") // or the group would join one above, which has its own timeout
			under("-> ~Left  @ ~#c~[if true or $n~<~@]")
			under("-> ~Right @~[timeout ~@]")
			under("-> ~Up [$i]~[for $i ~in~[~1~,~2~]~if ~$i~>~1]")
		case kind == 5:
			under(w.oneOf("[if true]", "[for ~$i in ~keys(~{~\"a b\"~:~1~}~)~]"))
		default:
			w.line(depth, "[pick ~shuffle~]")
			w.line(depth+1, "Ida:~Maybe @.")
			w.line(depth+1, "[option ~weight ~@~+~1]")
			w.block(depth + 2)
		}
	}
}

func TestKeepsTranscriptsAndComments(t *testing.T) {
	for seed := range uint64(300) {
		w := writer{Rand: rand.New(rand.NewPCG(seed, 1))}
		w.indent, w.lineEnd = w.oneOf("\t", "  ", "   ", "    ", "        "), w.oneOf("\n", "\r\n")
		w.line(0, ":= ~start")
		w.line(0, "[let $n~=~0]")
		w.block(0)
		w.line(0, "---")
		w.line(0, ":= ~count(~$of~=~[~0~]~)")
		w.line(0, "[let $of[~-~1~]~+=~$of[0]]")
		w.line(0, "Ida:~[$of]")
		w.line(0, "---")
		messy := w.messy.String()
		want := transcript(w.clean.String(), seed)
		formatted := checkFormat(t, messy, want, seed)
		if want == nil || formatted == "" || strings.Count(formatted, "// ") != strings.Count(messy, "// ") {
			t.Fatalf("seed %d: refused, or lost a comment:\n%s\ngave\n%s", seed, messy, formatted)
		}
	}
}

// checkFormat returns text formatted, or "" if it is refused.
func checkFormat(t *testing.T, text string, want []string, seed uint64) string {
	formatted, refused := format.Text(source.New("a.rep", text))
	if len(refused) > 0 {
		return ""
	}
	if got := transcript(formatted, seed); want != nil && !slices.Equal(got, want) {
		t.Fatalf("%q became %q, which plays\n%q, not\n%q", text, formatted, got, want)
	}
	if again, refused := format.Text(source.New("a.rep", formatted)); again != formatted {
		t.Fatalf("%q became %q, and then %q %v", text, formatted, again, refused)
	}
	if strings.Join(strings.Fields(formatted), "") != strings.Join(strings.Fields(text), "") {
		t.Fatalf("%q became %q, which differs by more than blanks", text, formatted)
	}
	return formatted
}

func FuzzFormat(f *testing.F) {
	for _, c := range layouts {
		f.Add(strings.NewReplacer("$a", "true", "$b", "false").Replace(c.text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if src, refused := source.Decode("a.rep", []byte(text)); len(refused) == 0 {
			checkFormat(t, src.Text, transcript(src.Text, 1), 1)
		}
	})
}
