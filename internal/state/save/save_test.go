package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
)

// sample has two runners in a node that is a line and then a command.
func sample() *Story {
	outline := &Outline{File: "main.rep", Name: "shop", Statements: Statements{
		{Kind: program.StmtNode}, {Kind: program.StmtLine, Depth: 1, Hash: 7}, {Kind: program.StmtCommand, Depth: 1, Hash: 8},
	}}
	random := RandomState(new(NewRandom(new(uint64(1)))))
	return &Story{
		Variables: Variables{"gold": {value.Int(5)}},
		Nodes: []Node{{
			File: "main.rep", Name: "shop", Visits: 2, Sketch: Sketch{&align.Sketch{Kind: program.StmtNode, Hash: 1}},
			Blocks: []Block{{Sketch: Sketch{&align.Sketch{Kind: program.StmtBranch, Hash: 2}}, Cell: Cell{Played: 1}}},
		}},
		Runners: []*Runner{
			{Key: "ida", Random: random, State: AtLine, At: &Place{Ref: Ref{Outline: outline, Statement: 1}, Passed: []int32{2}}},
			{Key: "tom", Random: random, State: AtCommand, At: &Place{Ref: Ref{Outline: outline, Statement: 2}, Over: true}, Command: &Command{Name: "give"}},
		},
	}
}

// sampleV1 is sample in version 1 of the format.
const sampleV1 = `{"format":"ebreplique-save","version":1,"variables":{"gold":5},` +
	`"nodes":[{"file":"main.rep","name":"shop","sketch":"TgEBAAAA","visits":2,"blocks":[{"sketch":"QgECAAAA","played":1}]}],` +
	`"runners":[{"key":"ida","random":"njd5uX9KfBaBT3ElxjY0jg==","state":"line","at":{"outline":0,"statement":1,"passed":[2]}},` +
	`{"key":"tom","random":"njd5uX9KfBaBT3ElxjY0jg==","state":"command","at":{"outline":0,"statement":2,"over":true},"command":{"name":"give"}}],` +
	`"outlines":[{"file":"main.rep","name":"shop","statements":"AE4AAWwBBwAAAAFjAQgAAAA"}],"checksum":"d51eba9fca46e916"}`

// sampleV2 is the same in version 2, which only adds keys.
var sampleV2 = strings.NewReplacer(`"version":1`, `"version":2`, "d51eba9fca46e916", "f0a7346a94500b0e").Replace(sampleV1)

func TestTheLatestVersionIsWrittenAndEachIsRead(t *testing.T) {
	if data, err := Encode(sample()); err != nil || string(data) != sampleV2 {
		t.Errorf("got  %s, %v\nwant %s", data, err, sampleV2)
	}
	for _, data := range []string{sampleV1, sampleV2} {
		if story, err := Decode([]byte(data)); err != nil || !reflect.DeepEqual(story, sample()) {
			t.Errorf("%s reads back as %+v, %v", data, story, err)
		}
	}
}

func TestValuesComeBackExactly(t *testing.T) {
	dict := value.NewDict([]value.Entry{{Key: "\xff", Value: value.Float(2)}, {Key: "n", Value: value.Int(math.MinInt64)}})
	for _, want := range []value.Value{
		{}, value.Bool(false), value.Int(math.MaxInt64), value.Float(1), value.Float(0.1), value.Float(1e300),
		value.String(""), value.String("café <\"b\">"), value.String("\xff\xfe"), value.String("\x00AA=="), dict,
	} {
		data, err := Encode(&Story{Variables: Variables{"v": {want}}})
		if err != nil {
			t.Fatal(err)
		}
		story, err := Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		if got := story.Variables["v"].Value; got.Kind() != want.Kind() || got.String() != want.String() {
			t.Errorf("%s came back from %s as %s", want, data, got)
		}
	}
}

func TestASaveMayBeLaidOutAnew(t *testing.T) {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal([]byte(sampleV1), &keys); err != nil {
		t.Fatal(err)
	}
	sorted, err := json.MarshalIndent(keys, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{sorted, []byte("\ufeff" + sampleV1 + "\r\n")} {
		if story, err := Decode(data); err != nil || !reflect.DeepEqual(story, sample()) {
			t.Errorf("%v:\n%s", err, data)
		}
	}
}

func TestADamagedSaveIsRefusedWithItsCause(t *testing.T) {
	unchecked := regexp.MustCompile(`,"checksum":"\w+"`).ReplaceAllString(sampleV1, "")
	edit := func(old, now string) string { return strings.Replace(unchecked, old, now, 1) }
	if _, err := Decode([]byte(edit(`"gold":5`, `"gold":6`))); err != nil {
		t.Errorf("a save with no checksum cannot be edited: %v", err)
	}
	for data, want := range map[string]string{
		strings.Replace(sampleV1, `"gold":5`, `"gold":6`, 1): "delete its `checksum`",
		sampleV1[:len(sampleV1)/2]:                           "cut short",
		`{"level":3}`:                                        "no save of a story",
		edit(`"version":1`, `"version":99`):                  "update the game",
		edit(`"gold"`, "\"g\xf6ld\""):                        "not UTF-8",
		edit(`"gold":5`, `"gold":[1e999]`):                   "out of range",
		edit(`"gold":5`, `"gold":99999999999999999999`):      "out of range",
		edit(`"visits":2`, `"visits":-2`):                    "the node \"shop\"",
		edit(`"played":1`, `"played":-1`):                    "the node \"shop\"",
		edit(`"key":"tom"`, `"key":"ida"`):                   "another's key",
		edit(`"statement":1`, `"statement":3`):               "a statement that the save lacks",
		edit(`"outline":0`, `"outline":1`):                   "a statement that the save lacks",
		edit(`"passed":[2]`, `"passed":[9]`):                 "stands where none can",
		edit(`"state":"line"`, `"state":"pause"`):            "does not fit its place",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q, for %s", err, want, data)
		}
	}
}

func TestWriteSortsRunnersAndRefusesTwoOfOneKey(t *testing.T) {
	story := sample()
	story.Runners[0], story.Runners[1] = story.Runners[1], story.Runners[0]
	if data, err := Write(story); err != nil || string(data) != sampleV2 {
		t.Errorf("got %s, %v", data, err)
	}
	story.Runners[0].Key = "tom"
	_, err := Write(story)
	if failure, ok := errors.AsType[*diag.Failure](err); !ok || failure.Code != "duplicate-runner-key" {
		t.Errorf("got %v", err)
	}
}

func TestADraftAddsToTheSaveThatItBeginsWith(t *testing.T) {
	draft, err := NewDraft([]byte(sampleV1))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(draft.AddRunner("tom", nil), draft.AddRunner("zoe", new(uint64(1)))); err != nil {
		t.Fatal(err)
	}
	draft.SetVariable("tom", "gold", value.Int(9)) // the save shows that this one is shared
	draft.SetVariable("tom", "met", value.Bool(true))

	want := sample()
	want.Variables["gold"] = Value{value.Int(9)}
	want.Runners[1].Variables = Variables{"met": {value.Bool(true)}}
	want.Runners = append(want.Runners, &Runner{Key: "zoe", State: Idle, Random: want.Runners[0].Random})
	got, err := Write(draft.Story())
	if wanted, _ := Encode(want); err != nil || !bytes.Equal(got, wanted) {
		t.Errorf("got  %s, %v\nwant %s", got, err, wanted)
	}
}
