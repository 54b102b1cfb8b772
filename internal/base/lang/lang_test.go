package lang

import (
	"fmt"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, c := range [][3]string{
		{"zh-TW", "zh zh-Hant", "zh-Hant"}, {"zh-TW", "zh", ""}, {"zh-CN", "zh-Hant zh", "zh"}, {"zh-HK", "zh zh-TW", "zh-TW"},
		{"zh-TW", "zh zh-Hant zh-TW", "zh-TW zh-Hant"}, {"zh", "zh-TW zh-CN", "zh-CN"}, {"zh-Hant-CN", "zh zh-TW", "zh-TW"},
		{"pt-PT", "pt-BR pt", "pt"}, {"pt", "pt-PT pt-BR", "pt-BR"}, {"pt_BR.UTF-8", "pt pt-PT pt-BR", "pt-BR pt"}, {"pt-AO", "pt-BR pt-PT", "pt-PT"}, {"PT-br", "pt_BR", "pt_BR"},
		{"es-MX", "es-ES", "es-ES"}, {"es-MX", "es es-419", "es-419 es"}, {"es-MX", "es es-419 es-MX", "es-MX es-419 es"},
		{"no", "nb", "nb"}, {"nb-NO", "no", "no"}, {"no_NO", "nn nb", "nb"}, {"da", "nb no", ""}, {"nn", "nb", ""}, {"hr", "sr-Latn bs", ""},
		{"sr_RS@latin", "sr sr-Latn", "sr-Latn"}, {"sr-Latn", "sr", ""}, {"de_DE@euro", "de", "de"}, {"iw", "he", "he"}, {"tl", "fil", "fil"},
		{"en-US", "en en-x-pirate en-GB", "en"}, {"en-x-pirate", "en en-x-pirate", "en-x-pirate en"}, {"ca-valencia", "ca ca-valencia", "ca-valencia ca"},
		{"", "en", ""}, {"C", "en", ""}, {"und", "en", ""}, {"en./../up", "en", ""},
	} {
		if got := strings.Join(Match(c[0], strings.Fields(c[1])), " "); got != c[2] {
			t.Errorf("%s among %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

// The expected values in these tests are those of CLDR 49.
func TestPluralForms(t *testing.T) {
	for name, samples := range map[string]string{
		"he": "1=one 2=two 20=other 100=other 0.5=one 1.5=other", "iw": "20=other", "mk": "1=one 11=other 21=one 0.1=one",
		"is": "21=one 1.5=other 2.1=one", "mr": "0=other 1=one", "mt": "2=two 3=few 102=other 111=many", "ceb": "2=one 4=other",
		"kw": "0=zero 21=many 22=two 43=few 3000=two 21000=other", "fr": "0=one 1.5=one 2000000=many 2000001=other", "no": "1=one -1=one 2=other",
		"ru": "21=one 3=few 11=many 1.5=other 100000000000000000021=one", "pt-PT": "0=other", "pt-BR": "0=one",
		"vi": "0=one 1=one 2=other", "gl": "1000000=many", "sgs": "2=two 21=one 22=few 12=other 1.5=many",
	} {
		for sample := range strings.FieldsSeq(samples) {
			if n, want, _ := strings.Cut(sample, "="); Of(name).Cardinal(n) != want {
				t.Errorf("%s: %s is %s, want %s", name, n, Of(name).Cardinal(n), want)
			}
		}
	}
	for name, samples := range map[string]string{
		"gd": "12=two", "en": "23=few", "es": "1=one 13=one 11=other 2=other", "bg": "21=one 2=two 4=few 13=other 7=other",
		"af": "1=other 19=few 20=other", "blo": "0=zero 6=few 70=other", "scn": "85=many 811=many 9=other",
	} {
		for sample := range strings.FieldsSeq(samples) {
			if n, want, _ := strings.Cut(sample, "="); Of(name).Ordinal(n) != want {
				t.Errorf("%s: the rank %s is %s, want %s", name, n, Of(name).Ordinal(n), want)
			}
		}
	}
}

func TestNeededForms(t *testing.T) {
	for name, want := range map[string]string{
		"he": "[one two other] [other]", "fr": "[one other] [one other]", "es-MX": "[one other] [other]", "vi": "[other] [one other]",
	} {
		if got := fmt.Sprint(Of(name).NeededCardinals(), Of(name).NeededOrdinals()); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestAmount(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "-1234567.5", "-1,234,567.5"}, {"en", "-123", "-123"}, {"de", "1234.5", "1.234,5"}, {"de-CH", "1234.5", "1'234.5"},
		{"es", "1234", "1234"}, {"es", "12345", "12.345"}, {"es-MX", "1234.5", "1,234.5"}, {"hi", "12345678", "1,23,45,678"},
		{"fr", "123456", "123\u00a0456"}, {"ar", "1234.5", "1,234.5"}, {"nonsense!", "1234", "1,234"},
	} {
		if got := Of(c[0]).Amount(c[1]); got != c[2] {
			t.Errorf("%s in %s: got %s, want %s", c[1], c[0], got, c[2])
		}
	}
}
