package main

import (
	"strings"
	"testing"
)

// A feature panics if its project does not load, play or run as it should.
func TestEveryFeatureRunsOnEveryShape(t *testing.T) {
	var out strings.Builder
	printTable(&out, t.TempDir(), 20, 1, nil)
	rows := strings.Split(strings.TrimSpace(out.String()), "\n")[1:]
	if len(rows) != len(features) {
		t.Fatalf("%d rows for %d features:\n%s", len(rows), len(features), &out)
	}
	for i, row := range rows {
		if timings := strings.Count(row, "×"); timings == 0 || timings+strings.Count(row, " -") != len(shapes) {
			t.Errorf("%s lacks a cell: %s", features[i].name, row)
		}
	}
}
