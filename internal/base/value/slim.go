package value

// slim is a slice in one word. Messages are copied at every stop, and most of their lists are empty.
type slim[T any] struct{ entries *[]T }

func slimOf[T any](entries []T) slim[T] {
	if len(entries) == 0 {
		return slim[T]{}
	}
	return slim[T]{new(entries)}
}

func (l slim[T]) slice() []T {
	if l.entries == nil {
		return nil
	}
	return *l.entries
}
