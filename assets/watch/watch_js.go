package watch

import "github.com/ebreplique/replique/assets"

// Folder does nothing in a browser, which has no folder to watch.
func Folder(*assets.Handle, string) (stop func(), err error) { return func() {}, nil }
