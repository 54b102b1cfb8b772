package layout_test

import (
	"fmt"
	"image"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/ui/layout"
)

// A test can find out how a line fits the default box with no window.
func Example() {
	var shaper layout.Shaper
	var metrics layout.Metrics
	frame := metrics.Frame(layout.View{Screen: image.Rect(0, 0, 320, 240)})

	line := dialogue.Speech{Text: "The ferry leaves at dawn, with you or without you, so pack tonight. 再"}
	block := shaper.Lay(metrics.Text(line), frame.Line)
	fmt.Printf("%d rows, %d page, missing %q\n", len(block.Rows), len(block.Pages), block.Missing)
	// Output: 2 rows, 1 page, missing ['再']
}
