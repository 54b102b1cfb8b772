package disasm

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestNamesFollowTheConstants(t *testing.T) {
	for _, c := range []struct {
		file, prefix string
		names        []string
	}{{"instruction.go", "Op", opNames}, {"statement.go", "Stmt", kindNames}} {
		source, err := os.ReadFile("../program/" + c.file)
		if err != nil {
			t.Fatal(err)
		}
		var declared []string
		for _, match := range regexp.MustCompile(`(?m)^\t`+c.prefix+`([A-Z]\w*)\s`).FindAllSubmatch(source, -1) {
			declared = append(declared, string(match[1]))
		}
		if got, want := strings.Join(c.names, " "), strings.Join(declared, " "); !strings.EqualFold(got, want) {
			t.Errorf("the names are\n%s\nand %s declares\n%s", got, c.file, want)
		}
	}
}
