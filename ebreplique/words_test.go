package ebreplique

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
)

func TestWordsBecomeTheTypesOfTheParameters(t *testing.T) {
	g := loadedGame(t, "main.yarn", `title: Start
---
<<ring 2 007 true 1.5 "very loud">>
<<ring {1 + 2} {4} False -3>>
<<{"ri" + "ng 5"} {"six true"} 7>>
<<ring twice 1 true 1>>
===`)
	var calls []string
	g.Command("ring", func(times int, code string, late bool, volume float64, rest ...string) {
		calls = append(calls, fmt.Sprintf("%d %q %t %g %q", times, code, late, volume, rest))
	})
	found, _ := g.Check()
	equal(t, len(found), 1)
	equal(t, fmt.Sprint(found[0].Code, ":", found[0].Line), "wrong-argument:6")

	g.main.Start("")
	g.expect(">>ring", ">>ring", ">>ring", ">>ring", "!invalid-arguments", "completed")
	equal(t, strings.Join(calls, "\n"), `2 "007" true 1.5 ["very loud"]
3 "4" false -3 []
5 "six" true 7 []`)
}

func TestAGamesFunctionMayHaveTheNameOfAnotherSyntaxsBuiltin(t *testing.T) {
	const script = "title: Start\n---\n{len(\"ab\") + 0}\n==="
	g := loadedGame(t, "main.yarn", script, "other.rep", node(`[len("ab")]`))
	g.Function("len", func(string) int { return 99 })
	found, _ := g.Check()
	equal(t, len(found), 1)
	equal(t, fmt.Sprint(found[0].File, " ", found[0].Code), "other.rep hidden-function")
	g.main.Start("")
	g.expect("99")

	g.Function("price", func() int { return 1 })
	var listed strings.Builder
	equal(t, g.WriteSchema(&listed), nil)
	files := fstest.MapFS{"main.yarn": {Data: []byte(script)}, "replique.toml": {Data: []byte(listed.String())}}
	project, err := assets.Load(files, ".").Wait()
	if err != nil {
		t.Fatal(err)
	}
	equal(t, len(project.Diagnostics()), 0)
}

func TestACommandWhoseNameIsComputedIsResumed(t *testing.T) {
	g := loadedGame(t, "main.yarn", "title: Start\n---\n<<{\"walk\"} well>>\n===")
	var calls []string
	g.Command("walk", func(call Call, place string) Flow {
		calls = append(calls, fmt.Sprint(place, " ", call.Resumed))
		return Blocking
	}, Resumable)
	g.main.Start("")
	g.Update()
	save, err := g.Save()
	equal(t, err, nil)
	equal(t, g.Load(save), nil)
	g.Update()
	equal(t, strings.Join(calls, ", "), "well false, well true")
}
