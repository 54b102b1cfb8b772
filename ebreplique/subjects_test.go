package ebreplique

import (
	"testing"

	"github.com/ebreplique/replique/dialogue"
)

type actor struct {
	angry, mage bool
	mana        float64
}

func registerFeatures(p *Plugin) {
	Feature(p, "Angry", func(a *actor) bool { return a.angry })
	FeatureValue(p, "Mana", func(a *actor) (float64, bool) { return a.mana, a.mage })
}

func TestFeaturesAreReadLive(t *testing.T) {
	g := startedGame(t, "[Mira has Angry] [Mira has Mana] [Mira.Mana] [Rock has Angry]", "=> start")
	registerFeatures(g.Plugin)
	mira := &actor{mage: true}
	g.AddSubject(RepliqueSubject{Name: "Mira", Entity: mira})
	g.AddSubject(RepliqueSubject{Name: "Rock", Entity: 7})
	g.expect("false true 0 false")
	mira.angry, mira.mana = true, 2.5
	Feature(g.Plugin, "Angry", func(id int) bool { return id == 7 })
	g.next("true true 2.5 true")
}

func TestAQuestionAboutASubjectIsNeverQuietlyFalse(t *testing.T) {
	for question, code := range map[string]string{
		"Nobody has Calm":  "unknown-feature",
		"Nobody has Angry": "unknown-subject",
		"Twin.Mana":        "ambiguous-subject",
		"Mira.Mana":        "feature-not-held",
		"Mira.Angry":       "feature-has-no-value",
	} {
		g := startedGame(t, "["+question+"]")
		registerFeatures(g.Plugin)
		for _, name := range []string{"Mira", "Twin", "Twin"} {
			g.AddSubject(RepliqueSubject{Name: name, Entity: &actor{}})
		}
		g.expect("!!"+code, "failed")
	}
}

func TestASubjectsScope(t *testing.T) {
	g := startedGame(t, "Hi.")
	other := g.Attach(nil, "main.rep", nil)
	sees := func(r *Runner, want any) {
		t.Helper()
		got, err := r.Subject("Guard")
		if err != nil {
			got = string(coded(err).Code)
		}
		equal(t, got, want)
	}
	g.AddSubject(RepliqueSubject{Name: "Guard", Entity: 1})
	g.AddSubject(RepliqueSubject{Name: "Guard", Entity: 2, Runners: []*Runner{other, other}})
	sees(g.main, 1)
	sees(other, 2)
	g.AddSubject(RepliqueSubject{Name: "Guard", Entity: 3, Runners: []*Runner{other, g.main}})
	sees(other, "ambiguous-subject")
	g.AddSubject(RepliqueSubject{Name: "Guard", Entity: 3, Runners: []*Runner{}})
	sees(other, 2)
	other.Detach()
	sees(g.main, 1)
	g.RemoveSubject("Guard", 1)
	sees(g.main, "unknown-subject")
}

func TestNamesAreComparedInNFC(t *testing.T) {
	g := startedGame(t, ">> éveil()", "[Zoé has Fâchée] [\"Zoe\u0301\" has \"Fa\u0302che\u0301e\"] [clé()]")
	g.Command("e\u0301veil", func() {})
	g.Function("cle\u0301", func() int { return 1 })
	Feature(g.Plugin, "Fa\u0302che\u0301e", func(int) bool { return true })
	g.AddSubject(RepliqueSubject{Name: "Zoe\u0301", Entity: 1})
	g.expect(">>éveil", "true true 1")
}

func TestAKeyIsAnsweredByTheQueryThenAVariableThenAFeature(t *testing.T) {
	g := loadedGame(t, "main.dialogue.md", "`\"Town\"`, `\"gold\"`, `\"Bob.Mana\"`\n", "replique.toml", "[variables]\ngold = 3\nTown = \"Hidden\"")
	registerFeatures(g.Plugin)
	g.AddSubject(RepliqueSubject{Name: "Bob", Entity: &actor{mage: true, mana: 1.5}})
	g.Query(func(r *Runner, key string) (answer Value, _ error) {
		if r == g.main && key == "Town" {
			answer = dialogue.String("Brill")
		}
		return answer, nil
	})
	g.main.Start("")
	g.expect("Brill, 3, 1.5")
}
