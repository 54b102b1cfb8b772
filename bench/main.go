// Command bench times replique and its peers in turn, in one process.
//
//	go -C bench run . [-seed N] [-json] [-only NAME,…]
package main

import (
	"flag"
	"log"
	"slices"
	"strings"
	"sync"

	"github.com/ebreplique/replique/bench/storygen"
)

var sizes = []storygen.Size{{Lines: 1_000, Files: 10}, {Lines: 100_000, Files: 100}}

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "the seed of the generated stories")
	asJSON := flag.Bool("json", false, "print one JSON object a comparison, at the worse of the two sizes")
	only := flag.String("only", "", "the comparisons to run, with commas between")
	header := flag.Bool("header", true, "print the names of the columns")
	flag.Parse()
	wanted := func(name string) bool { return *only == "" || slices.Contains(strings.Split(*only, ","), name) }

	out := table{*asJSON}
	if *header {
		out.printHeader()
	}
	// Ebitengine ties this goroutine to a thread, which slows each collection. A game's Update runs on another.
	var timing sync.WaitGroup
	timing.Go(func() {
		for _, c := range comparisons {
			if wanted(c.name) {
				out.print(c, c.atEachSize(*seed)...)
			}
		}
	})
	timing.Wait()
	compareDrawing(wanted, *seed, out)
}

func (c comparison) atEachSize(seed uint64) (results []result) {
	for _, size := range sizes {
		ours, peer := c.measure(must(storygen.New(c.workload, size, seed)))
		results = append(results, result{size.Lines, ours, peer})
	}
	return results
}

func check(err error) {
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func must[T any](result T, err error) T {
	check(err)
	return result
}
