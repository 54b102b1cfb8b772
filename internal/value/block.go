package value

// Block cuts small slices from larger ones, which spares most of them an
// allocation. Nothing is cut twice, so a slice is safe to keep, and keeps at
// most the rest of its block alive. The zero value is ready to use.
type Block[T any] struct {
	entries []T
	used    int
}

// Blocks double up to this length, so that a few cuts waste little.
const longestBlock = 64

// Cut returns n zero entries.
func (b *Block[T]) Cut(n int) []T {
	if b.used+n > len(b.entries) {
		b.entries, b.used = make([]T, max(n, min(2*len(b.entries), longestBlock))), 0
	}
	b.used += n
	return b.entries[b.used-n : b.used : b.used]
}
