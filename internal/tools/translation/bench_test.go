package translation_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/tools/sheet"
	"github.com/ebreplique/replique/internal/tools/translation"
)

// longStory is updated, and has every line translated.
func longStory(b *testing.B, lines, perNode int, equal bool) folder {
	d := &draft{Rand: rand.New(rand.NewPCG(1, 2)), nodes: make([][]*said, lines/perNode)}
	for i := range lines {
		line := d.newLine()
		if i%8 == 0 {
			line.text = "<b>[$n]</b> " + line.text
		}
		if equal {
			line = &said{speaker: "Ana", text: "Yes."}
		}
		d.nodes[i/perNode] = append(d.nodes[i/perNode], line)
	}
	files := folder{"replique.toml": french, "main.rep": d.script(".rep")}
	files.write(files.begin(b))
	var fields []string
	for _, line := range files.lines(b) {
		fields = append(fields, line.ID, line.Source, "Voilà : "+line.Source)
	}
	files["locale/fr.po"] = entries(fields...)
	files.write(files.begin(b))
	return files
}

func BenchmarkLocale(b *testing.B) {
	for _, shape := range []struct {
		name           string
		lines, perNode int
	}{{"usual", 10_000, 20}, {"usual", 100_000, 20}, {"one-node", 100_000, 100_000}, {"equal", 100_000, 20}} {
		b.Run(fmt.Sprint(shape.name, shape.lines), func(b *testing.B) {
			files := longStory(b, shape.lines, shape.perNode, shape.name == "equal")
			whole, project := files.fs(), files.load(b)
			exported := sheet.Write(files.begin(b).Translations[0].Export())
			bare := folder{"main.rep": files["main.rep"]}.fs()
			files["main.rep"] = strings.Replace(strings.Replace(files["main.rep"], " king ", " queen ", 100), "Yes.", "Yes!", 100)
			edited := files.fs()
			for _, task := range []struct {
				name string
				run  func()
			}{
				{"load-bare", func() { load(b, bare) }},
				{"derive", func() { bridge.Program(load(b, bare)).Locale.ID(0) }},
				{"load", func() { load(b, whole) }},
				{"load-edited", func() { load(b, edited) }},
				{"load-translated", func() { _, _ = load(b, whole).Translate("fr") }},
				{"check", func() { translation.Check(bridge.Program(project)) }},
				{"strings", func() { u := files.begin(b); u.Changed(); u.Progress() }},
				{"sheets", func() { u := files.begin(b); u.Import("fr.csv", exported); u.Translations[0].Export() }},
			} {
				b.Run(task.name, func(b *testing.B) {
					for b.Loop() {
						task.run()
					}
				})
			}
		})
	}
}
