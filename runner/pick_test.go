package runner_test

import (
	"fmt"
	"strings"
	"testing"
)

// picks returns what a pick plays in that many rounds. Its options may read the round, $i.
func picks(t *testing.T, rounds int, mode string, options ...string) string {
	t.Helper()
	body := fmt.Sprintf("[let $i = 0]\n[while $i < %d]\n    [let $i += 1]\n    [pick %s]", rounds, mode)
	for i, option := range options {
		body += fmt.Sprintf("\n        [option %s]\n            %c", option, 'a'+i)
	}
	return strings.ReplaceAll(transcriptOf(runnerOf(t, body+"\n    [else]\n        _", nil)), "|", "")
}

func TestOrderedPicks(t *testing.T) {
	for _, test := range []struct {
		mode    string
		options []string
		want    string
	}{
		{"cycle", []string{"", "if $i != 2", ""}, "acabca"},
		{"cycle", []string{"once", "", "weight 0"}, "abbbbb"},
		{"sequence", []string{"", "", "if $i < 5"}, "abccbb"},
		{"best", []string{"", "", "once weight 2 if $i > 2"}, "abcaba"},
		{"random", []string{"once", "if $i == 4"}, "a__b__"},
		{"shuffle", []string{"if $i != 3"}, "aa_aaa"},
	} {
		if got := picks(t, 6, test.mode, test.options...); got != test.want {
			t.Errorf("%s %q: got %s, want %s", test.mode, test.options, got, test.want)
		}
	}
}

func TestShufflePlaysAllBeforeAnyRepeats(t *testing.T) {
	played, orders := picks(t, 600, "shuffle", "", "weight 5", ""), map[string]bool{}
	for at := 0; at < len(played); at += 3 {
		round := played[at : at+3]
		orders[round] = true
		if round[0] == round[1] || round[1] == round[2] || round[0] == round[2] || at > 0 && played[at-1] == round[0] {
			t.Fatalf("a repeat in %s", played[max(at-3, 0):at+3])
		}
	}
	if len(orders) != 6 {
		t.Errorf("only the orders %v", orders)
	}
}

func TestRandomFollowsWeights(t *testing.T) {
	played := picks(t, 10_000, "random", "weight 1", "weight 2.5", "weight 0", "weight 6.5")
	for option, want := range map[string]int{"a": 1000, "b": 2500, "c": 0, "d": 6500} {
		if got := strings.Count(played, option); got < want*9/10 || got > want*11/10 {
			t.Errorf("%s played %d times, want about %d", option, got, want)
		}
	}
}
