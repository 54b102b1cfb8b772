package report

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

// shapes give the targets of a node's choices, among so many nodes.
var shapes = map[string]func(r *rand.Rand, node, of int) []int{
	"apart": func(*rand.Rand, int, int) []int { return nil },
	"loops": func(_ *rand.Rand, node, _ int) []int { return []int{node, node} },
	"chain": func(_ *rand.Rand, node, _ int) []int { return []int{node + 1, 0} },
	"braid": func(r *rand.Rand, node, _ int) []int {
		return []int{node + 1 + r.IntN(3), node + r.IntN(8), node - r.IntN(4)}
	},
	"tangle": func(r *rand.Rand, _, of int) []int { return []int{r.IntN(of), r.IntN(of), r.IntN(of)}[:r.IntN(4)] },
	"hub": func(r *rand.Rand, node, of int) []int {
		if node == 0 {
			return r.Perm(of)
		}
		return []int{0}
	},
	"dense": func(r *rand.Rand, _, of int) []int { return r.Perm(of)[:min(of, 12)] },
}

func generate(shape string, nodes int, seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 1))
	var script strings.Builder
	for node := range nodes {
		fmt.Fprintf(&script, ":= n%d\nAna: This is room %[1]d, and it is much like the others.\n", node)
		for _, to := range shapes[shape](r, node, nodes) {
			switch {
			case to < 0 || to >= nodes:
			case r.IntN(4) == 0:
				fmt.Fprintf(&script, "=> n%d\n", to)
			default:
				fmt.Fprintf(&script, "-> On\n    => n%d\n", to)
			}
		}
		script.WriteString("---\n")
	}
	return script.String()
}

func (b box) rectangle() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.W, b.Y+b.H) }

func TestNothingOverlapsAndEveryExitIsWired(t *testing.T) {
	for shape := range shapes {
		for seed, nodes := range []int{1, 2, 5, 9, 16, 24, 40, 500} {
			s := storyOf(t, Options{MaxStates: 1}, "a.rep", generate(shape, nodes, uint64(seed)), "b.rep", generate(shape, 3, 0))
			if problem := checkLayout(s); problem != "" {
				t.Errorf("%s of %d: %s", shape, nodes, problem)
			}
		}
	}
}

func checkLayout(s *story) string {
	wired := map[link]bool{}
	for _, w := range s.Wires {
		wired[link{w.From, w.To}] = true
		if w.To == nowhere {
			continue
		}
		if end := w.Points[len(w.Points)-1]; !image.Pt(end[0], end[1]).In(s.Nodes[w.To].Box.rectangle().Inset(-1)) {
			return fmt.Sprintf("the wire %v misses its target", w)
		}
	}
	var placed []image.Rectangle
	for _, n := range s.Nodes {
		boxes := []box{n.Box}
		for _, e := range n.Exits {
			boxes = append(boxes, e.Box)
			if !wired[link{n.index, e.To}] {
				return fmt.Sprintf("no wire leads from %s to %s", n.Name, e.Target)
			}
		}
		for _, b := range boxes {
			if frame := s.Files[n.File].Box.rectangle(); !b.rectangle().In(frame) || !frame.In(s.Size.rectangle()) {
				return fmt.Sprintf("%v of %s is outside its file", b, n.Name)
			}
			for _, other := range placed {
				if other.Overlaps(b.rectangle()) {
					return fmt.Sprintf("%v of %s overlaps %v", b, n.Name, other)
				}
			}
			placed = append(placed, b.rectangle())
		}
	}
	return ""
}

func TestTheSameProjectGivesTheSamePage(t *testing.T) {
	var pages [2]bytes.Buffer
	for i := range pages {
		if err := Write(&pages[i], load(t, "a.rep", generate("braid", 80, 1)), Options{}); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(pages[0].Bytes(), pages[1].Bytes()) {
		t.Error("the pages differ")
	}
}

func FuzzLayout(f *testing.F) {
	for shape := range shapes {
		f.Add(shape, uint8(20), uint64(7))
	}
	f.Fuzz(func(t *testing.T, shape string, nodes uint8, seed uint64) {
		if shapes[shape] == nil {
			shape = []string{"braid", "tangle"}[seed%2]
		}
		if problem := checkLayout(storyOf(t, Options{MaxStates: 1}, "a.rep", generate(shape, int(nodes)%60+1, seed))); problem != "" {
			t.Error(problem)
		}
	})
}

func FuzzScripts(f *testing.F) {
	f.Add(":= start\nA: b #c\n-> d [if $e]\n    => start\n---\n")
	f.Add("---\na\n---\n# B\n\n- `C?` d `E()` => [f](#b)\n\n| g |\n|-|\n\n```mermaid\nh\n```\n")
	f.Add("label a:\n    choice \"b {c}\":\n        jump a\n    choose\n")
	f.Fuzz(func(t *testing.T, script string) {
		p := load(t, "a.rep", script, "b.dialogue.md", script, "c.rumor", script, "d.phrases", script)
		if err := Write(io.Discard, p, Options{MaxStates: 20}); err != nil {
			t.Error(err)
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	for _, shape := range []string{"braid", "tangle", "hub", "dense"} {
		for _, nodes := range []int{500, 5000} {
			b.Run(fmt.Sprint(shape, "-", nodes), func(b *testing.B) {
				p := load(b, "a.rep", generate(shape, nodes, 1))
				for b.Loop() {
					if err := Write(io.Discard, p, Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
