package endurance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/ebreplique"
	"github.com/ebreplique/replique/internal/testing/randstory"
)

var updates = flag.Int("updates", 40_000, "the length of the soak test")

// soak is a game that does everything at random.
type soak struct {
	t       *testing.T
	random  *rand.Rand
	handle  *assets.Handle
	talk    *ebreplique.Plugin
	runners []*ebreplique.Runner
	// versions are edits of one project, which has a story in each syntax.
	versions []fstest.MapFS
	mains    []string
	save     []byte
	lines    int
}

func newSoak(t *testing.T) *soak {
	s := &soak{t: t, random: rand.New(rand.NewPCG(3, 4)), versions: []fstest.MapFS{{}, {}, {}, {}}}
	for _, syntax := range randstory.Syntaxes {
		story, folder := randstory.New(7, randstory.Options{Syntax: syntax, Nodes: 8}), "in"+string(syntax)+"-files/"
		s.mains = append(s.mains, folder+story.Main())
		for _, version := range s.versions {
			for name, file := range story.Files() {
				if name == "replique.toml" {
					version[name] = file
				} else {
					version[folder+name] = file
				}
			}
			story.Edit()
		}
	}
	s.handle = assets.Load(s.versions[0], ".")
	s.talk = ebreplique.NewWithOptions(s.handle, &ebreplique.Options{Logger: quiet})
	if err := s.talk.Wait(); err != nil {
		t.Fatal(err)
	}
	s.talk.Command("act", func(...ebreplique.Value) int { return 1 })
	for i := range 1000 {
		s.runners = append(s.runners, s.attach(i))
	}
	return s
}

func (s *soak) attach(i int) *ebreplique.Runner {
	r := s.talk.Attach(i, s.mains[i%len(s.mains)], &ebreplique.RunnerOptions{Key: fmt.Sprint(i), Seed: new(uint64(i)), Rewind: i % 2 * 8})
	s.talk.AddSubject(ebreplique.RepliqueSubject{Name: "Self", Entity: i, Runners: []*ebreplique.Runner{r}})
	return r
}

func (s *soak) poke() {
	i := s.random.IntN(len(s.runners))
	r := s.runners[i]
	stop, waits := r.Current()
	switch roll := s.random.IntN(100); {
	case roll == 0:
		s.talk.RemoveEntity(i)
		s.runners[i] = s.attach(i)
	case roll == 1:
		r.Stop()
	case roll == 2:
		r.Restart("")
	case roll == 3:
		r.FastForward()
	case roll < 8 && r.CanRewind():
		if err := r.Rewind(); err != nil {
			s.t.Fatal(err)
		}
	case !r.Running():
		r.Start("")
	case stop.Kind == ebreplique.ChoicesMessage:
		choices := slices.DeleteFunc(stop.Group.Choices, func(c ebreplique.Choice) bool { return !c.Available })
		s.talk.Select(stop.Token, choices[s.random.IntN(len(choices))].Index)
	case waits:
		s.talk.Advance(stop.Token)
	}
}

func (s *soak) update(tick int) {
	s.poke()
	s.poke()
	var err error
	switch tick % 4000 {
	case 1000:
		s.save, err = s.talk.Save()
	case 2000:
		s.handle.ReloadFrom(s.versions[s.random.IntN(len(s.versions))], ".") // it lands at some later update
	case 3000:
		err = s.talk.Load(s.save)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.talk.Update()
	for m := range s.talk.Messages() {
		if m.Kind == ebreplique.LineMessage {
			s.lines++
		}
		if m.Fatal {
			s.t.Fatal(m.Err)
		}
	}
}

func (s *soak) liveHeap() float64 {
	if _, err := s.handle.Wait(); err != nil {
		s.t.Fatal(err)
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

func TestAThousandRunnersKeepFlatMemory(t *testing.T) {
	s := newSoak(t)
	var heap []float64
	for tick := 1; tick <= *updates; tick++ {
		s.update(tick)
		if tick%(*updates/5) == 0 {
			heap = append(heap, s.liveHeap())
		}
	}
	t.Logf("%d lines in %d updates; MiB live after each fifth: %.2f", s.lines, *updates, heap)
	if s.lines < *updates/2 || heap[4] > heap[1]*1.2 {
		t.Error("too few lines, or the heap grows")
	}
	runtime.KeepAlive(s)
}
