package explore

import (
	"cmp"
	"slices"

	"github.com/ebreplique/replique/internal/code/program"
)

// speeches returns the instructions of the lines and choices in the scripts
// where play starts, and in all that those jump into.
func (s *search) speeches(entries []int32) (pcs []int32) {
	inScope := make([]bool, len(s.Files))
	fileAt := func(pc int32) int32 { return s.Nodes[s.nodeAt[pc]].File }
	jumpsFrom := func(file int32, list []int32) []int32 {
		for _, node := range s.Nodes[s.Files[file].Nodes.Start:s.Files[file].Nodes.End] {
			for _, in := range s.Code[s.Stmts[node.Stmt].Start:s.Stmts[node.Stmt].End] {
				switch in.Op {
				case program.OpJump, program.OpDetour, program.OpJumpWith:
					list = append(list, fileAt(in.C))
				case program.OpDrawPool:
					for _, storylet := range cmp.Or(s.Pools[constantText(s.Program, in.B)], &program.Pool{}).Storylets {
						list = append(list, s.Nodes[storylet.Node].File)
					}
				}
			}
		}
		return list
	}
	for _, pc := range entries {
		spread(fileAt(pc), jumpsFrom, mark(inScope))
	}
	for pc, shown := range s.shown {
		if shown && !inScope[fileAt(int32(pc))] { // a computed jump has led there
			spread(fileAt(int32(pc)), jumpsFrom, mark(inScope))
		}
	}
	for stmt := range int32(len(s.Stmts)) {
		if pc := s.SpeechPC(stmt); pc != program.None && inScope[fileAt(pc)] {
			pcs = append(pcs, pc)
		}
	}
	return pcs
}

// unmarked returns the places of the instructions that have no mark, sorted, each once.
func (s *search) unmarked(pcs []int32, marks []bool) (places []Place) {
	for _, pc := range pcs {
		if !marks[pc] {
			places = append(places, s.place(pc))
		}
	}
	slices.SortFunc(places, Place.compare)
	return slices.Compact(places)
}
