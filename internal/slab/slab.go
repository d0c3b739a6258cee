// Package slab allocates the many small parts of a tree that are dropped together.
package slab

// Pool hands out parts of a few large allocations.
type Pool[T any] struct {
	free  []T
	taken int
}

// Take returns n zero items.
func (p *Pool[T]) Take(n int) []T {
	const smallest, largest = 16, 1024
	if len(p.free) < n {
		p.free = make([]T, max(n, min(max(smallest, p.taken/2), largest)))
	}
	part := p.free[:n:n]
	p.free, p.taken = p.free[n:], p.taken+n
	return part
}

// New returns one zero item.
func (p *Pool[T]) New() *T { return &p.Take(1)[0] }
