package runner_test

import "testing"

func TestBuiltins(t *testing.T) {
	const failed = "builtin-failed@2"
	for text, want := range map[string]string{
		`[upper("straße")] [lower("ΟΔΟΣ")] [capitalize(" élan  van-dijk")]`:                              "STRASSE οδος  Élan  Van-dijk",
		`[len("né🌙")] [len({a: {b: 1}})] [has({a: 0}, a)] [has({a: 0}, b)]`:                              "3 1 true false",
		`[abs(-2)] [abs(-0.5)] [min(3, -1, 2)] [max(0.5, 1.5)]`:                                          "2 0.5 -1 1.5",
		`[round(-0.5)] [round(2.345, 1)] [round(150000.0, -5)] [round(1.5, 400)] [round(1.5, -400)]`:     "-1 2.3 200000 1.5 0",
		`[floor(-0.5)] [ceil(-0.5)] [int(-7 / 2)] [float(3) / 2]`:                                        "-1 0 -3 1.5",
		`[select(m, {m: he, other: they})] [select(true, {other: they})]`:                                "he they",
		`[ordinal(11, {one: st, other: th})] [ordinal(21, {one: st, other: th})]`:                        "th st",
		`[max(0, 10 / 4)] [round(7)] [floor(9007199254740993)] [random(5, 10 / 2)] [round(2.54, 2 / 2)]`: "2.5 7 9007199254740993 5 2.5",
		`[{n: max(1, 2)} == {n: 2}] [{n: max(2, 1.0)} == {n: 2.0}] [{n: ceil(2)} == {n: 2}]`:             "true true true",
		`[100 * 1.1] [100 * 1.1 == 110] [plural(0.7 + 0.2 + 0.1, {one: coin, other: coins})]`:            "110 false coin",
		`[round(1250, -2)] [round(-1250, -2)] [round(1249, -2)] [round(7, 2)] [round(7, -400)]`:          "1300 -1300 1200 7 0",
		`[round(9007199254740993, -1)] [{n: round(15, -1)} == {n: 20}]`:                                  "9007199254740990 true",
		`[ceil(100 * 1.1)] [floor(4.35 * 100)] [int(0.29 * 100)] [round(0.285 * 100)] [round(1.005, 2)]`: "110 435 29 29 1.01",
		`[floor(0.99999999999999)] [ceil(0.00000000000000000001)] [floor(100000000000000.5)]`:            "0 1 100000000000000",
		`[round(9223372036854775807, -1)]`:                                                               failed, `[round(9223372036854775807, -19)]`: failed,
		`[upper(1)]`: failed, `[len(true)]`: failed, `[max(9007199254740993, 1.0)]`: failed, `[max(a, b)]`: failed, `[round(a)]`: failed,
		`[round(1.0, 1.5)]`: failed, `[random(1, 5 / 2)]`: failed, `[abs(-9223372036854775807 - 1)]`: failed, `[int(9223372036854775807 / 1)]`: failed,
		`[select(a, {b: 1})]`: failed, `[plural(a, {other: 1})]`: failed, `[random(2, 1)]`: failed, `[visits(1)]`: failed,
	} {
		if got := transcriptOf(runnerOf(t, text, nil)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
