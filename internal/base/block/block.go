// Package block cuts small slices from larger ones, which spares most of them an allocation.
package block

// Of cuts slices of T. Nothing is cut twice, so a slice is safe to keep,
// and keeps at most its block alive. The zero value is ready to use.
type Of[T any] struct {
	entries []T
	used    int
}

// Cut returns n zero entries.
func (b *Of[T]) Cut(n int) []T { return b.cut(n, 128) }

// Next returns one zero entry.
func (b *Of[T]) Next() *T { return &b.Cut(1)[0] }

// Blocks grow up to the longest, so that a few cuts waste little.
func (b *Of[T]) cut(n, longest int) []T {
	if b.used+n > len(b.entries) {
		b.entries, b.used = make([]T, max(n, min(4*len(b.entries), longest))), 0
	}
	b.used += n
	return b.entries[b.used-n : b.used : b.used]
}

// Short is [Of] for a short job, such as parsing one file, which would leave most of a long block unused.
type Short[T any] struct{ blocks Of[T] }

const shortBlock = 16

// New is the built-in new.
func (s *Short[T]) New() *T { return &s.blocks.cut(1, shortBlock)[0] }

// Keep returns a copy of an entry.
func (s *Short[T]) Keep(entry T) *T {
	kept := s.New()
	*kept = entry
	return kept
}

// TakeFrom removes the end of a list, from first on, and returns a [Short.Clone] of it.
func (s *Short[T]) TakeFrom(list *[]T, first int) []T {
	taken := s.Clone((*list)[first:])
	*list = (*list)[:first]
	return taken
}

// Clone returns a copy of a list, or nil if it is empty.
func (s *Short[T]) Clone(list []T) []T {
	if len(list) == 0 {
		return nil
	}
	clone := s.blocks.cut(len(list), 2*shortBlock)
	copy(clone, list)
	return clone
}
