// Package block cuts small slices from larger ones, which spares most of them an allocation.
package block

// Blocks double up to this length, so that a few cuts waste little.
const longest = 128

// Of cuts slices of T. Nothing is cut twice, so a slice is safe to keep,
// and keeps at most its block alive. The zero value is ready to use.
type Of[T any] struct {
	entries []T
	used    int
}

// Cut returns n zero entries.
func (b *Of[T]) Cut(n int) []T {
	if b.used+n > len(b.entries) {
		b.entries, b.used = make([]T, max(n, min(2*len(b.entries), longest))), 0
	}
	b.used += n
	return b.entries[b.used-n : b.used : b.used]
}

// Next returns one zero entry.
func (b *Of[T]) Next() *T { return &b.Cut(1)[0] }
