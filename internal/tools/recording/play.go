package recording

import (
	"io/fs"

	"github.com/ebreplique/replique/internal/tools/audition"
)

// tryToPlay returns why the start of a clip cannot be played, or nil.
func tryToPlay(fsys fs.FS, name string) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return audition.Start(file, name)
}
