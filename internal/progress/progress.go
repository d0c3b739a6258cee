// Package progress lets long work say what it is doing to whoever waits for it.
package progress

import (
	"context"
	"fmt"
)

type listenerKey struct{}

// Listen returns a context whose reports go to listener, which must be safe for concurrent use.
func Listen(ctx context.Context, listener func(message string)) context.Context {
	return context.WithValue(ctx, listenerKey{}, listener)
}

// Reportf says what the call is doing now.
func Reportf(ctx context.Context, format string, args ...any) {
	if listener, ok := ctx.Value(listenerKey{}).(func(string)); ok {
		listener(fmt.Sprintf(format, args...))
	}
}
