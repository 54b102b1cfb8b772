package clip

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// SilencedName is a file beside the clips. It lists those whose line has been given to another
// speaker, so that no player hears the wrong actor. A row holds a checksum and a clip's stem,
// so a new take under the same name plays at once.
const SilencedName = "silenced.txt"

// SilencedHeading is that file's first line.
const SilencedHeading = "# These clips are not played, since another speaker has their line now. `replique strings` writes this file.\n"

// SilencedRow returns a line of that file.
func SilencedRow(checksum, stem string) string { return checksum + " " + stem + "\n" }

// IsSilenced reports whether any of the packs lists a clip of one of them.
func IsSilenced(packs []fs.FS, from fs.FS, name string) bool {
	stem := StemOf(name)
	return slices.ContainsFunc(packs, func(pack fs.FS) bool {
		data, _ := fs.ReadFile(pack, path.Join(path.Dir(name), SilencedName)) // few folders have one
		rows := strings.ReplaceAll(string(data), "\r", "")
		if !strings.Contains(rows, SilencedRow("", stem)) {
			return false
		}
		checksum, err := Checksum(from, name)
		return err == nil && strings.Contains(rows, SilencedRow(checksum, stem))
	})
}

// StemOf returns a clip's name without its folder and its extension.
func StemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// Checksum tells one take from another. Projects keep these: it must never change.
func Checksum(fsys fs.FS, name string) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := xxhash.New()
	_, err = io.Copy(digest, file)
	return fmt.Sprintf("xxh%016x", digest.Sum64()), err
}
