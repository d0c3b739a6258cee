package server

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/go-faster/jx"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const smallestParcel = 32 << 10

// parcels carries a call's large arguments past the SDK, which would scan and copy them many times.
// The SDK gets a ticket in their place.
type parcels struct{ byTicket sync.Map }

// wrap returns the message for the SDK, and what must be called once that has been answered.
// Any message but a large, well-formed call stays as it is.
func (p *parcels) wrap(message []byte) (wrapped []byte, drop func()) {
	if len(message) < smallestParcel {
		return message, func() {}
	}
	arguments := argumentsIn(message)
	if arguments == nil {
		return message, func() {}
	}
	ticket, start := `"`+rand.Text()+`"`, cap(message)-cap(arguments)
	p.byTicket.Store(ticket, []byte(arguments))
	return slices.Concat(message[:start], []byte(ticket), message[start+len(arguments):]), func() { p.byTicket.Delete(ticket) }
}

// argumentsIn returns a part of message, or nil.
func argumentsIn(message []byte) (arguments jx.Raw) {
	var method string
	err := jx.DecodeBytes(message).Obj(func(d *jx.Decoder, key string) (err error) {
		switch key {
		case "method":
			method, err = d.Str()
		case "params":
			err = d.Obj(func(d *jx.Decoder, key string) (err error) {
				if key != "arguments" {
					return d.Skip()
				}
				arguments, err = d.Raw()
				return err
			})
		default:
			err = d.Skip()
		}
		return err
	})
	if err != nil || method != "tools/call" {
		return nil
	}
	return arguments
}

// unwrapping gives a call its arguments back.
func (p *parcels) unwrapping(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil {
			if arguments, held := p.byTicket.LoadAndDelete(string(call.Params.Arguments)); held {
				call.Params.Arguments = arguments.([]byte)
			}
		}
		return next(ctx, method, request)
	}
}

// wrapping does so for the body of each HTTP request.
func (p *parcels) wrapping(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, contract.MaxRequestBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, errRequestTooLarge.Error(), http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, fault.Invalid("the request was cut off: %v", err).Next("Send it again.").Error(), http.StatusBadRequest)
			return
		}
		body, drop := p.wrap(body)
		defer drop()
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		next.ServeHTTP(w, r)
	})
}
