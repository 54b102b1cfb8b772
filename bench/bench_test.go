package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/bench/storygen"
)

var workloads = []string{"lines", "story", "logic"}

func TestEverySideGivesTheTranscript(t *testing.T) {
	for _, workload := range workloads {
		for seed := range uint64(5) {
			story := must(storygen.New(workload, sizes[0], seed))
			for side, play := range map[string]func(*player){
				"runner": runnerSide(story),
				"plugin": pluginSide(story),
				"game":   gameSide(story),
				"yarn":   yarnSide(story),
				"lua":    luaSide(story),
			} {
				p := &player{transcript: &strings.Builder{}}
				play(p)
				if p.transcript.String() != story.Transcript {
					t.Errorf("%s differs on %s with the seed %d", side, workload, seed)
				}
			}
		}
	}
}

func TestTheStoryHasManyFilesAndDraws(t *testing.T) {
	for _, size := range sizes {
		story := must(storygen.New("story", size, 1))
		if len(story.Rep) != size.Files || len(story.Lua) != size.Files || slices.Contains(story.Rep, "") {
			t.Errorf("%d lines: want %d files on each side, none empty", size.Lines, size.Files)
		}
		for _, wanted := range []string{"[pick]", "random(", ".rep#"} {
			if !strings.Contains(strings.Join(story.Rep, ""), wanted) {
				t.Errorf("%d lines: no %s", size.Lines, wanted)
			}
		}
	}
}

// The benchmarks run our side alone, for profiles.
func eachStory(b *testing.B, run func(*testing.B, storygen.Story)) {
	for _, workload := range workloads {
		for _, size := range sizes {
			b.Run(fmt.Sprintf("%s/%d", workload, size.Lines), func(b *testing.B) { run(b, must(storygen.New(workload, size, 1))) })
		}
	}
}

func timeStops(b *testing.B, play func(*player)) {
	p := &player{}
	for b.Loop() {
		play(p)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(p.stops), "ns/stop")
}

func BenchmarkRunner(b *testing.B) {
	eachStory(b, func(b *testing.B, story storygen.Story) {
		loaded := loadStory(projectFiles(story))
		timeStops(b, func(p *player) { playRunner(loaded, p) })
	})
}

func BenchmarkYarn(b *testing.B) {
	eachStory(b, func(b *testing.B, story storygen.Story) { timeStops(b, yarnSide(story)) })
}

func BenchmarkPlugin(b *testing.B) {
	eachStory(b, func(b *testing.B, story storygen.Story) { timeStops(b, pluginSide(story)) })
}

func BenchmarkGame(b *testing.B) {
	eachStory(b, func(b *testing.B, story storygen.Story) { timeStops(b, gameSide(story)) })
}

func BenchmarkLoad(b *testing.B)     { timeLoading(b, projectFiles) }
func BenchmarkYarnLoad(b *testing.B) { timeLoading(b, yarnFiles) }

func timeLoading(b *testing.B, filesOf func(storygen.Story) fstest.MapFS) {
	eachStory(b, func(b *testing.B, story storygen.Story) {
		files := filesOf(story)
		for b.Loop() {
			loadStory(files)
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*story.Lines()), "ns/line")
	})
}
