// Package paging cuts a long result into pages, whose cursors hold for as long as its source is unchanged.
package paging

import (
	"fmt"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// Room is what the items of one result may take. The rest is kept for its fixed fields and notes.
const Room = contract.MaxResultChars - 3000

// Page fills one result from a sequence of items, and remembers where the next must go on. An item
// with many parts may continue on the next page.
type Page struct {
	stamp           string
	start, position place
	room            int
	full            bool
}

type place struct{ item, part int }

// Stamp is the part of a file's hash that ties a handle or a cursor to its bytes.
func Stamp(sha256 string) string { return sha256[:8] }

// New starts at a cursor that an earlier page of the same bytes gave.
func New(sha256 string, cursor api.OptString) (*Page, error) {
	p := &Page{stamp: Stamp(sha256), room: Room}
	if cursor.Value == "" {
		return p, nil
	}
	var stamp string
	if _, err := fmt.Sscanf(cursor.Value, "%8s-%d-%d", &stamp, &p.start.item, &p.start.part); err != nil || p.start.item < 0 || p.start.part < 0 {
		return nil, fault.Invalid("cursor is not one that this tool gave").Next("Pass nextCursor unchanged, or leave it out.")
	}
	if stamp != p.stamp {
		return nil, fault.Conflict("the file has changed since the cursor was given").Next("Read it again from the start.")
	}
	return p, nil
}

// Single starts a result that has no further pages.
func Single() *Page { return &Page{room: Room} }

// Wants moves to the next item, and reports whether it belongs on this page or a later one.
func (p *Page) Wants() bool {
	if !p.full {
		p.position = place{item: p.position.item + 1}
	}
	return !p.full && p.position.item >= p.start.item
}

// Full reports whether the page has ended.
func (p *Page) Full() bool { return p.full }

// Fits takes the room for the current item, less its parts.
func (p *Page) Fits(item interface{ Encode(*jx.Encoder) }) bool {
	return p.take(Size(item) + len(","))
}

// Reserve takes the room for what frames the current item's parts.
func (p *Page) Reserve(size int) { p.room -= size }

// FitsPart moves to the current item's next part, and reports whether it is on this page. size is not
// called for a part of another page.
func (p *Page) FitsPart(size func() int) bool {
	wanted := !p.full && (p.position.item > p.start.item || p.position.part >= p.start.part)
	fits := wanted && p.take(size())
	if !p.full {
		p.position.part++
	}
	return fits
}

func (p *Page) take(size int) bool {
	// The first thing always goes in, so that paging ends.
	first := p.room == Room
	if p.full = p.full || size > p.room && !first; !p.full {
		p.room -= size
	}
	return !p.full
}

// Next returns the cursor of the next page, if there is one.
func (p *Page) Next() api.OptString {
	if !p.full {
		return api.OptString{}
	}
	return api.NewOptString(fmt.Sprintf("%s-%d-%d", p.stamp, p.position.item, p.position.part))
}
