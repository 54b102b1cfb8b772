package markdown_test

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzScript holds that nothing panics, and that line ends make no difference.
func FuzzScript(f *testing.F) {
	for _, cases := range playCases {
		for _, c := range cases {
			f.Add(ticks(c.script), false)
		}
	}
	for _, c := range diagnosticCases {
		f.Add(ticks(c[0]), true)
	}
	f.Fuzz(func(t *testing.T, script string, flipped bool) {
		config := ""
		if flipped {
			config = "markdown.unmodeled = {code-block = 'keep', table = 'keep', thematic-break = 'keep', raw-html = 'ignore', autolink = 'ignore'}"
		}
		outcome := func(script string) string {
			p := load(t, script, configFile, config)
			return places(p.Diagnostics) + " " + transcript(newRunner(newStory(t, p)), 1, 2, 1)
		}
		plain := outcome(script)
		if windows := outcome(strings.ReplaceAll(script, "\n", "\r\n")); plain != windows && !strings.Contains(script, "\r") && utf8.ValidString(script) && len(script) < 1000 {
			t.Errorf("%q gives %q, but with CRLF %q", script, plain, windows)
		}
	})
}
