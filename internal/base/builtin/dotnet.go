package builtin

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ebreplique/replique/internal/base/value"
)

// Yarn's format is .NET's: "{0,6:F2}" is the value with two decimals, padded on
// the left to six characters. These are the formats that dialogue has a use for.
var formatPatterns = sync.OnceValues(func() (item, layout *regexp.Regexp) {
	return regexp.MustCompile(`\{\{|\}\}|\{0\s*(?:,\s*(-?\d{1,3})\s*)?(?::([^{}]*))?\}|[{}]`),
		regexp.MustCompile(`^(?:([FfNnPpDd])(\d{0,2})|([^0#.]*)([#,]*[0,]*)(?:\.(0*)(#*))?([^0#.]*))$`)
})

func formatComposite(args []value.Value) (result value.Value, err error) {
	format, isText := args[0].AsString()
	if !isText {
		return result, Expected("a string", args[0])
	}
	item, _ := formatPatterns()
	size := 0
	text := item.ReplaceAllStringFunc(format, func(found string) string {
		switch {
		case len(found) == 1:
			err = fmt.Errorf("a brace in %q is not part of `{0}`; double it to show it", format)
			return ""
		case found == "{{" || found == "}}":
			return found[:1]
		case size > value.MaxSize: // it is refused all the same
			return ""
		}
		groups := item.FindStringSubmatch(found)
		shown, failure := formatValue(args[1], groups[2])
		err = cmp.Or(err, failure)
		width, _ := strconv.Atoi(groups[1])
		padding := strings.Repeat(" ", max(max(width, -width)-utf8.RuneCountInString(shown), 0))
		size += len(shown) + len(padding)
		if width < 0 {
			return shown + padding
		}
		return padding + shown
	})
	return value.String(text), err
}

func formatValue(v value.Value, format string) (string, error) {
	n, isNumber := v.AsNumber()
	if !isNumber || format == "" {
		return value.Briefly(v).String(), nil
	}
	_, layout := formatPatterns()
	groups := layout.FindStringSubmatch(format)
	if groups == nil || groups[1]+groups[4]+groups[5]+groups[6] == "" {
		return "", fmt.Errorf("the format `%s` is not known; use F, N, P or D with a count of digits, or a pattern such as `#,##0.00`", format)
	}
	before, whole, after := groups[3], groups[4], groups[7]
	least, most := len(groups[5]), len(groups[5])+len(groups[6])
	if letter := strings.ToUpper(groups[1]); letter != "" {
		least, _ = strconv.Atoi(cmp.Or(groups[2], "2"))
		most = least
		whole = ",0"
		switch letter {
		case "F":
			whole = "0"
		case "P":
			after = "%"
		case "D":
			digits, _ := strconv.Atoi(groups[2])
			whole = strings.Repeat("0", max(digits, 1))
			least, most = 0, 0
		}
	}
	if strings.Contains(before+after, "%") {
		n *= 100
	}
	return before + formatDigits(n, whole, least, most) + after, nil
}

// formatDigits rounds half away from zero, to between least and most decimals.
// Each 0 of the pattern is a digit before the point, and a comma asks for groups of three.
func formatDigits(n float64, pattern string, least, most int) string {
	scale := math.Pow10(min(most, 15))
	rounded := math.Round(math.Abs(n)*scale) / scale
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(rounded, 'f', most, 64), ".")
	whole = strings.TrimLeft(whole, "0")
	whole = strings.Repeat("0", max(strings.Count(pattern, "0")-len(whole), 0)) + whole
	for at := len(whole) - 3; at > 0 && strings.Contains(pattern, ","); at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	if fraction != "" {
		whole += strings.TrimSuffix("."+fraction[:least]+strings.TrimRight(fraction[least:], "0"), ".")
	}
	if n < 0 && rounded != 0 {
		return "-" + whole
	}
	return whole
}
