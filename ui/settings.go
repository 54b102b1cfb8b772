package ui

// Settings are the player's choices. A change shows at the next Update.
type Settings struct {
	// Speed is in characters a second: 45 by default. Instant shows each page whole.
	Speed   float64
	Instant bool
	// AutoAdvance goes on once there has been time to read, which AutoDelay multiplies. 0 is 1.
	AutoAdvance bool
	AutoDelay   float64
	// SkipReadOnly stops skipping at a line that the plugin's read marks lack.
	SkipReadOnly bool
	// PointerSkipsUnread lets a held mouse button or finger skip lines not read before, as the Skip key does.
	PointerSkipsUnread bool
	// TextScale multiplies the size of the text. 0 is 1.
	TextScale float64
	// ReducedMotion stills the effects, the "more" marker and the slide.
	ReducedMotion bool
	// HideUnavailable leaves out the choices that would be greyed.
	HideUnavailable bool
}

func settingsOrDefault(settings *Settings) *Settings {
	if settings == nil {
		return &Settings{}
	}
	return settings
}

func positiveOr(value, otherwise float64) float64 {
	if value > 0 {
		return value
	}
	return otherwise
}
