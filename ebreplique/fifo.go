package ebreplique

// fifo is a queue that reuses its room.
type fifo[T any] struct {
	items []T
	// The last count of the items wait. Each update asks that of every queue.
	count int
}

func (f *fifo[T]) len() int { return f.count }

// waiting returns the items, the oldest first, until the next push or pop.
func (f *fifo[T]) waiting() []T { return f.items[len(f.items)-f.count:] }

func (f *fifo[T]) push(item T) {
	// A queue that is never quite empty must not creep through memory.
	if len(f.items) == cap(f.items) && f.count < len(f.items)/2 {
		kept := copy(f.items, f.waiting())
		clear(f.items[kept:])
		f.items = f.items[:kept]
	}
	f.items = append(f.items, item)
	f.count++
}

func (f *fifo[T]) pop() (item T) {
	head := &f.items[len(f.items)-f.count]
	item, *head = *head, item
	f.count--
	if f.count == 0 {
		f.items = f.items[:0]
	}
	return item
}
