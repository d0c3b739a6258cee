package resource

import (
	"fmt"
	"strconv"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

const (
	// A value whose text is longer than this is bulk data, and is summarised.
	longestShown = 600
	// longestAlone replaces it where one object was asked for.
	longestAlone = 6000
	// frame is kept free for a result's fixed fields and notes.
	frame = 3000
)

// Page fills one result from a sequence of items, and remembers where the next must go on. An
// object with many properties may continue on the next page.
type Page struct {
	// Alone shows longer values.
	Alone bool

	stamp           string
	start, position place
	room            int
	full            bool
	encoder         jx.Encoder
}

type place struct{ item, entry int }

// Stamp is the part of a file's hash that ties a handle or a cursor to its bytes.
func Stamp(sha256 string) string { return sha256[:8] }

// NewPage starts at a cursor that an earlier page of the same bytes gave.
func NewPage(sha256 string, cursor api.OptString) (*Page, error) {
	p := &Page{stamp: Stamp(sha256), room: contract.MaxResultChars - frame}
	if cursor.Value == "" {
		return p, nil
	}
	var stamp string
	if _, err := fmt.Sscanf(cursor.Value, "%8s-%d-%d", &stamp, &p.start.item, &p.start.entry); err != nil || p.start.item < 0 || p.start.entry < 0 {
		return nil, fault.Invalid("cursor is not one that this tool gave").Next("Pass nextCursor unchanged, or leave it out.")
	}
	if stamp != p.stamp {
		return nil, fault.Conflict("the file has changed since the cursor was given").Next("Read it again from the start.")
	}
	return p, nil
}

// Wants moves to the next item, and reports whether it belongs on this page or a later one.
func (p *Page) Wants() bool {
	if !p.full {
		p.position = place{item: p.position.item + 1}
	}
	return !p.full && p.position.item >= p.start.item
}

// Full reports whether the page has ended.
func (p *Page) Full() bool { return p.full }

// Fits takes the room for the current item, less its properties.
func (p *Page) Fits(item interface{ Encode(*jx.Encoder) }) bool {
	p.encoder.Reset()
	item.Encode(&p.encoder)
	return p.take(len(p.encoder.Bytes()) + len(","))
}

func (p *Page) take(size int) bool {
	// The first thing always goes in, so that paging ends.
	first := p.room == contract.MaxResultChars-frame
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
	return api.NewOptString(fmt.Sprintf("%s-%d-%d", p.stamp, p.position.item, p.position.entry))
}

// Properties returns as many of the layers' values as fit. overhead is what the text adds to each.
func (p *Page) Properties(o *Object, layers []Layer, overhead int) (api.OptProperties, api.OptSummaries) {
	values, summaries := api.Properties{}, api.Summaries{}
	seen := map[string]bool{}
	p.room -= len(`,"properties":{},"summarized":{}`)
	for _, layer := range layers {
		for _, entry := range layer.Section.Entries() {
			name, folded := foldedName(o, entry.Key())
			if seen[name] || p.full {
				continue
			}
			seen[name] = true
			if p.position.item > p.start.item || p.position.entry >= p.start.entry {
				var tagged jx.Raw
				summary := folded
				if folded == "" {
					tagged, summary = p.show(o, layer, name)
				} else if name == atlasTiles {
					summary = summarizeTiles(layer)
				}
				if !p.take(len(strconv.Quote(name+summary)) + len(tagged) + len(`:"", - `) + overhead) {
					continue
				} else if tagged != nil {
					values[name] = tagged
				} else {
					summaries[name] = summary
				}
			}
			p.position.entry++
		}
	}
	return api.OptProperties{Value: values, Set: true}, api.OptSummaries{Value: summaries, Set: len(summaries) > 0}
}

// show gives a tagged value, or else a summary.
func (p *Page) show(o *Object, layer Layer, name string) (jx.Raw, string) {
	entry := layer.Section.Get(name)
	longest := longestShown
	if p.Alone {
		longest = longestAlone
	}
	if len(entry.Raw()) > longest {
		return nil, fmt.Sprintf("%d characters, starting %.40q, under line %d of %s", len(entry.Raw()), entry.Raw(), layer.Section.Line(), layer.File.Path)
	}
	isNode, foreign := layer.IsNodeReference(name) && o.Host != nil, false
	tagged := variant.JSON(MapLeaves(layer.File.Portable(entry.Value()), func(leaf variant.Value) variant.Value {
		switch leaf := leaf.(type) {
		case variant.NodePath:
			if isNode {
				return variant.Node(o.Host.FromRoot(leaf))
			}
		case variant.SubRef:
			foreign = foreign || layer.File != o.File
		}
		return leaf
	}))
	switch {
	case foreign:
		return nil, fmt.Sprintf("a sub-resource of %s", layer.File.Path)
	case len(tagged) > contract.MaxResultChars/2:
		return nil, fmt.Sprintf("%d characters, under line %d of %s", len(entry.Raw()), layer.Section.Line(), layer.File.Path)
	}
	return tagged, ""
}

// SubResources lists sub-resources of a file.
func (p *Page) SubResources(f *File, refs []variant.SubRef) []api.SubResourceInfo {
	var listed []api.SubResourceInfo
	for _, ref := range refs {
		sub := f.Sub(ref)
		if info := (api.SubResourceInfo{ID: string(ref), Class: sub.ClassName}); p.Wants() && p.Fits(&info) {
			info.Properties, info.Summarized = p.Properties(sub, sub.Layers(), 0)
			listed = append(listed, info)
		}
	}
	return listed
}
