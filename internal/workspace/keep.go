package workspace

import (
	"errors"
	"io"
	"reflect"
	"sync"
)

// kept holds the services' own long-lived state, one value of each type.
type kept struct {
	mu     sync.Mutex
	byType map[reflect.Type]io.Closer
}

// Keep returns the workspace's one T, which lasts until the workspace closes. create must be quick.
func Keep[T io.Closer](view View, create func() T) T {
	k, key := view.kept, reflect.TypeFor[T]()
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.byType == nil {
		k.byType = map[reflect.Type]io.Closer{}
	}
	if k.byType[key] == nil {
		k.byType[key] = create()
	}
	return k.byType[key].(T)
}

func (k *kept) close() (err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, state := range k.byType {
		err = errors.Join(err, state.Close())
	}
	return err
}
