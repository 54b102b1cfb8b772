package ebreplique

import "github.com/ebreplique/replique/dialogue"

// The words of package [dialogue] that most games need.
type (
	// Value is an immutable bool, int, float, string, list or dict. The zero Value is unset.
	Value = dialogue.Value
	// Choice is one of [Choices].
	Choice = dialogue.Choice
	// Noun is someone or something that a phrase can speak of.
	Noun = dialogue.Noun
	// Nouns binds nouns to the keys of a phrase.
	Nouns = dialogue.Nouns
	// Error has a Code, a Message and, where they are known, a File and a Line.
	Error = dialogue.Error
	// Diagnostic is one finding about a script, at a File, Line and Column.
	Diagnostic = dialogue.Diagnostic
	// Cause says why a stop is shown, so that a history or a voice does not repeat it.
	Cause = dialogue.Cause
)

// The causes. All but Played show a stop again.
const (
	Played     = dialogue.Played
	Loaded     = dialogue.Loaded
	Reloaded   = dialogue.Reloaded
	Translated = dialogue.Translated
	Rewound    = dialogue.Rewound
	Refreshed  = dialogue.Refreshed
)
