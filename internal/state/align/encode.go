package align

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/program"
)

// kindLetters names the kinds in fingerprints, whatever numbers the program gives them.
var kindLetters = [...]byte{
	program.StmtNode: 'N', program.StmtLine: 'l', program.StmtCommand: 'c', program.StmtLet: 'v', program.StmtJump: 'j',
	program.StmtDetour: 'd', program.StmtExit: 'x', program.StmtPause: 'p', program.StmtClear: 'k', program.StmtMenu: 'm',
	program.StmtIf: 'I', program.StmtGroup: 'G', program.StmtPick: 'P', program.StmtBranch: 'B', program.StmtChoice: 'C',
	program.StmtOption: 'O', program.StmtWhile: 'W', program.StmtOffer: 'F', program.StmtLabel: 'L', program.StmtEmpty: 'e',
}

var letters = string(kindLetters[:])

// maxDepth bounds an outline. One level of a script can be two here, an if and its branch; the rest is to spare.
const maxDepth = 4 * source.MaxNesting

var errMalformed = errors.New("a fingerprint is malformed")

// appendRecord appends a kind's letter, a bit for each field that is not 0, and those fields.
func appendRecord(data []byte, kind program.StmtKind, fields []uint32) []byte {
	var present uint64
	for i, field := range fields {
		if field != 0 {
			present |= 1 << i
		}
	}
	data = binary.AppendUvarint(append(data, kindLetters[kind]), present)
	for _, field := range fields {
		if field != 0 {
			data = binary.LittleEndian.AppendUint32(data, field)
		}
	}
	return data
}

// readRecord fills in fields, and returns the kind and what follows the record.
func readRecord(data []byte, fields []uint32) (program.StmtKind, []byte, error) {
	if len(data) == 0 {
		return 0, nil, errMalformed
	}
	kind := strings.IndexByte(letters, data[0])
	present, size := binary.Uvarint(data[1:])
	if kind < 0 || size <= 0 || present>>len(fields) != 0 {
		return 0, nil, errMalformed
	}
	data = data[1+size:]
	for i := range fields {
		if present&(1<<i) != 0 {
			if len(data) < 4 {
				return 0, nil, errMalformed
			}
			fields[i] = binary.LittleEndian.Uint32(data)
			data = data[4:]
		}
	}
	return program.StmtKind(kind), data, nil
}

func (w Words) put(fields []uint32) {
	fields[0], fields[1], fields[2], fields[3] = uint32(w[0]), uint32(w[0]>>32), uint32(w[1]), uint32(w[1]>>32)
}

func wordsIn(fields []uint32) Words {
	return Words{uint64(fields[0]) | uint64(fields[1])<<32, uint64(fields[2]) | uint64(fields[3])<<32}
}

// Append appends the outline as saves hold it: for each statement, its depth and a record.
func (o Outline) Append(data []byte) []byte {
	for i := range o {
		fields := [8]uint32{o[i].Hash, o[i].Who, o[i].ID, 7: o[i].Stem}
		o[i].Words.put(fields[3:])
		data = appendRecord(binary.AppendUvarint(data, uint64(o[i].Depth)), o[i].Kind, fields[:])
	}
	return data
}

// ReadOutline reads what [Outline.Append] wrote. It refuses an outline that no node could have.
func ReadOutline(data []byte) (Outline, error) {
	o := Outline{}
	var open []program.StmtKind // the last statement, and all that hold it
	for len(data) > 0 {
		depth, size := binary.Uvarint(data)
		if size <= 0 || depth > uint64(min(len(open), maxDepth)) {
			return nil, errMalformed
		}
		var fields [8]uint32
		kind, rest, err := readRecord(data[size:], fields[:])
		if err != nil || (depth == 0) != (len(o) == 0) || (depth == 0) != (kind == program.StmtNode) {
			return nil, errMalformed
		}
		leavesBlockEmpty := int(depth) < len(open) && holdsAny(open[len(open)-1])
		if leavesBlockEmpty || depth > 0 && !canHold(open[depth-1], kind) {
			return nil, errMalformed
		}
		data = rest
		open = append(open[:depth], kind)
		o = append(o, Stmt{Kind: kind, Depth: uint16(depth), Hash: fields[0], Who: fields[1], ID: fields[2], Words: wordsIn(fields[3:]), Stem: fields[7]})
	}
	if len(o) == 0 || holdsAny(o[len(o)-1].Kind) {
		return nil, errMalformed
	}
	return o, nil
}

func holdsAny(kind program.StmtKind) bool {
	return holdsArms(kind) || IsArm(kind) ||
		kind == program.StmtNode || kind == program.StmtWhile || kind == program.StmtOffer || kind == program.StmtLabel
}

func canHold(outer, inner program.StmtKind) bool {
	return holdsAny(outer) && holdsArms(outer) == IsArm(inner)
}

// Append appends the deeds as saves hold them: a record each.
func (d Deeds) Append(data []byte) []byte {
	for _, deed := range d {
		fields := [8]uint32{deed.Hash, deed.Stem}
		deed.Words.put(fields[4:])
		if deed.SoleHash {
			fields[2] = 1
		}
		if deed.SoleStem {
			fields[3] = 1
		}
		data = appendRecord(data, deed.Kind, fields[:])
	}
	return data
}

// ReadDeeds reads what [Deeds.Append] wrote.
func ReadDeeds(data []byte) (deeds Deeds, _ error) {
	for len(data) > 0 {
		var fields [8]uint32
		kind, rest, err := readRecord(data, fields[:])
		if err != nil || len(deeds) == maxDeeds {
			return nil, errMalformed
		}
		data = rest
		deeds = append(deeds, Deed{Stmt{Kind: kind, Hash: fields[0], Stem: fields[1], Words: wordsIn(fields[4:])}, fields[2] != 0, fields[3] != 0})
	}
	return deeds, nil
}

// Append appends the sketch as saves hold it: one record.
func (s *Sketch) Append(data []byte) []byte {
	fields := [22]uint32{s.Hash, s.Header, s.ID}
	copy(fields[3:], s.Commands[:])
	copy(fields[7:], s.Others[:])
	s.Words[0].put(fields[12:])
	s.Words[1].put(fields[16:])
	copy(fields[20:], s.Around[:])
	return appendRecord(data, s.Kind, fields[:])
}

// ReadSketch reads what [Sketch.Append] wrote.
func ReadSketch(data []byte) (Sketch, error) {
	var fields [22]uint32
	kind, rest, err := readRecord(data, fields[:])
	if err != nil || len(rest) > 0 {
		return Sketch{}, errMalformed
	}
	return Sketch{
		Kind: kind, Hash: fields[0], Header: fields[1], ID: fields[2], Commands: [4]uint32(fields[3:]), Others: [5]uint32(fields[7:]),
		Words: [2]Words{wordsIn(fields[12:]), wordsIn(fields[16:])}, Around: [2]uint32(fields[20:]),
	}, nil
}
