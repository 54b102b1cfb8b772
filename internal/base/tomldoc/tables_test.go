package tomldoc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/ebreplique/replique/internal/base/value"
)

// plain returns a node as go-toml's decoder gives it, but for dates.
func plain(n *node) any {
	switch {
	case n.entries != nil:
		table := map[string]any{}
		for key, entry := range n.entries {
			table[key] = plain(entry)
		}
		return table
	case n.isList:
		list := []any{}
		for _, item := range n.items {
			list = append(list, plain(item))
		}
		return list
	}
	return n.scalar.Kind().String() + " " + n.scalar.String()
}

func alike(decoded any) any {
	var scalar value.Value
	switch decoded := decoded.(type) {
	case map[string]any:
		for key, entry := range decoded {
			decoded[key] = alike(entry)
		}
		return decoded
	case []any:
		for i, item := range decoded {
			decoded[i] = alike(item)
		}
		return decoded
	case bool:
		scalar = value.Bool(decoded)
	case int64:
		scalar = value.Int(decoded)
	case float64:
		scalar = value.Float(decoded)
	case string:
		scalar = value.String(decoded)
	}
	return plain(&node{scalar: scalar})
}

// compare reports whether the text is TOML.
func compare(t *testing.T, text string) bool {
	t.Helper()
	decoded := map[string]any{}
	want := toml.Unmarshal([]byte(text), &decoded)
	root, got := new(gatherer).gather([]byte(text))
	switch {
	case got == nil && want != nil && strings.Contains(fmt.Sprint(plain(root)), "null"):
		// A date is not looked into, since whatever reads one refuses it.
	case (got == nil) != (want == nil):
		t.Fatalf("%q: got the error %v, want %v", text, got, want)
	case got == nil && fmt.Sprint(plain(root)) != fmt.Sprint(alike(decoded)):
		t.Fatalf("%q: got %v, want %v", text, plain(root), decoded)
	}
	return got == nil
}

func TestTablesAreThoseOfTheDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	key := func() string { return pick("", "", "a.", "b.", "a.b.", "'a'.a.") + pick("a", "b", `"c"`) }
	valid := 0
	for range 20_000 {
		var text strings.Builder
		for range 1 + random.IntN(5) {
			written := pick("1", "-0x1", "0b1_0", "1_0.5e1_0", "-nan", "+inf", "1e999", "9223372036854775808", "-9223372036854775808", `"\u00e9"`, "false",
				"2027-01-02", "[]", "[{}, [1]]", "{}", "{"+key()+" = 1, "+key()+" = {a = 2}}")
			text.WriteString(pick("["+key()+"]", "[["+key()+"]]", key()+" = "+written, key()+" = 1") + "\n")
		}
		if compare(t, text.String()) {
			valid++
		}
	}
	if valid < 5000 || valid > 15_000 {
		t.Errorf("%d files were valid, which tries too little of one side", valid)
	}
}

func TestSyntaxErrorsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\nb =":                    "2:3",
		"a = 1\n[b":                     "2:2",
		"a = 1\nb = \"é\nc = 1":         "2:7",
		"[a.b]\n[a]\n[a]":               "3:2",
		"a = 1\nb = 1e999":              "2:5",
		"a = {b = 1}\nc = 1\na.d = 2\n": "3:1",
	} {
		refusals := Read("a.toml", []byte(text), "invalid").Refusals()
		if len(refusals) != 1 || fmt.Sprintf("%d:%d", refusals[0].Line, refusals[0].Column) != want {
			t.Errorf("%q: got %v, want one at %s", text, refusals, want)
		}
	}
}

func FuzzTables(f *testing.F) {
	f.Add("a.b = [1, 0o7, 1.5e3, {c = 'd'}]\n[[e.f]]\ng = \"\"\"h\"\"\"\n[e]\ni = 07:32:00\n")
	f.Fuzz(func(t *testing.T, text string) {
		compare(t, text)
		Read("a.toml", []byte(text), "invalid")
	})
}
