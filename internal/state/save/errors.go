package save

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebreplique/replique/internal/base/diag"
)

// Refuse returns the error that a game gets for a save that cannot be loaded.
func Refuse(reason error) error {
	return &diag.Failure{Code: "invalid-save", Message: fmt.Sprintf("the save is refused: %v", reason)}
}

// Write is [Encode] for a game: it sorts the runners, refuses two of one key, and gives its errors codes.
func Write(saved *Story) ([]byte, error) {
	slices.SortFunc(saved.Runners, func(a, b *Runner) int { return cmp.Compare(a.Key, b.Key) })
	for i := 1; i < len(saved.Runners); i++ {
		if key := saved.Runners[i].Key; key == saved.Runners[i-1].Key {
			return nil, duplicateKey(key)
		}
	}
	data, err := Encode(saved)
	if err != nil {
		return nil, &diag.Failure{Code: "save-too-large", Message: fmt.Sprintf("the save cannot be written: %v", err)}
	}
	return data, nil
}

func duplicateKey(key Text) error {
	return &diag.Failure{Code: "duplicate-runner-key", Message: fmt.Sprintf(
		"two runners have the key `%s`; give each a key of its own, or mark one as transient", key)}
}
