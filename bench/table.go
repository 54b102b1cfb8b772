package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

// result is a comparison on a story of so many lines.
type result struct {
	lines      int
	ours, peer float64
}

func (r result) ratio() float64 { return r.peer / r.ours }

// table prints every result as text, or the worst of each comparison as JSON.
type table struct{ asJSON bool }

func (t table) printHeader() {
	if !t.asJSON {
		fmt.Printf("%-8s %7s %10s %10s  %-10s %6s %5s\n", "name", "lines", "ours", "peer", "unit", "ratio", "goal")
	}
}

func (t table) print(c comparison, results ...result) {
	if !t.asJSON {
		for _, r := range results {
			fmt.Printf("%-8s %7d %10.1f %10.1f  %-10s %6.2f %5g\n", c.name, r.lines, r.ours, r.peer, c.unit, r.ratio(), c.goal)
		}
		return
	}
	worst := slices.MinFunc(results, func(a, b result) int { return cmp.Compare(a.ratio(), b.ratio()) })
	check(json.NewEncoder(os.Stdout).Encode(struct {
		Name  string  `json:"name"`
		Ours  float64 `json:"ours"`
		Peer  float64 `json:"peer"`
		Ratio float64 `json:"ratio"`
	}{c.name, worst.ours, worst.peer, worst.ratio()}))
}
