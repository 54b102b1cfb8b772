package main

import "testing"

// One import can pull a tool's code, or a library, into every game.
func TestThePluginStaysSmall(t *testing.T) {
	const most = 2.0
	empty, err := megabytes("empty")
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := megabytes("plugin")
	if err != nil {
		t.Fatal(err)
	}
	if added := plugin - empty; added > most {
		t.Errorf("the plugin adds %.2f MB, and may add %.2f; see \"Download size\" in docs/performance.md", added, most)
	}
}
