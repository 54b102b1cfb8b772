// Command wide times every feature, through the public packages and the
// replique binary, on projects of many shapes and at two sizes.
//
//	go -C bench run ./wide [-only NAME,…] [-lines N] [-rounds N] [-keep DIR] [-cpuprofile FILE]
//
// Each cell is the milliseconds of CPU time at ten times the usual size, and
// how many times longer that is than at the usual size: ×10 is linear. A dash
// marks a feature that does not apply to a shape.
//
// As WebAssembly it times only what a game does, and cannot write translations:
// give it the -keep folder of a native run.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"
)

// A measure is not repeated once it has taken this long in all.
const enough = 500 * time.Millisecond

func main() {
	only := flag.String("only", "", "the features and shapes to time, separated by commas")
	lines := flag.Int("lines", 5000, "the usual size of a project")
	rounds := flag.Int("rounds", 3, "how often to repeat a short measure, of which the least is kept")
	dir := flag.String("keep", "", "write the projects to this folder, and leave them there")
	profile := flag.String("cpuprofile", "", "profile the features that run in this process")
	flag.Parse()
	if *dir == "" {
		*dir = must(os.MkdirTemp("", "wide"))
		defer os.RemoveAll(*dir)
	}
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	printTable(os.Stdout, must(filepath.Abs(*dir)), *lines, *rounds, strings.FieldsFunc(*only, func(r rune) bool { return r == ',' }))
}

func printTable(out io.Writer, dir string, lines, rounds int, only []string) {
	columns, only := named(shapes, only, func(s shape) string { return s.name })
	possible, binary := inGame, filepath.Join(dir, "replique.exe")
	if runtime.GOOS != "js" {
		possible = features
		build(binary)
	}
	rows, only := named(possible, only, func(f feature) string { return f.name })
	if len(only) > 0 {
		log.Fatalf("no feature or shape is named %q", only[0])
	}
	var projects [][2]*project
	fmt.Fprintf(out, "%-12s", fmt.Sprint(10*lines, " lines"))
	for _, s := range columns {
		projects = append(projects, [2]*project{newProject(s, lines, dir, binary), newProject(s, 10*lines, dir, binary)})
		fmt.Fprintf(out, "%10s", s.name)
	}
	for _, f := range rows {
		fmt.Fprintf(out, "\n%-12s", f.name)
		for _, sizes := range projects {
			cell := "-"
			if sizes[0].has&f.needs == f.needs {
				usual, large := least(rounds, f, sizes[0]), least(rounds, f, sizes[1])
				cell = fmt.Sprintf("%.*f ×%-2.0f", decimals(large), large.Seconds()*1000, float64(large)/float64(usual))
			}
			fmt.Fprintf(out, " %9s", cell)
		}
	}
	fmt.Fprintln(out)
}

func decimals(d time.Duration) int {
	if d < 10*time.Millisecond {
		return 1
	}
	return 0
}

// named returns the items that names lists, or all if it lists none, and the other names.
func named[T any](all []T, names []string, nameOf func(T) string) (items []T, others []string) {
	for _, name := range names {
		if i := slices.IndexFunc(all, func(item T) bool { return nameOf(item) == name }); i >= 0 {
			items = append(items, all[i])
		} else {
			others = append(others, name)
		}
	}
	if items == nil {
		return all, others
	}
	return items, others
}

func least(rounds int, f feature, p *project) time.Duration {
	start := time.Now()
	times := []time.Duration{f.time(p)}
	for len(times) < rounds && time.Since(start) < enough {
		times = append(times, f.time(p))
	}
	return slices.Min(times)
}

// build builds the binary in its own module, which lists what it needs.
func build(binary string) {
	root := must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/ebreplique/replique").Output())
	command := exec.Command("go", "build", "-C", strings.TrimSpace(string(root)), "-o", binary, "./cmd/replique")
	command.Stderr = os.Stderr
	check(command.Run())
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
