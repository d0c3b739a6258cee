package project

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Derivation makes an R from a T for each of the project's files. A Root keeps both, and reads again
// only the files that have changed.
type Derivation[T, R any] struct {
	Wants func(Path) bool
	// Read must depend on nothing but that one file. It may use buffer, but not keep it.
	Read func(r *Root, p Path, buffer *[]byte) T
	// Combine gets the result before, or the zero one, to save work by.
	Combine func(last R, s *Snapshot, files iter.Seq2[Path, T]) R
}

type derived[T, R any] struct {
	mu     sync.Mutex
	files  []reading[T] // in the order of from
	from   *Snapshot
	result R
}

type reading[T any] struct {
	entry
	value T
}

// Of returns the result for the project as it is now. It is shared, and must not be changed.
func (d *Derivation[T, R]) Of(r *Root) R {
	snapshot, state := r.Snapshot(), d.stateIn(r)
	state.mu.Lock()
	defer state.mu.Unlock()
	if state.from == snapshot {
		return state.result
	}
	readings := make([]reading[T], 0, len(state.files)+1)
	var stale []int
	rest := state.files
	for _, e := range snapshot.entries {
		for len(rest) > 0 && rest[0].version != e.version && Compare(rest[0].path, e.path) <= 0 {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].version == e.version {
			readings, rest = append(readings, rest[0]), rest[1:]
		} else if d.Wants(e.path) {
			readings, stale = append(readings, reading[T]{entry: e}), append(stale, len(readings))
		}
	}
	_ = InParallel(context.Background(), len(stale), func(i int, buffer *[]byte) error {
		file := &readings[stale[i]]
		file.value = d.Read(r, file.path, buffer)
		return nil
	})
	state.result = d.Combine(state.result, snapshot, func(yield func(Path, T) bool) {
		for _, file := range readings {
			if !yield(file.path, file.value) {
				return
			}
		}
	})
	state.files, state.from = readings, snapshot
	return state.result
}

// last returns the result that was made last, which may be stale, or the zero one.
func (d *Derivation[T, R]) last(r *Root) R {
	state := d.stateIn(r)
	state.mu.Lock()
	defer state.mu.Unlock()
	return state.result
}

func (d *Derivation[T, R]) stateIn(r *Root) *derived[T, R] {
	state, ok := r.derived.Load(d)
	if !ok {
		state, _ = r.derived.LoadOrStore(d, &derived[T, R]{})
	}
	return state.(*derived[T, R])
}

// InParallel does a job for each number below count, on all cores, until one fails. Each worker has a
// buffer for ReadInto. A job's panic is the caller's, where the server turns it into an error.
func InParallel(ctx context.Context, count int, do func(i int, buffer *[]byte) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var taken atomic.Int64
	var panicked atomic.Pointer[any]
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(&cause)
					stop(nil)
				}
			}()
			var buffer []byte
			for i := int(taken.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				if err := do(i, &buffer); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(*cause)
	}
	return context.Cause(ctx)
}
