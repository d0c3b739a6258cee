package engine

import (
	"context"
	"sync"
	"sync/atomic"
)

// task is work that callers share, and that runs again only after it failed. It goes on when a
// caller gives up, so a slow machine still gets there on a later call.
type task[T any] struct {
	value   atomic.Pointer[T]
	mu      sync.Mutex
	current *attempt
}

type attempt struct {
	done chan struct{}
	err  error
}

func (t *task[T]) result(ctx context.Context, work func() (T, error)) (T, error) {
	var none T
	if t.value.Load() == nil {
		running := t.join(work)
		select {
		case <-ctx.Done():
			return none, ctx.Err()
		case <-running.done:
		}
		if running.err != nil {
			return none, running.err
		}
	}
	return *t.value.Load(), nil
}

func (t *task[T]) join(work func() (T, error)) *attempt {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.current != nil {
		return t.current
	}
	running := &attempt{done: make(chan struct{})}
	t.current = running
	go func() {
		defer close(running.done)
		value, err := work()
		if err == nil {
			t.value.Store(&value)
			return
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		running.err, t.current = err, nil
	}()
	return running
}

// wait returns when no work is running.
func (t *task[T]) wait() {
	t.mu.Lock()
	running := t.current
	t.mu.Unlock()
	if running != nil {
		<-running.done
	}
}
