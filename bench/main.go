// Command bench times replique and its peers in turn, in one process.
//
//	go -C bench run . [-seed N] [-json] [-only NAME,…]
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/ebreplique/replique/bench/storygen"
)

var sizes = []int{1_000, 100_000}

// row is a comparison at one size. Ratio is Peer over Ours.
type row struct {
	Name  string  `json:"name"`
	Ours  float64 `json:"ours"`
	Peer  float64 `json:"peer"`
	Ratio float64 `json:"ratio"`
}

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "the seed of the generated stories")
	asJSON := flag.Bool("json", false, "print one JSON object a comparison, at the worse of the two sizes")
	only := flag.String("only", "", "the comparisons to run, with commas between")
	flag.Parse()

	if !*asJSON {
		fmt.Printf("%-8s %7s %10s %10s  %-10s %6s %5s\n", "name", "lines", "ours", "peer", "unit", "ratio", "goal")
	}
	for _, c := range comparisons {
		if *only != "" && !slices.Contains(strings.Split(*only, ","), c.name) {
			continue
		}
		var worst row
		for i, size := range sizes {
			ours, peer := c.measure(must(storygen.New(c.workload, size, *seed)))
			if i == 0 || peer/ours < worst.Ratio {
				worst = row{c.name, ours, peer, peer / ours}
			}
			if !*asJSON {
				fmt.Printf("%-8s %7d %10.1f %10.1f  %-10s %6.1f %5.0f\n", c.name, size, ours, peer, c.unit, peer/ours, c.goal)
			}
		}
		if *asJSON {
			check(json.NewEncoder(os.Stdout).Encode(worst))
		}
	}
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
