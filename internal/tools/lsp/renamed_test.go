package lsp_test

import (
	"testing"

	"go.lsp.dev/protocol"
)

func TestRenamingAVariableRecordsItsOldName(t *testing.T) {
	for before, want := range map[string]string{
		"":                                         "[renamed]\ngold = \"coins\"\n",
		"[variables]\r\ngold = 1":                  "[variables]\r\ncoins = 1\r\n[renamed]\r\ngold = \"coins\"\r\n",
		"[renamed] # kept\r\nore = 'gold'\r\n":     "[renamed] # kept\r\ngold = \"coins\"\r\nore = 'gold'\r\n",
		"[renamed]\n[variables]\ngold = 1\n":       "[renamed]\ngold = \"coins\"\n[variables]\ncoins = 1\n",
		"renamed = { ore = 'gold' }":               "renamed = { gold = \"coins\", ore = 'gold' }",
		"renamed.ore = 'gold'":                     "renamed.gold = \"coins\"\nrenamed.ore = 'gold'",
		"[renamed]\n'coins' = 'ore'\nore = 'gold'": "[renamed]\ngold = \"coins\"\nore = 'gold'",
		"[renamed]\ncoins = 'purse'":               "refused",
	} {
		e := start(t, files{"replique.toml": before, "a.rep": ":= a\n[let $gold = 1]\n---"}, ".")
		got := "refused"
		if edit, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at("a.rep", "$‸gold"), NewName: "coins"}); err == nil {
			got = applied(before, edit.Changes[e.id("replique.toml").URI])
		}
		if got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}
