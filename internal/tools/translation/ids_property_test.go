package translation_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Real words, in their real proportions, since unrelated sentences share the small ones.
var (
	smallWords = strings.Fields("the the the you you I I a a to to it and of is that in for me my not we have this with was your there be will")
	largeWords = strings.Fields(`harbour lantern captain winter bridge market letter brother morning river stone candle garden window
		soldier promise silver kitchen mountain stranger daughter thunder orchard ladder wagon village secret supper blanket tower
		remember carry follow listen return borrow whisper gather forget answer travel notice believe mend hide wait know think want
		bring leave find keep tell open sell break count watch never always perhaps tomorrow already quietly again before enough
		broken golden empty heavy careful hungry narrow bitter honest clever frozen little old good long dark late warm last
		road door coin bread horse sword ship rain fire night king wolf key map well mill rope salt song debt name home friend time`)
	stockLines = []string{"Yes.", "No.", "Thank you.", "Goodbye.", "..."}
	speakers   = []string{"Ana", "Bo", "Cy"}
)

// said is a line of a story that is being edited. Copies and rewordings keep its family.
type said struct {
	speaker, text string
	family        int
	// id is the one that it had at the last update.
	id       string
	reworded bool
}

type draft struct {
	*rand.Rand
	nodes    [][]*said
	families int
	replaced int
}

func (d *draft) word() string {
	if d.IntN(2) == 0 {
		return smallWords[d.IntN(len(smallWords))]
	}
	return largeWords[d.IntN(len(largeWords))]
}

func (d *draft) newLine() *said {
	line := &said{speaker: speakers[d.IntN(len(speakers))]}
	if d.IntN(10) == 0 {
		stock := d.IntN(len(stockLines))
		line.text, line.family = stockLines[stock], -1-stock
		return line
	}
	words := make([]string, 4+d.IntN(11))
	for i := range words {
		words[i] = d.word()
	}
	d.families++
	line.text, line.family = strings.Join(words, " ")+".", d.families
	return line
}

// reword fixes a typo, or replaces, adds or drops up to a third of the words.
func (d *draft) reword(line *said) {
	words := strings.Fields(strings.TrimSuffix(line.text, "."))
	kind := d.IntN(4)
	for range 1 + d.IntN(max(len(words)/3, 1)) {
		switch at := d.IntN(len(words)); kind {
		case 0:
			words[at] += "s"
		case 1:
			words[at] = d.word()
		case 2:
			words = slices.Insert(words, at, d.word())
		default:
			words = slices.Delete(words, at, at+1)
		}
	}
	line.text, line.reworded = strings.Join(words, " ")+".", true
}

func (d *draft) put(node int, line *said) {
	d.nodes[node] = slices.Insert(d.nodes[node], d.IntN(len(d.nodes[node])+1), line)
}

func (d *draft) edit() {
	node := d.IntN(len(d.nodes))
	if len(d.nodes[node]) < 3 {
		d.put(node, d.newLine())
		return
	}
	at, elsewhere := d.IntN(len(d.nodes[node])), node
	if d.IntN(2) == 0 {
		elsewhere = d.IntN(len(d.nodes))
	}
	switch line := d.nodes[node][at]; d.IntN(8) {
	case 0:
		d.put(node, d.newLine())
	case 1:
		d.nodes[node] = slices.Delete(d.nodes[node], at, at+1)
	case 2: // the hardest case: other text by the same speaker, in the same place
		d.nodes[node][at] = d.newLine()
		d.nodes[node][at].speaker = line.speaker
		d.replaced++
	case 3:
		d.nodes[node] = slices.Delete(d.nodes[node], at, at+1)
		d.put(elsewhere, line)
	case 4:
		d.put(elsewhere, &said{speaker: line.speaker, text: line.text, family: line.family})
	default:
		if line.family > 0 && !line.reworded && strings.Count(line.text, " ") >= 3 {
			d.reword(line)
		}
	}
}

func (d *draft) script(extension string) string {
	forms := map[string][3]string{
		".rep":         {":= n%d\n", "%s: %s\n", "---\n"},
		".dialogue.md": {"# n%d\n\n", "%s: %s\n\n", ""},
		".rumor":       {"label n%d:\n", "    say %s \"%s\"\n", ""},
	}[extension]
	var out strings.Builder
	for i, lines := range d.nodes {
		fmt.Fprintf(&out, forms[0], i)
		for _, line := range lines {
			fmt.Fprintf(&out, forms[1], line.speaker, line.text)
		}
		out.WriteString(forms[2])
	}
	return out.String()
}

func TestIDsFollowRandomEdits(t *testing.T) {
	const rounds = 6
	var reworded, kept, replaced, mistaken int
	for seed := range uint64(60) {
		d := &draft{Rand: rand.New(rand.NewPCG(seed, 6)), nodes: make([][]*said, 8)}
		for range 120 {
			d.put(d.IntN(len(d.nodes)), d.newLine())
		}
		extension, files := []string{".rep", ".dialogue.md", ".rumor"}[seed%3], folder{}
		families := map[string]*said{}
		for round := range rounds {
			files["main"+extension] = d.script(extension)
			lines, ids := slices.Concat(d.nodes...), files.ids(t)
			files.write(files.begin(t))
			if len(ids) != len(lines) || !slices.Equal(files.ids(t), ids) {
				t.Fatalf("seed %d, round %d: updating story.pot changed the ids", seed, round)
			}
			holders := map[string]*said{}
			for i, line := range lines {
				if holders[ids[i]] != nil {
					t.Fatalf("seed %d, round %d: two lines have the id %s", seed, round, ids[i])
				}
				if old := families[ids[i]]; old == nil && line.id != "" && !line.reworded && !slices.Contains(ids, line.id) {
					t.Errorf("seed %d, round %d: %q lost its id, and had not changed", seed, round, line.text)
				} else if old != nil && old.family != line.family {
					mistaken++
					if !lookAlike(old.text, line.text) {
						t.Errorf("seed %d, round %d: the id of %q has passed to %q", seed, round, old.text, line.text)
					}
				}
				holders[ids[i]], families[ids[i]] = line, new(*line)
			}
			for i, line := range lines {
				// Of a line and its copy, either may count as the original.
				heir := holders[line.id]
				if line.id != "" && line.reworded {
					reworded++
					if heir != nil && heir.family == line.family {
						kept++
					}
				}
				line.id, line.reworded = ids[i], false
			}
			for edits := 0; edits < 20 && round < rounds-1; edits++ {
				d.edit()
			}
		}
		replaced += d.replaced
	}
	t.Logf("%d of %d reworded lines kept their ids; %d of %d replacements looked like a rewording", kept, reworded, mistaken, replaced)
	if reworded < 1000 || 100*kept < 99*reworded || 100*mistaken > replaced {
		t.Fail()
	}
}

// lookAlike reports whether two texts have a long word, or two words running, in
// common. Chance gives some such pairs, and nothing tells those from a rewording.
func lookAlike(a, b string) bool {
	words, other := strings.Fields(strings.TrimSuffix(a, ".")), " "+strings.TrimSuffix(b, ".")+" "
	for i, word := range words {
		if len(word) >= 4 && strings.Contains(other, " "+word) || i > 0 && strings.Contains(other, " "+words[i-1]+" "+word+" ") {
			return true
		}
	}
	return false
}
