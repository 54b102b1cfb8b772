package translation

import (
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/code/program"
	"github.com/ebreplique/replique/internal/front/check"
	"github.com/ebreplique/replique/internal/load/locale"
	"github.com/ebreplique/replique/internal/load/po"
	"github.com/ebreplique/replique/internal/load/project"
	"github.com/ebreplique/replique/internal/tools/gettext"
)

// CheckKeys returns the keys that translations read and a declared dict lacks.
// It needs the scripts, since they may add keys.
func CheckKeys(files *project.Project, linked *program.Program) (found []diag.Diagnostic) {
	l := locale.Of(linked)
	tags := inUse(l)
	if len(tags) == 0 {
		return nil
	}
	targets := l.Targets()
	for _, tag := range tags {
		c := l.Open(tag)
		var entries []*po.Entry
		var sources []*source.File
		var facts []*check.Facts
		for _, e := range gettext.Read(&c.Report) {
			to := targets.Of(e)
			if to == nil || !locale.IsCandidate(e) || e.IsFuzzy() || !strings.Contains(e.Text, "$") {
				continue
			}
			if text := targets.Parse(e, to); text.Rich != nil && !text.IsBroken() {
				own, _ := check.File(text.Resolve(text.Report.File, l.Schema), l.Schema)
				entries, sources, facts = append(entries, e), append(sources, text.Report.File), append(facts, own)
			}
		}
		c.Diagnostics = nil // Check has told of them
		for i, list := range files.CheckBeside(facts) {
			c.Adopt(entries[i], sources[i], slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return d.Code != "unknown-key" }))
		}
		found = append(found, c.Diagnostics...)
	}
	return found
}
