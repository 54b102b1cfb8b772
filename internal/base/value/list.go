package value

// list is a slice in one word. Messages are copied at every stop, and most of their lists are empty.
type list[T any] struct{ entries *[]T }

func listOf[T any](entries []T) list[T] {
	if len(entries) == 0 {
		return list[T]{}
	}
	return list[T]{new(entries)}
}

func (l list[T]) slice() []T {
	if l.entries == nil {
		return nil
	}
	return *l.entries
}
