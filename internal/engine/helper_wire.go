package engine

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

const endOfRequest = "\x1e\n"

type (
	commandInput  interface{ Encode(*jx.Encoder) }
	commandResult interface{ Decode(*jx.Decoder) error }
)

// command runs one of the commands of spec/helper.yaml.
func (e *Engine) command(ctx context.Context, name string, input commandInput, result commandResult) (answer, error) {
	got, err := e.send(ctx, name, input, result)
	if text := got.first(scriptError); text != "" && (err == nil || fault.Is(err, contract.CodeInternal)) {
		return got, fault.From(fmt.Errorf("the Godot helper failed: %s", text))
	}
	return got, err
}

// send is command for a request of which a script error may be the answer.
func (e *Engine) send(ctx context.Context, name string, input commandInput, result commandResult) (answer, error) {
	var payload, envelope jx.Encoder
	input.Encode(&payload)
	(&api.CommandRequest{Command: name, Input: payload.Bytes()}).Encode(&envelope)
	got, err := e.askHelper(ctx, append(ExactJSON(envelope.Bytes()), endOfRequest...))
	if err != nil {
		return got, fault.From(err)
	}
	var reply api.CommandReply
	err = reply.Decode(jx.DecodeBytes(got.reply))
	if failure, failed := reply.Error.Get(); failed {
		return got, fault.New(contract.Code(failure.Code), "%s", failure.Message)
	}
	if err == nil {
		err = result.Decode(jx.DecodeBytes(reply.Result))
	}
	if err != nil {
		return got, fault.From(fmt.Errorf("reading the Godot helper's reply: %w", err))
	}
	return got, nil
}

// ExactJSON rewrites JSON so that Godot reads all of it exactly. It is ASCII, since a read from stdin
// may end inside a character, and a number that Godot would round wrongly is given by its bits.
func ExactJSON(text []byte) []byte {
	out := make([]byte, 0, len(text)+len(text)/8+len(endOfRequest))
	inString := false
	for at := 0; at < len(text); {
		c, size := text[at], 1
		switch {
		case c >= utf8.RuneSelf:
			var r rune
			r, size = utf8.DecodeRune(text[at:])
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		case c == '\\':
			size = 2
			out = append(out, text[at:at+size]...)
		case !inString && (c == '-' || '0' <= c && c <= '9'):
			size = bytes.IndexAny(text[at:], ",]}")
			out = appendExactNumber(out, text[at:at+size])
		default:
			inString = inString != (c == '"')
			out = append(out, c)
		}
		at += size
	}
	return out
}

// Godot divides a number's digits by a power of ten, which is exact while both fit a float64.
const longestExactNumber = len("0.12345678901234")

func appendExactNumber(out, number []byte) []byte {
	if !bytes.ContainsAny(number, "eE") && (len(number) <= longestExactNumber || !bytes.Contains(number, []byte("."))) {
		return append(out, number...)
	}
	x, _ := strconv.ParseFloat(string(number), 64)
	return fmt.Appendf(out, `"0x%016x"`, math.Float64bits(x))
}
