package align_test

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebreplique/replique/assets"
	"github.com/ebreplique/replique/internal/bridge"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/state/align"
)

// indexOf compiles one .rep file, in which | stands for a line break.
func indexOf(t *testing.T, script string) *align.Index {
	t.Helper()
	files := fstest.MapFS{"main.rep": {Data: []byte(strings.ReplaceAll(script, "|", "\n") + "\n")}}
	project, err := assets.Load(files, ".").Wait()
	if err != nil {
		t.Fatal(err)
	}
	return align.NewIndex(bridge.Program(project))
}

func firstNode(x *align.Index) *program.Node { return &x.Program.Nodes[0] }

// outlineOf compiles the body of a node. Its first statement has the index 1.
func outlineOf(t *testing.T, body string) align.Outline {
	t.Helper()
	x := indexOf(t, ":= shop|"+body+"|---")
	return x.Outline(firstNode(x))
}

const (
	welcome = "Tom: Welcome.|"
	gift    = `>> give("lamp")|`
	lamp    = "Tom: It burns for a week.|"
	goodbye = "Tom: Goodbye.|"
)

func TestAlign(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		want          []int32
	}{
		"unchanged":             {welcome + gift, welcome + gift, []int32{0, 1, 2}},
		"tags do not count":     {welcome + lamp, lamp + "Tom: Welcome. #warm", []int32{0, 2, 1}},
		"deleted":               {welcome + lamp + goodbye, welcome + goodbye, []int32{0, 1, align.None, 2}},
		"reworded by a new one": {lamp, "Tom: Wipe your feet.|Tom: It burns for days.", []int32{0, 2}},
		"written anew in place": {welcome + lamp + goodbye, welcome + "Tom: Mind the glass.|" + goodbye, []int32{0, 1, 2, 3}},
		"another speaker's":     {welcome + lamp + goodbye, welcome + "Ida: Mind the glass.|" + goodbye, []int32{0, 1, align.None, 3}},
		"speaker renamed":       {lamp, "Ida: It burns for a week.", []int32{0, 1}},
		"moved with its id":     {"Tom: Hm. #id:a|" + welcome, welcome + "Tom: Quite another thing. #id:a", []int32{0, 2, 1}},
		"command changed":       {welcome + gift, welcome + `>> give("torch")`, []int32{0, 1, 2}},
		"put under an if":       {welcome + gift, welcome + "[if true]|    " + gift, []int32{0, 1, 4}},
		"choices swapped":       {"-> Buy.|    " + gift + "-> Go.|    " + goodbye, "-> Go.|    " + goodbye + "-> Buy.|    " + gift, []int32{0, 1, 4, 5, 2, 3}},
	} {
		if got := align.Align(outlineOf(t, c.before), outlineOf(t, c.after)).New; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestResume(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		from          int32
		want          align.Resumption
	}{
		"a line is added above": {welcome + lamp, "Tom: Ah.|" + welcome + lamp, 2, align.Resumption{Place: align.Place{Stmt: 3}, Exact: true, Found: true}},
		"the package's example": {
			welcome + gift + lamp + goodbye, welcome + "Tom: This lamp burns for a whole week.|" + goodbye + gift,
			3, align.Resumption{Place: align.Place{Stmt: 2, Passed: []int32{4}}, Found: true},
		},
		"the line is deleted":       {welcome + gift + lamp + goodbye, welcome + gift + goodbye, 3, align.Resumption{Place: align.Place{Stmt: 2, Over: true}}},
		"the first line is deleted": {welcome + gift, gift, 1, align.Resumption{Place: align.Place{Stmt: 1}}},
		"one of two equal lines":    {welcome + lamp + lamp + gift, welcome + lamp + gift, 3, align.Resumption{Place: align.Place{Stmt: 2}, Exact: true, Found: true}},
		"the other of the two":      {welcome + lamp + lamp + gift, welcome + lamp + gift, 2, align.Resumption{Place: align.Place{Stmt: 2}, Exact: true, Found: true}},
		"the gift moves up past it": {welcome + lamp + goodbye + gift, gift + welcome + lamp + goodbye, 2, align.Resumption{Place: align.Place{Stmt: 3}, Found: true, Skipped: []int32{1}}},
		"its whole choice is gone":  {"-> Buy.|    " + lamp + "-> Go.|    " + goodbye + welcome, "-> Go.|    " + goodbye + welcome, 3, align.Resumption{Place: align.Place{Stmt: 1, Over: true}}},
	} {
		a, from := align.Align(outlineOf(t, c.before), outlineOf(t, c.after)), align.Place{Stmt: c.from}
		if got := a.Resume(from); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestMatchNodes(t *testing.T) {
	const other = "|:= well|Ida: The water is sweet here.|---"
	old := indexOf(t, ":= shop|"+welcome+gift+lamp+"---"+other)
	for after, want := range map[string]string{
		":= shop|Tom: All is new.|---":                                                   "shop",
		":= store|" + welcome + gift + lamp + goodbye + "---":                            "store",
		":= store|Tom: Ah, you.|Tom: Wipe your feet.|>> bow()|" + welcome + lamp + "---": "store",
		":= forge|Bo: Stand back from the fire.|---":                                     "",
	} {
		var olds []align.OldNode
		for i := range old.Program.Nodes {
			node := &old.Program.Nodes[i]
			olds = append(olds, align.OldNode{File: "main.rep", Name: node.Name, Sketch: old.Sketch(node.Stmt), Outline: old.Outline(node)})
		}
		got := ""
		if node := indexOf(t, after+other).MatchNodes(olds)[0]; node != nil {
			got = node.Name
		}
		if got != want {
			t.Errorf("%s: shop became %q, want %q", after, got, want)
		}
	}
}

// track follows a statement of the first node of one script into the first node of another.
func track(t *testing.T, before, after string, stmt int32) (*align.Index, align.Move) {
	t.Helper()
	old, now := indexOf(t, before), indexOf(t, after)
	move := align.Move{Tracker: now.Track(old.Outline(firstNode(old)), old.Common(firstNode(old)), firstNode(now)), From: align.Place{Stmt: stmt}}
	move.At, move.Via = move.Tracker.Resume(move.From)
	return now, move
}

func TestAPlaceFollowsIntoANodeThatWasCutFromItsOwn(t *testing.T) {
	_, move := track(t, ":= shop|"+welcome+gift+lamp+goodbye+"---", ":= shop|"+welcome+"<=> haggle|"+goodbye+"---|:= haggle|"+gift+lamp+"---", 3)
	if at := move.At; at.Node.Name != "haggle" || at.Stmt != 2 || !at.Exact {
		t.Errorf("it resumes at %+v in %s", at.Resumption, at.Node.Name)
	}
	if via := move.Via; via.Node == nil || via.Node.Name != "shop" || via.Stmt != 2 || !via.Over {
		t.Errorf("it comes back to %+v", via)
	}
}

func TestACommandFollowsIntoAnotherNode(t *testing.T) {
	const street = "=> street|---|:= street|"
	const after = ":= shop|" + lamp + street + gift + "---"
	const moved = 4 // the gift, in the new program
	for name, c := range map[string]struct {
		before, after string
		from          int32
		want          align.MovedEffects
	}{
		"it ran, and lies ahead":     {":= shop|" + gift + lamp + street + goodbye + "---", after, 2, align.MovedEffects{Passed: []int32{moved}}},
		"it is still ahead":          {":= shop|" + lamp + gift + street + goodbye + "---", after, 1, align.MovedEffects{}},
		"both nodes had one":         {":= shop|" + gift + lamp + street + gift + "---", after, 2, align.MovedEffects{}},
		"it has gone out of the way": {":= shop|" + lamp + gift + "---", ":= shop|" + lamp + "=> END|---|:= street|" + gift + "---", 1, align.MovedEffects{Skipped: []int32{moved}}},
	} {
		now, move := track(t, c.before, c.after, c.from)
		if got := now.MovedEffects([]align.Move{move}, align.Past{}, func(*program.Node) bool { return false }); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

// Saves hold these bytes, so a change to them loses players their places.
func TestFingerprintsAreThoseOfVersion1(t *testing.T) {
	x := indexOf(t, ":= shop|"+welcome+gift+"[let $gold = 1]|-> Buy [$gold]. #id:buy|    <=> well|-> Go.|[once]|    Été, 今日.|---|:= well|"+lamp+"---")
	outline, sketch := x.Outline(firstNode(x)), x.Sketch(0)
	stemless := slices.Clone(outline)
	for i := range stemless {
		stemless[i].Stem = 0
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{stemless.Append(nil), "AE4AAWxz6HlC4cAHB7oAABAAsAoA8LAAAAABYwO31z8oM9QmdQF2AWluiFgBRwACQ30rFR1ZJMvRSQAHAAAABIEGAAAA0AAAEAADZBGFHHaoAAAKAAJDCQ2/c1FABwAAA2UAAUkAAkIBeU7rMgNseb94cYmgAAAA0ACwAAAADAADAAoA"},
		{sketch.Append(nil), "TsXfPxWm0xcky9FJt9c/KGluiFgrFR1Zv3hxiYUcdqjoeULhAAAQALAKAPCwAAAAAAcAAAAEgQYAAADQAAAQAA"},
	} {
		if got := base64.RawStdEncoding.EncodeToString(c.data); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
	if read, err := align.ReadOutline(outline.Append(nil)); err != nil || !slices.Equal(read, outline) {
		t.Errorf("the outline reads back as %v, %v", read, err)
	}
	if read, err := align.ReadSketch(sketch.Append(nil)); err != nil || read != *sketch {
		t.Errorf("the sketch reads back as %v, %v", read, err)
	}
}

func TestAnOutlineThatNoNodeCouldHaveIsRefused(t *testing.T) {
	node, line := align.Stmt{Kind: program.StmtNode}, align.Stmt{Kind: program.StmtLine, Depth: 1, Hash: 7}
	whole := align.Outline{node, line}.Append(nil)
	for name, data := range map[string][]byte{
		"nothing":             nil,
		"cut short":           whole[:len(whole)-1],
		"no node":             align.Outline{line}.Append(nil),
		"an empty node":       align.Outline{node}.Append(nil),
		"two nodes":           align.Outline{node, line, node, line}.Append(nil),
		"a line under a line": align.Outline{node, line, {Kind: program.StmtLine, Depth: 2}}.Append(nil),
		"a line under an if":  align.Outline{node, {Kind: program.StmtIf, Depth: 1}, {Kind: program.StmtLine, Depth: 2}}.Append(nil),
	} {
		if _, err := align.ReadOutline(data); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}
