package save

import (
	"cmp"

	"golang.org/x/text/unicode/norm"

	"github.com/ebreplique/replique/internal/base/value"
)

// Draft makes a save while the project is still loading, of the runners and variables that the game has set up.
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
		saved, err := Decode(data)
		if err != nil {
			return nil, Refuse(err)
		}
		d.saved = saved
	}
	for _, saved := range d.saved.Runners {
		d.byKey[saved.Key] = saved
	}
	return d, nil
}

// Blank returns the save of a story at its beginning.
func Blank() []byte {
	data, _ := Encode(&Story{}) // it holds nothing that could fail
	return data
}

// AddRunner adds a runner that is not transient. It fails with duplicate-runner-key.
func (d *Draft) AddRunner(key string, seed *uint64) error {
	text := TextOf(key)
	if d.added[text] {
		return duplicateKey(text)
	}
	d.added[text] = true
	d.KeepRunner(key, seed)
	return nil
}

// KeepRunner adds a runner that has left, and whose key keeps its state.
func (d *Draft) KeepRunner(key string, seed *uint64) {
	if text := TextOf(key); d.byKey[text] == nil {
		d.byKey[text] = &Runner{Key: text, State: Idle, Random: RandomState(new(NewRandom(seed)))}
		d.saved.Runners = append(d.saved.Runners, d.byKey[text])
	}
}

// SetVariable writes a shared variable or, given the key of an added runner, a variable as that runner
// sees it. With no project to say if that one is shared, it is kept under the runner until the save is loaded.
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

// Story returns what the save holds so far.
func (d *Draft) Story() *Story { return d.saved }
