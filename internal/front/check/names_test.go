package check_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyTheFirstUnknownNamesOfAFileAreSpelled(t *testing.T) {
	var script strings.Builder
	for i := range 100 {
		fmt.Fprintf(&script, "Merchant%d: Hello.\nMerchnat: Again.\n", i)
	}
	found := loadTexts(t, "m.rep", ":= start\n"+script.String()+"---", "replique.toml", "speakers = ['Merchant']").Diagnostics()
	if len(found) != 200 {
		t.Fatalf("got %d warnings, want one a line", len(found))
	}
	for i, d := range found {
		// The repeated typo is the second of the 30 names, and stays spelled.
		if want := i%2 == 1 || i/2 < 29; (d.Replacement == "Merchant") != want {
			t.Errorf("line %d has the replacement %q", d.Line, d.Replacement)
		}
	}
}
