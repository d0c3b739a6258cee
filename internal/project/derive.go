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
	Read    func(r *Root, p Path, buffer *[]byte) T
	Combine func(s *Snapshot, files iter.Seq2[Path, T]) R
}

type derived[T, R any] struct {
	mu     sync.Mutex
	files  map[Path]reading[T]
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
	readings := make([]reading[T], 0, len(state.files))
	var stale []int
	for _, e := range snapshot.entries {
		if !d.Wants(e.path) {
			continue
		}
		known := state.files[e.path]
		if known.entry != e {
			known, stale = reading[T]{entry: e}, append(stale, len(readings))
		}
		readings = append(readings, known)
	}
	_ = InParallel(context.Background(), len(stale), func(i int, buffer *[]byte) error {
		file := &readings[stale[i]]
		file.value = d.Read(r, file.path, buffer)
		return nil
	})
	state.files = make(map[Path]reading[T], len(readings))
	for _, file := range readings {
		state.files[file.path] = file
	}
	state.result = d.Combine(snapshot, func(yield func(Path, T) bool) {
		for _, file := range readings {
			if !yield(file.path, file.value) {
				return
			}
		}
	})
	state.from = snapshot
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
