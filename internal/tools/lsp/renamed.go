package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebreplique/replique/internal/base/source"
	"github.com/ebreplique/replique/internal/base/tomldoc"
	"github.com/ebreplique/replique/internal/front/schema"
)

// recordOldName adds the edit that lists a variable's old name under [renamed], so that saves keep its value.
func (r *renaming) recordOldName(edits map[*index][]edit, now string) {
	declared := r.loaded.Schema
	at := slices.IndexFunc(r.all, func(in *index) bool { return in.source.Path == schema.FileName })
	if r.kind != variableKind || declared.Formulas[r.name] != nil || at < 0 || now == r.name {
		return
	}
	in, key := r.all[at], r.name
	if needsQuotes(in, variableKind, key) {
		key = `"` + key + `"`
	}
	latest := now // of the names that this one was given, if it is an old one
	for declared.Renamed[latest] != "" {
		latest = declared.Renamed[latest]
	}
	reused := ""
	if latest == r.name {
		reused = now
	}
	edits[in] = append(edits[in], renamedEntry(in.source, fmt.Sprintf(`%s = "%s"`, key, now), reused))
	slices.SortStableFunc(edits[in], func(a, b edit) int { return int(a.Start - b.Start) })
}

// renamedEntry returns the edit that puts an entry in the table, however that is written. If
// the variable takes back an old name, the entry replaces that one's, or the two would make a cycle.
func renamedEntry(file *source.File, entry, reused string) edit {
	lineEnd := "\n"
	if strings.Contains(file.Text, "\r\n") {
		lineEnd = "\r\n"
	}
	insert := func(at int32, text string) edit { return edit{source.Span{Start: at, End: at}, text} }
	for name, table := range tomldoc.Read(file.Path, []byte(file.Text), "").Root().Table() {
		if name != "renamed" {
			continue
		}
		isEmpty := true
		for old, item := range table.Table() {
			isEmpty = false
			if old == reused {
				return edit{source.Span{Start: item.Span().Start, End: item.Quoted().End}, entry}
			}
		}
		key := table.Span()
		switch rest := file.Text[key.End:]; strings.TrimSpace(rest)[0] {
		case '.':
			return insert(key.Start, "renamed."+entry+lineEnd)
		case '=':
			if !isEmpty {
				entry += ","
			}
			return insert(key.End+int32(strings.IndexByte(rest, '{'))+1, " "+entry)
		}
		header := file.LineSpan(file.LineOf(key.Start))
		return insert(header.Start+int32(len(strings.TrimRight(file.Slice(header), "\r\n"))), lineEnd+entry)
	}
	text := "[renamed]" + lineEnd + entry + lineEnd
	if file.Text != "" {
		text = lineEnd + text
	}
	return insert(int32(len(file.Text)), text)
}
