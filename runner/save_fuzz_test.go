package runner_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
	"github.com/ebreplique/replique/internal/testing/randstory"
	"github.com/ebreplique/replique/runner"
)

// corpus is saves with no checksum, and each one's project before and after some edits.
type corpus struct {
	saves    [][]byte
	projects []*dialogue.Project
}

func newCorpus(t testing.TB) (c corpus) {
	for seed := range uint64(2) {
		for _, syntax := range randstory.Syntaxes {
			story := randstory.New(seed, randstory.Options{Syntax: syntax, Nodes: 2})
			s := newSession(t, playtest.LoadBroken(t, story.Files()), weather)
			for range 4 {
				story.Edit()
			}
			edited := playtest.LoadBroken(t, story.Files())
			for n := range 20 {
				s.answer(n)
				data := s.save()
				c.saves = append(c.saves, append(data[:len(data)-len(`,"checksum":"0123456789abcdef"}`)], '}'))
				c.projects = append(c.projects, s.story.Project(), edited)
			}
		}
	}
	return c
}

// loadAndPlay checks that a save is either refused, or leaves a story that plays and saves.
func loadAndPlay(t *testing.T, project *dialogue.Project, data []byte) (loaded bool) {
	s := newSession(t, project, weather)
	if _, err := s.story.Load(data); err != nil {
		s.expect(errorCode(err), "invalid-save")
		return false
	}
	for range 12 {
		s.stop()
		if _, err := newSession(t, project, weather).story.Load(s.save()); err != nil {
			t.Fatalf("after loading %s, a save is refused: %v", data, err)
		}
		if s.State() != runner.AtChoices {
			_ = s.Advance() // a script may fail on edited variables
			continue
		}
		_ = s.Select(slices.IndexFunc(s.Choices().Choices, func(c dialogue.Choice) bool { return c.Available }))
	}
	s.rewindAll()
	return true
}

func FuzzLoad(f *testing.F) {
	c := newCorpus(f)
	for i := 0; i < len(c.saves); i += 5 {
		f.Add(c.saves[i], uint(2*i+i%2))
	}
	f.Fuzz(func(t *testing.T, data []byte, project uint) {
		loadAndPlay(t, c.projects[project%uint(len(c.projects))], data)
	})
}

// meddle changes, removes or adds one thing somewhere in decoded JSON.
func meddle(random *rand.Rand, v any) any {
	switch v := v.(type) {
	case map[string]any:
		keys := append(slices.Sorted(maps.Keys(v)), []string{"over", "within", "passed", "picks", "rest", "blank", "inserts"}[random.IntN(7)])
		key := keys[random.IntN(len(keys))]
		if _, isTop := v["runners"]; isTop && random.IntN(4) > 0 {
			key = "runners"
		}
		v[key] = meddle(random, v[key])
		return v
	case []any:
		if len(v) > 0 && random.IntN(8) == 0 {
			return append(v, v[0])
		} else if len(v) > 0 {
			i := random.IntN(len(v))
			v[i] = meddle(random, v[i])
			return v
		}
	case float64:
		return v + float64(random.IntN(9)-4)
	}
	others := []any{nil, true, random.IntN(12), []any{random.IntN(30)}, map[string]any{"picks": 2}, "ready", "line", "choices", "pause"}
	return others[random.IntN(len(others))]
}

func TestHandEditedSaves(t *testing.T) {
	c, random, loaded := newCorpus(t), rand.New(rand.NewPCG(1, 2)), 0
	for n := range 50 * int(*stories) {
		i := n % len(c.saves)
		var decoded any
		if err := json.Unmarshal(c.saves[i], &decoded); err != nil {
			t.Fatal(err)
		}
		for range 1 + random.IntN(2) {
			decoded = meddle(random, decoded)
		}
		if data, _ := json.Marshal(decoded); loadAndPlay(t, c.projects[2*i+random.IntN(2)], data) {
			loaded++
		}
	}
	if loaded == 0 {
		t.Error("every edit was refused, so nothing was tried")
	}
}
