package runner

import (
	"cmp"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/save"
)

// Draft makes a save with no project, of what a game has set up before its project has loaded.
type Draft struct {
	saved *save.Story
	// byKey holds the saved runners, and added the keys of those that the game has made.
	byKey map[save.Text]*save.Runner
	added map[save.Text]bool
}

// NewDraft begins with a save or, for nil, with a story at its beginning. It fails with invalid-save.
func NewDraft(data []byte) (*Draft, error) {
	d := &Draft{saved: &save.Story{}, byKey: map[save.Text]*save.Runner{}, added: map[save.Text]bool{}}
	if data != nil {
		var err error
		if d.saved, err = save.Decode(data); err != nil {
			return nil, invalidSave(err)
		}
	}
	for _, saved := range d.saved.Runners {
		d.byKey[saved.Key] = saved
	}
	return d, nil
}

// AddRunner is [Story.NewRunner], for one that is not transient. It fails with duplicate-runner-key.
func (d *Draft) AddRunner(key string, seed *uint64) error {
	text := save.TextOf(key)
	if d.added[text] {
		return duplicateKey(text)
	}
	if d.added[text] = true; d.byKey[text] == nil {
		var r Runner
		r.seed(seed)
		d.byKey[text] = &save.Runner{Key: text, State: save.Idle, Random: randomState(&r.random)}
		d.saved.Runners = append(d.saved.Runners, d.byKey[text])
	}
	return nil
}

// SetVariable writes a shared variable or, given the key of an added runner,
// the one that it knows by the name. Loading tells which of those are shared.
func (d *Draft) SetVariable(key, name string, v dialogue.Value) {
	text, holder := save.TextOf(norm.NFC.String(name)), &d.saved.Variables
	if _, isShared := d.saved.Variables[text]; key != "" && !isShared {
		holder = &cmp.Or(d.byKey[save.TextOf(key)], &save.Runner{}).Variables
	}
	if *holder == nil {
		*holder = save.Variables{}
	}
	(*holder)[text] = save.Value{Value: v}
}

// Save is [Story.Save].
func (d *Draft) Save() ([]byte, error) { return encode(d.saved) }
