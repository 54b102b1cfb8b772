package save

import (
	"cmp"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/value"
)

// Draft makes a save with no project, of what a game has set up before its project has loaded.
type Draft struct {
	saved *Story
	// byKey holds the saved runners, and added the keys of those that the game has made.
	byKey map[Text]*Runner
	added map[Text]bool
}

// NewDraft begins with a save or, for nil, with a story at its beginning. It fails with invalid-save.
func NewDraft(data []byte) (*Draft, error) {
	d := &Draft{saved: &Story{}, byKey: map[Text]*Runner{}, added: map[Text]bool{}}
	if data != nil {
		var err error
		if d.saved, err = Decode(data); err != nil {
			return nil, Refuse(err)
		}
	}
	for _, saved := range d.saved.Runners {
		d.byKey[saved.Key] = saved
	}
	return d, nil
}

// AddRunner adds a runner that is not transient. It fails with duplicate-runner-key.
func (d *Draft) AddRunner(key string, seed *uint64) error {
	text := TextOf(key)
	if d.added[text] {
		return duplicateKey(text)
	}
	if d.added[text] = true; d.byKey[text] == nil {
		d.byKey[text] = &Runner{Key: text, State: Idle, Random: RandomState(new(NewRandom(seed)))}
		d.saved.Runners = append(d.saved.Runners, d.byKey[text])
	}
	return nil
}

// SetVariable writes a shared variable or, given the key of an added runner,
// the one that it knows by the name. Loading tells which of those are shared.
func (d *Draft) SetVariable(key, name string, v value.Value) {
	text, holder := TextOf(norm.NFC.String(name)), &d.saved.Variables
	if _, isShared := d.saved.Variables[text]; key != "" && !isShared {
		holder = &cmp.Or(d.byKey[TextOf(key)], &Runner{}).Variables
	}
	if *holder == nil {
		*holder = Variables{}
	}
	(*holder)[text] = Value{Value: v}
}

// Save returns the save.
func (d *Draft) Save() ([]byte, error) { return Write(d.saved) }
