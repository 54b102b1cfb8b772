package ui

import "github.com/ebreplique/replique/ebreplique"

// feed reads each of the plugin's messages once, however the game orders or skips its calls of Update.
type feed struct {
	talk *ebreplique.Plugin
	// read is the count of the plugin's updates at the last reading, and stale
	// how many messages of the update after that are to be passed over.
	read  int64
	stale int
	// forgetful says that the reader has started afresh, and must be told of every stop.
	forgetful bool
}

// reader is a box or the bubbles.
type reader interface {
	receive(ebreplique.Message)
	// knows reports whether a stop has been received.
	knows(ebreplique.Token) bool
}

// pass gives a reader the messages of the plugin's latest update, once. If the game ran
// several updates since the last call, the earlier ones' messages are gone, so the reader
// is also told of each line or choice that a runner is stopped at and that it does not know.
func (f *feed) pass(to reader) {
	unread := f.talk.Updates() - f.read
	f.read += unread
	if unread > 0 {
		stale := f.stale
		f.stale = 0
		for message := range f.talk.Messages() {
			stale--
			if message.Runner != nil && (stale < 0 || unread > 1) {
				to.receive(message)
			}
		}
	}
	if unread > 1 || f.forgetful {
		f.forgetful = false
		for runner := range f.talk.Runners() {
			if message, ok := runner.Current(); ok && !to.knows(message.Token) {
				for _, m := range withStaged(message) {
					to.receive(m)
				}
			}
		}
	}
}

// dropPosted forgets the messages that the plugin has posted so far, which a load has made stale.
func (f *feed) dropPosted() {
	*f = feed{talk: f.talk, read: f.talk.Updates() - 1, forgetful: true}
	for range f.talk.Messages() {
		f.stale++
	}
}

// withStaged returns a runner's stop, after a message with any lines that still show above it, such as the question above choices.
func withStaged(stop ebreplique.Message) []ebreplique.Message {
	lines := stop.Runner.Staged()
	if len(lines) == 0 {
		return []ebreplique.Message{stop}
	}
	staged := ebreplique.Message{Envelope: stop.Envelope, Kind: ebreplique.RestagedMessage, Lines: lines}
	staged.Cause = ebreplique.Rewound // so that the history stays as it is
	return []ebreplique.Message{staged, stop}
}

// isForPlayer reports whether a message is something to read or to answer.
func isForPlayer(m *ebreplique.Message) bool {
	return m.Kind == ebreplique.LineMessage || m.Kind == ebreplique.ChoicesMessage || m.Kind == ebreplique.PauseMessage ||
		len(m.Lines) > 0 && !isRewording(m.Cause)
}
