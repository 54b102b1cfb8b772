package runner_test

import (
	"strings"
	"testing"

	"github.com/ebreplique/replique/dialogue"
	"github.com/ebreplique/replique/internal/testing/playtest"
)

// Players keep marks in this form. It must never be made again.
const marksV1 = `{"format":"replique-read-marks","version":1,"marks":"NdvBOr0bVvOlwNuPGlDVqPGSQJMFBf6R"}`

func spoken(t *testing.T, project *dialogue.Project, language string) (lines []dialogue.Speech) {
	c := counted(t, project, language)
	for c.do(c.r.Start("")); c.r.Running(); c.do(c.r.Advance()) {
		lines = append(lines, c.r.Line().Speech)
	}
	return lines
}

func TestReadMarks(t *testing.T) {
	var marks dialogue.ReadMarks
	for _, line := range spoken(t, inRussian(t, "a.rep", "A: Yes.\nA: At dawn. #id:when\nCall [next()]."), "en") {
		marks.Add(line)
	}
	marks.Add(dialogue.Speech{})
	if string(marks.Save()) != marksV1 {
		t.Errorf("got %s", marks.Save())
	}
	marks.Clear()
	if marks.Load([]byte(marksV1)) != nil {
		t.Fatal("version 1 is refused")
	}
	edited := inRussian(t, "b.rep", "[next()]\nCall [next()].\nA: Yes.\nA: Yes.\nA: At dusk. #id:when", "", "Вызов.", "Да.")
	for i, line := range spoken(t, edited, "ru") {
		if want := i == 1 || i == 2; marks.Has(line) != want {
			t.Errorf("%q: read is %v", line.Text, !want)
		}
	}
	for _, data := range []string{"", "null", marksV1[:len(marksV1)-2], strings.Replace(marksV1, ":1", ":2", 1), strings.Replace(marksV1, `"marks":"`, `"marks":"AAAA`, 1)} {
		if err := marks.Load([]byte(data)); playtest.CodeOf(err) != "invalid-read-marks" || marks.Len() != 3 {
			t.Errorf("%s: got %v, and %d marks", data, err, marks.Len())
		}
	}
}
