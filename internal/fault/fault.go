// Package fault holds the errors that reach a client: a code from the contract, what happened, and
// what to do next.
package fault

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"godot-mcp/gen/contract"
)

// Error is a failure that a client can act on.
type Error struct {
	Code    contract.Code
	Message string
	Advice  string
	cause   error
	later   func() string
}

// Error gives the text of a failed call.
func (e *Error) Error() string {
	text := string(e.Code) + ": " + e.Message
	if advice := e.Advised().Advice; advice != "" {
		text += "\n" + advice
	}
	return text
}

// Unwrap gives what the message wrapped with %w.
func (e *Error) Unwrap() error { return e.cause }

// Next returns the error with the step that the client should take.
func (e *Error) Next(format string, args ...any) *Error {
	advised := *e
	advised.Advice, advised.later = fmt.Sprintf(format, args...), nil
	return &advised
}

// Later adds advice that is too costly to work out for an error that no client may see. Where it
// gives "", the advice so far stands.
func (e *Error) Later(advice func() string) *Error {
	advised := *e
	advised.later = advice
	return &advised
}

// Advised returns the error as a client is to see it.
func (e *Error) Advised() *Error {
	if e.later == nil {
		return e
	}
	return e.Next("%s", cmp.Or(e.later(), e.Advice))
}

// New formats a message as fmt.Errorf does.
func New(code contract.Code, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: cause.Error(), cause: cause}
}

// Invalid reports arguments that cannot be right whatever the project holds.
func Invalid(format string, args ...any) *Error {
	return New(contract.CodeInvalidInput, format, args...)
}

// NotFound reports a file, node or record that is not there.
func NotFound(format string, args ...any) *Error {
	return New(contract.CodeNotFound, format, args...)
}

// Conflict reports a project that is not in the state that the call assumed.
func Conflict(format string, args ...any) *Error {
	return New(contract.CodeConflict, format, args...)
}

// Unsupported reports a request that is sound but that the server cannot carry out.
func Unsupported(format string, args ...any) *Error {
	return New(contract.CodeUnsupported, format, args...)
}

// Denied reports a request that safety rules out.
func Denied(format string, args ...any) *Error {
	return New(contract.CodePermissionDenied, format, args...)
}

// Unavailable reports a missing plane: project, engine, editor or game.
func Unavailable(format string, args ...any) *Error {
	return New(contract.CodeUnavailable, format, args...)
}

// From gives any error its code. One that nobody foresaw is internal.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, context.Canceled):
		return New(contract.CodeCancelled, "the call was cancelled, and nothing was changed")
	case errors.Is(err, context.DeadlineExceeded):
		return New(contract.CodeTimeout, "the call passed the limit of %d s, and nothing was changed", contract.MaxCallSeconds).
			Next("Ask for less in one call.")
	}
	return New(contract.CodeInternal, "%w", err).Next("This is a fault in godot-mcp. Please report it with the call that caused it.")
}

// At puts a place, such as a field or an operation's index, in front of the message.
func At(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	placed := *From(err)
	placed.Message = fmt.Sprintf(format, args...) + ": " + placed.Message
	return &placed
}

// Is reports whether err carries the code.
func Is(err error, code contract.Code) bool {
	return err != nil && From(err).Code == code
}
