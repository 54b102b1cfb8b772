package window

import "syscall/js"

// setTitle names the tab, which Ebitengine's SetWindowTitle leaves alone.
func setTitle(title string) { js.Global().Get("document").Set("title", title) }
