package engine

import (
	"context"
	"hash/maphash"
	"strconv"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

var fontSeed = maphash.MakeSeed()

// fontKey names a font by its content, for as long as this process and its helper live.
func fontKey(data []byte) string { return strconv.FormatUint(maphash.Bytes(fontSeed, data), 16) }

// commandOn is command for an input that holds subject. A font can have tens of megabytes, so the
// subject's fonts go with it only once the helper has said that it lacks one.
func (e *Engine) commandOn(ctx context.Context, subject *api.HelperSubject, fonts api.HelperSubjectFonts, name string, input commandInput, result commandResult) (answer, error) {
	got, err := e.command(ctx, name, input, result)
	if len(fonts) == 0 || !fault.Is(err, contract.CodeNotFound) {
		return got, err
	}
	subject.Fonts.SetTo(fonts)
	return e.command(ctx, name, input, result)
}
