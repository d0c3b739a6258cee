// Package inspect answers questions about a project as a whole: references, searches and checks.
package inspect

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
)

const (
	defaultLimit = 100
	mostNotes    = 8
	longestNote  = 400
	// What is left over is for a result's notes and its own fields.
	pageChars = contract.MaxResultChars - mostNotes*longestNote - 4000
)

// page chooses which items of a long answer are in this result. Its cursor counts the items before it.
type page struct {
	skip, passed, left, room int
	full                     bool
}

func newPage(cursor api.OptString, limit api.OptInt) (*page, error) {
	skip, err := strconv.Atoi(cursor.Or("0"))
	if cursor.Value != "" && (err != nil || skip < 0) {
		return nil, fault.Invalid("%q is not a cursor", cursor.Value).Next("Give the nextCursor of the page before, or none to start again.")
	}
	return &page{skip: skip, left: limit.Or(defaultLimit), room: pageChars}, nil
}

// skips passes over the next items if none of them can be on the page.
func (p *page) skips(count int) bool {
	if !p.full && p.passed+count > p.skip {
		return false
	}
	if !p.full {
		p.passed += count
	}
	return true
}

// takes reports whether the next item is on the page.
func (p *page) takes(item interface{ Encode(*jx.Encoder) }) bool {
	if p.skips(1) {
		return false
	}
	size := paging.Size(item) + len(",")
	if p.full = p.left == 0 || size > p.room; !p.full {
		p.passed, p.left, p.room = p.passed+1, p.left-1, p.room-size
	}
	return !p.full
}

func (p *page) next() api.OptString {
	return api.OptString{Value: strconv.Itoa(p.passed), Set: p.full}
}

// few keeps the first notes, and counts the rest.
func few(notes []string) []string {
	if len(notes) > mostNotes {
		notes = append(notes[:mostNotes-1:mostNotes-1], fmt.Sprintf("And %d more like these.", len(notes)-mostNotes+1))
	}
	for i, note := range notes {
		notes[i] = clip(note, longestNote)
	}
	return notes
}

func clip(text string, length int) string {
	if len(text) > length {
		text = text[:length] + "..."
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

func knownLine(line int) api.OptInt { return api.OptInt{Value: line, Set: line != 0} }
