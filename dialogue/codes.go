package dialogue

// Code names a kind of mistake, such as "unknown-variable". Codes are stable;
// messages are not. Those that a game acts on have constants. The rest are for
// writers, and docs/errors.md lists them all.
type Code string

// Codes for a project that did not load, or loaded in part.
const (
	CodeUnreadableFile Code = "unreadable-file"
	CodeNoScripts      Code = "no-scripts"
	CodeInvalidSchema  Code = "invalid-schema"
	CodeBrokenScript   Code = "broken-script"
)

// Codes for a request that is refused, and changes nothing.
const (
	CodeUnknownFile        Code = "unknown-file"
	CodeUnknownNode        Code = "unknown-node"
	CodeUnknownLanguage    Code = "unknown-language"
	CodeStillRunning       Code = "still-running"
	CodeNotRunning         Code = "not-running"
	CodeWrongAnswer        Code = "wrong-answer"
	CodeChoiceOutOfRange   Code = "choice-out-of-range"
	CodeChoiceNotAvailable Code = "choice-not-available"
	CodeRunnerClosed       Code = "runner-closed"
	CodeNotLoaded          Code = "not-loaded"
	CodeInvalidValue       Code = "invalid-value"
	CodeWrongNodeArity     Code = "wrong-node-arity"
	CodeReadOnlyVariable   Code = "read-only-variable"
	CodeNotInEnum          Code = "not-in-enum"
	CodeCannotRewind       Code = "cannot-rewind"
)

// Codes for saving and loading.
const (
	CodeInvalidSave        Code = "invalid-save"
	CodeSaveTooLarge       Code = "save-too-large"
	CodeDuplicateRunnerKey Code = "duplicate-runner-key"
	CodeStoryBusy          Code = "story-busy"
	CodeInvalidReadMarks   Code = "invalid-read-marks"
)

// Codes for what a script asked of the game, and did not get.
const (
	CodeUnknownVariable   Code = "unknown-variable"
	CodeUnknownCommand    Code = "unknown-command"
	CodeInvalidArguments  Code = "invalid-arguments"
	CodeCommandFailed     Code = "command-failed"
	CodeNoAnswer          Code = "no-answer"
	CodeUnknownFunction   Code = "unknown-function"
	CodeFunctionFailed    Code = "function-failed"
	CodeUnknownSubject    Code = "unknown-subject"
	CodeAmbiguousSubject  Code = "ambiguous-subject"
	CodeUnknownFeature    Code = "unknown-feature"
	CodeFeatureNotHeld    Code = "feature-not-held"
	CodeFeatureHasNoValue Code = "feature-has-no-value"
	CodeCallbackPanicked  Code = "callback-panicked"
)
