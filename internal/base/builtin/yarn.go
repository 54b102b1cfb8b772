package builtin

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ebreplique/replique/internal/base/diag"
	"github.com/ebreplique/replique/internal/base/value"
)

// What Yarn's operators and markup need, under names that no script can call.
const (
	YarnRemainder = "%"
	YarnJoin      = "{…}"
	YarnKey       = "[select]"
	YarnSeconds   = "[pause]"
)

// yarnLibrary has one type of number. A whole one is given as an int, which is quicker to compute with.
var yarnLibrary = []Builtin{
	{"string", "string(x)", "The value as text.", 1, 1, true, joinBriefly},
	{"number", "number(x)", "The number that a string spells, or 1 or 0 for a bool.", 1, 1, true, parseNumber},
	{"bool", "bool(x)", "The bool that a string spells, or whether a number is not 0.", 1, 1, true, parseBool},
	{"format", `format("{0:F2}", x)`, "The text, with the value formatted in place of {0}.", 2, 2, true, formatComposite},
	{"format_invariant", "format_invariant(n)", "The number as text, with a point as its decimal sign.", 1, 1, true, joinBriefly},
	{"min", "min(a, b)", "The smaller number.", 2, 2, false, extreme(value.Less)},
	{"max", "max(a, b)", "The larger number.", 2, 2, false, extreme(value.Greater)},
	{"round", "round(n)", "The nearest whole number, and of two the even one.", 1, 1, false, onNumber(math.RoundToEven)},
	{"round_places", "round_places(n, places)", "The number rounded to that many decimals.", 2, 2, true, roundPlaces},
	{"floor", "floor(n)", "The number rounded down.", 1, 1, false, onNumber(math.Floor)},
	{"ceil", "ceil(n)", "The number rounded up.", 1, 1, false, onNumber(math.Ceil)},
	{"inc", "inc(n)", "The next whole number above.", 1, 1, true, onNumber(func(n float64) float64 { return math.Floor(n) + 1 })},
	{"dec", "dec(n)", "The next whole number below.", 1, 1, true, onNumber(func(n float64) float64 { return math.Ceil(n) - 1 })},
	{"int", "int(n)", "The number with its fraction cut off.", 1, 1, true, onNumber(math.Trunc)},
	{"decimal", "decimal(n)", "The fraction of the number.", 1, 1, true, onNumber(func(n float64) float64 { return n - math.Trunc(n) })},
	{"random", "random()", "A number from 0 up to, but not including, 1.", 0, 0, true, nil},
	{"random_range", "random_range(lo, hi)", "A number from lo to hi, in whole steps.", 2, 2, true, nil},
	{"random_range_float", "random_range_float(lo, hi)", "The same as random_range, as in Yarn 3.2.", 2, 2, true, nil},
	{"dice", "dice(sides)", "A whole number from 1 to sides.", 1, 1, true, nil},
	// The front end puts the nodes whose visits never count ahead of the title.
	{"visited_count", "visited_count(title)", "How often that node has been left.", 1, math.MaxInt, true, nil},

	{YarnRemainder, "a % b", "", 2, 2, false, wholeRemainder},
	{YarnJoin, "", "", 1, math.MaxInt, false, joinBriefly},
	{YarnKey, "", "", 1, math.MaxInt, false, spellAsKey},
	{YarnSeconds, "", "", 1, 1, false, pauseSeconds},
}

// Numbers returns arguments that are all numbers, of which there are at most two.
func Numbers(args []value.Value) (numbers [2]float64, err error) {
	for i, arg := range args {
		var isNumber bool
		numbers[i], isNumber = arg.AsNumber()
		if !isNumber {
			return numbers, Expected("a number", arg)
		}
	}
	return numbers, nil
}

func onNumber(change func(float64) float64) func([]value.Value) (value.Value, error) {
	return func(args []value.Value) (value.Value, error) {
		n, err := Numbers(args)
		return value.Number(change(n[0])), err
	}
}

func roundPlaces(args []value.Value) (value.Value, error) {
	const most = 15
	n, err := Numbers(args)
	if err == nil && (n[1] < 0 || n[1] > most) {
		err = fmt.Errorf("the places must be from 0 to %d, got %s", most, args[1])
	}
	scale := math.Pow10(int(math.RoundToEven(n[1])))
	return value.Number(math.RoundToEven(n[0]*scale) / scale), err
}

// wholeRemainder first rounds both sides, and gives the sign of the left one.
func wholeRemainder(args []value.Value) (value.Value, error) {
	a, aIsInt := args[0].AsInt()
	if b, bIsInt := args[1].AsInt(); aIsInt && bIsInt && b != 0 {
		return value.Int(a % b), nil
	}
	n, err := Numbers(args)
	if err == nil && math.RoundToEven(n[1]) == 0 {
		err = &diag.Failure{Code: "division-by-zero", Message: fmt.Sprintf("cannot divide %s by %s, which `%%` rounds to zero; test the divisor first", args[0], args[1])}
	}
	return value.Number(math.Mod(math.RoundToEven(n[0]), math.RoundToEven(n[1]))), err
}

func joinBriefly(args []value.Value) (value.Value, error) {
	var text []byte
	for _, arg := range args {
		text = value.Append(text, value.Briefly(arg))
		if len(text) > value.MaxSize {
			break // it is refused all the same
		}
	}
	return value.String(string(text)), nil
}

func parseNumber(args []value.Value) (value.Value, error) {
	if holds, isBool := args[0].AsBool(); isBool && holds {
		return value.Int(1), nil
	} else if isBool {
		return value.Int(0), nil
	}
	text, isText := args[0].AsString()
	if !isText {
		_, err := Numbers(args)
		return args[0], err
	}
	number := value.ParseWord(strings.ReplaceAll(strings.TrimSpace(text), ",", ""))
	if _, isNumber := number.AsNumber(); !isNumber {
		return number, fmt.Errorf("%s is no number", strconv.Quote(text))
	}
	return number, nil
}

func parseBool(args []value.Value) (value.Value, error) {
	if n, isNumber := args[0].AsNumber(); isNumber {
		return value.Bool(n != 0), nil
	}
	parsed := value.ParseWord(strings.TrimSpace(args[0].String()))
	if parsed.Kind() != value.KindBool {
		return parsed, errors.New(strconv.Quote(args[0].String()) + " is neither true nor false")
	}
	return parsed, nil
}

// spellAsKey returns the later argument that the first equals but for letter case, or else the first.
func spellAsKey(args []value.Value) (value.Value, error) {
	chosen := value.Briefly(args[0])
	for _, key := range args[1:] {
		if strings.EqualFold(key.String(), chosen.String()) {
			return key, nil
		}
	}
	return chosen, nil
}

// pauseSeconds reads a whole number as milliseconds, and any other as seconds.
func pauseSeconds(args []value.Value) (value.Value, error) {
	length, err := parseNumber(args)
	if milliseconds, isWhole := length.ExactInt(); isWhole {
		length = value.Number(float64(milliseconds) / 1000)
	}
	return length, err
}
