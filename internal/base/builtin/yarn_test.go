package builtin

import (
	"testing"

	"github.com/ebreplique/replique/internal/base/value"
)

func TestFormatFollowsDotNet(t *testing.T) {
	for _, test := range []struct {
		format string
		n      float64
		want   string
	}{
		{"{0} {{0}}", 1.5, "1.5 {0}"}, {"{0:F2}", 3.14159, "3.14"}, {"{0:f0}", 2.5, "3"}, {"{0:N}", -1234567, "-1,234,567.00"},
		{"{0:P0}", 0.256, "26%"}, {"{0:D3}", 7, "007"}, {"{0:00}", 5, "05"}, {"{0:$#,##0.0#}", 1200.5, "$1,200.5"}, {"{0:#.##}", 0.5, ".5"},
		{"{0:0.#}", 2, "2"}, {"[{0,4}|{0,-4:F1}]", 1, "[   1|1.0 ]"}, {"{0:X}", 1, "refused"}, {"{1}", 1, "refused"},
	} {
		result, err := Yarn.Lookup("format").Pure([]value.Value{value.String(test.format), value.Number(test.n)})
		got := result.String()
		if err != nil {
			got = "refused"
		}
		if got != test.want {
			t.Errorf("%s of %v: got %s, want %s", test.format, test.n, got, test.want)
		}
	}
}
