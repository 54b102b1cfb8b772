package lsp

import (
	"slices"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/front/rep"
)

// locals returns the parameters and locals that can be seen from what is being typed.
// That line is seldom in the tree, so the blocks around it are told from indentation.
func (c *completion) locals() (names []string) {
	src := c.file.Source
	lines := slices.Collect(rep.Lines(source.New("", src.Text[:c.typed.End])))
	last := len(lines)
	// declaring holds the numbers of the lines whose declarations count.
	declaring := map[int]bool{last: lines[last-1].Kind != rep.Local}
	level := lines[last-1].Level()
	for number := last - 1; number > 0 && lines[number].Kind != rep.Header; number-- {
		switch line := lines[number-1]; {
		case line.Kind == rep.Empty:
		case line.Kind == rep.Header || line.Level() < level:
			declaring[number] = true
			level = line.Level()
		default:
			declaring[number] = line.Kind == rep.Local && line.Level() == level
		}
	}
	for _, m := range c.indexOf(c.file).mentions {
		if m.kind == localKind && m.defines && m.Start != c.typed.Start && declaring[src.LineOf(m.Start)] {
			names = append(names, m.name)
		}
	}
	return names
}
