package save

import (
	"bytes"
	"encoding/json"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Recognize reports whether data is a save of any version, even one that is cut
// short or was edited. A game's own file that has a save inside it is none.
func Recognize(data []byte) bool {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	var head struct{ Format string }
	return bytes.HasPrefix(data, []byte(`{"format":"`+format+`"`)) || json.Unmarshal(data, &head) == nil && head.Format == format
}
