// Package layout places the dialogue box's text, with no graphics: it reads
// markup, picks fonts, shapes, orders right-to-left text, breaks rows and cuts
// pages. It also holds the box's geometry, so a tool or a test can prove that a
// line fits with the very code that draws it.
//
//	var shaper layout.Shaper
//	var metrics layout.Metrics // the default theme's
//	frame := metrics.Frame(layout.View{Screen: image.Rect(0, 0, 640, 480)})
//	block := shaper.Lay(metrics.Text(line.Speech), frame.Line)
//	fmt.Println(len(block.Pages), block.Missing)
//
// All measures are in pixels, with y growing downward.
package layout
