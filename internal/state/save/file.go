package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ebreplique/replique/internal/base/value"
)

const (
	format = "ebreplique-save"
	// Version is that of the saves that this release writes.
	Version = 2
	// MaxSize bounds a save's bytes.
	MaxSize = 64 << 20
	// maxValues bounds what it decodes to, since `{},` is three bytes in a file and hundreds in memory.
	maxValues = 8_000_000
)

// errTooLarge is the refusal of a save that is over a limit.
var errTooLarge = fmt.Errorf("it is over the limit of %d MiB, or of %d values", MaxSize>>20, maxValues)

func isTooLarge(data []byte) bool {
	const valuesPerContainer = 4
	count := func(mark string) int { return bytes.Count(data, []byte(mark)) }
	return len(data) > MaxSize || count(",")+valuesPerContainer*(count("{")+count("[")) > maxValues
}

type file struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Story
	Outlines []*Outline `json:"outlines,omitempty"`
	// Checksum covers the compact form of all the rest. It is left out of a save that was edited on purpose.
	Checksum string `json:"checksum,omitempty"`
}

// Encode returns a story as JSON. Equal stories give equal bytes.
func Encode(story *Story) ([]byte, error) {
	f := file{Format: format, Version: Version, Story: *story}
	indexes := map[*Outline]int{}
	held := 0
	for _, runner := range story.Runners {
		held += runner.sizeOfLocals()
		if held > MaxSize {
			return nil, errTooLarge
		}
		for _, ref := range runner.Refs() {
			index, listed := indexes[ref.Outline]
			if !listed {
				index = len(f.Outlines)
				f.Outlines = append(f.Outlines, ref.Outline)
				indexes[ref.Outline] = index
			}
			ref.Index = index
		}
	}
	data, err := json.Marshal(&f)
	if err != nil {
		return nil, err
	}
	data = data[:len(data)-len("}")]
	data = append(data, ending(checksum(data))...)
	if isTooLarge(data) {
		return nil, errTooLarge
	}
	return data, nil
}

// sizeOfLocals returns about how many bytes the locals of a runner's calls take. A recursion
// may pass one large value on ten thousand times, and writing them all would run out of memory.
func (r *Runner) sizeOfLocals() (size int) {
	for _, call := range r.Calls {
		for _, local := range call.Locals {
			size = min(size+value.Size([]value.Value{local.Value.Value}), MaxSize+1)
		}
	}
	return size
}

func checksum(unclosed []byte) string { return fmt.Sprintf("%016x", xxhash.Sum64(unclosed)) }

func ending(checksum string) string { return `,"checksum":"` + checksum + `"}` }

// Decode reads a save, and checks all that a runner will rely on. Its error is worded for [Refuse].
func Decode(data []byte) (*Story, error) {
	if isTooLarge(data) {
		return nil, errTooLarge
	}
	if !bytes.HasPrefix(data, []byte("{")) { // an editor may have added a byte order mark, or saved as UTF-16
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	var f file
	err := json.Unmarshal(data, &f)
	switch {
	case f.Format == format && f.Version > Version:
		return nil, fmt.Errorf("its format has the version %d, and this release reads up to %d; update the game", f.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("it is cut short or damaged (%w)", err)
	case f.Format != format || f.Version < 1:
		return nil, errors.New("it is no save of a story")
	case !utf8.Valid(data):
		return nil, errors.New("it is not UTF-8 text: it is damaged, or was edited and saved as Windows-1252; save it as UTF-8")
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("it is damaged (%w)", err)
	}
	if !f.intact(data) {
		return nil, errors.New("it has changed since it was written; if that was meant, delete its `checksum`")
	}
	for _, runner := range f.Runners {
		if f.Version == 1 && runner.Menu != nil && runner.Menu.Picks == 0 {
			runner.Menu.DrawsUnknown = true
		}
	}
	return &f.Story, nil
}

// intact reports whether the checksum fits the bytes or, since a game or a database
// may have indented the JSON or sorted its keys, what they encode to again.
func (f file) intact(data []byte) bool {
	sum := f.Checksum
	if unclosed, ok := bytes.CutSuffix(data, []byte(ending(sum))); sum == "" || ok && checksum(unclosed) == sum {
		return true
	}
	f.Checksum = ""
	compact, err := json.Marshal(&f)
	return err == nil && checksum(compact[:len(compact)-len("}")]) == sum
}
