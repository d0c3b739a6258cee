package editor

import (
	"github.com/go-faster/jx"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
)

// page fills a result from several lists, which a cursor counts through as one.
type page struct {
	skip, taken, room int
	full              bool
}

func newPage(skip int) *page { return &page{skip: skip, room: paging.Room} }

type encodable[T any] interface {
	*T
	Encode(*jx.Encoder)
}

// take returns the items that belong on the page.
func take[T any, P encodable[T]](p *page, items []T) []T {
	skipped := min(p.skip, len(items))
	p.skip, items = p.skip-skipped, items[skipped:]
	var encoder jx.Encoder
	for i := range items {
		encoder.Reset()
		P(&items[i]).Encode(&encoder)
		p.room -= len(encoder.Bytes()) + len(",")
		if p.full = p.full || p.room < 0 && p.taken > 0; p.full {
			return items[:i]
		}
		p.taken++
	}
	return items
}

var errBadCursor = fault.Invalid("cursor: that is not a cursor of this tool").Next("Pass the one that the call before gave, or leave it out.")
