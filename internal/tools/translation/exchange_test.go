package translation_test

import (
	"os"
	"strings"
	"testing"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/tools/sheet"
)

const sheetName = "fr.csv"

func exported(t *testing.T) folder {
	files := folder{"replique.toml": french, "main.rep": node("A: - Who goes there? #id:007", "A: =1+1 #id:sum", "A: It is late. #id:late")}
	files["locale/fr.po"] = entries("007", "- Who goes there?", "- Qui va là ?", "late", "It is early.", "Il est tôt.")
	files.update(t)
	files[sheetName] = string(sheet.Write(files.begin(t).Translations[0].Export()))
	return files
}

func (f folder) takeSheet(t *testing.T, wantChanged int, wantFound string) {
	t.Helper()
	update := f.begin(t)
	changed, found := update.Import(sheetName, []byte(f[sheetName]))
	same(t, changed, wantChanged)
	same(t, codes(found), wantFound)
	f.write(update)
	f.update(t)
}

func TestASheetComesBackUnchanged(t *testing.T) {
	files := exported(t)
	files.expect(t, sheetName, "'007,A,'- Who goes there?,'- Qui va là ?,,", "sum,A,'=1+1,,", "Il est tôt.,review,,\"Was: It is early.")
	files.takeSheet(t, 0, "")
	delete(files, "locale/fr.po")
	files.takeSheet(t, 2, "")
	same(t, files.texts(t, "fr"), "- Qui va là ?|=1+1|It is late.")
}

func TestEditsComeBack(t *testing.T) {
	files := exported(t)
	files.replace(t, sheetName, "'=1+1,,,,", "'=1+1,'=deux ,,Why?,")
	files.replace(t, sheetName, "Il est tôt.,review", "Il est tard.,review")
	files.replace(t, sheetName, "là ?,,", "là ?,Review,")
	files.takeSheet(t, 3, "")
	files.takeSheet(t, 0, "")
	same(t, files.texts(t, "fr"), "- Who goes there?|=deux|Il est tard.")
	files.expect(t, "locale/fr.po", "# Why?")

	files = exported(t)
	files.replace(t, sheetName, ",review,", ",,")
	files.takeSheet(t, 1, "")
	same(t, files.texts(t, "fr"), "- Qui va là ?|=1+1|Il est tôt.")
}

func TestAnOldSheetLosesNoWork(t *testing.T) {
	files := exported(t)
	files.replace(t, "locale/fr.po", "Qui va là", "Qui est là")
	files.takeSheet(t, 0, "")
	files.replace(t, sheetName, "Qui va là", "Qui vive")
	files.replace(t, sheetName, "'=1+1,,", "'=1+1,deux,")
	files.replace(t, sheetName, "Il est tôt.", "Il est tard.")
	files["main.rep"] = node("A: - Who goes there? #id:007", "A: It is very late. #id:late")
	files.takeSheet(t, 3, "warning stale-translation@5:1, warning stale-translation@8:1")
	files.expect(t, "locale/fr.po", "# Also translated as: - Qui est là ?", "#~ msgstr \"deux\"", "#| msgid \"It is late.\"", "Il est tard.")
	same(t, files.texts(t, "fr"), "- Qui vive ?|It is very late.")
}

func TestASheetAsPeopleSaveIt(t *testing.T) {
	files := exported(t)
	files[sheetName] = "\uFEFFOur game;;\r\n;;\r\nTranslation (FR);Source; ID \r\n;;\r\n\"deux; ou \"\"2\"\"\";=1+1;sum\r\nAnne;A;speaker"
	files.takeSheet(t, 2, "")
	same(t, strings.Split(files.texts(t, "fr"), "|")[1], `deux; ou "2"`)
	for text, want := range map[string]string{
		"id,source,translation (de)\n":             "error invalid-sheet@1:1",
		"id,source,translation (fr)\n,=1+1,deux\n": "error invalid-sheet@2:1",
	} {
		files[sheetName] = text
		files.takeSheet(t, 0, want)
	}
}

// This sheet was exported, filled in with LibreOffice Calc 7.4, and saved there. Each translation was typed as its
// source reads. Two columns were added, one of them among ours, and in the other are formulas, of which one fails.
func TestASheetComesBackFromLibreOffice(t *testing.T) {
	texts := []string{"=1+1 is two.", `\- Well, "yes"; no.`, "+1", "007", "TRUE", "12:30", "'Tis so.", "'=quoted", `\#N/A`, "a_x0041_b  two"}
	files := folder{"replique.toml": french, "main.rep": node("Ida: " + strings.Join(texts, "\nIda: "))}
	data, err := os.ReadFile("testdata/libreoffice.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	update := files.begin(t)
	_, found := update.Import("fr.xlsx", data)
	same(t, diag.Count(found, diag.Error), 0)
	files.write(update)
	progress := files.begin(t).Progress()[1]
	same(t, progress.Translated, progress.Lines)
	same(t, files.texts(t, "fr"), strings.Join(texts, "|"))
	files.expect(t, "locale/fr.po", "Query | Seen", "# Column Query: =why?", "# Column Seen: 5", "# Column Seen: #DIV/0!")
}
