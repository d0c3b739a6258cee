package resource

import (
	"fmt"
	"strconv"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/variant"
)

const (
	// A value whose text is longer than this is bulk data, and is summarised.
	longestShown = 600
	// longestAlone replaces it where one object was asked for.
	longestAlone = 6000
)

// Page is a page that lists objects with their properties.
type Page struct {
	*paging.Page
	// Alone shows longer values.
	Alone bool
}

// NewPage starts at a cursor that an earlier page of the same bytes gave.
func NewPage(sha256 string, cursor api.OptString) (*Page, error) {
	page, err := paging.New(sha256, cursor)
	return &Page{Page: page}, err
}

// Properties returns as many of the layers' values as fit. overhead is what the text adds to each.
func (p *Page) Properties(o *Object, layers []Layer, overhead int) (api.OptProperties, api.OptSummaries) {
	values, summaries := api.Properties{}, api.Summaries{}
	seen := map[string]bool{}
	p.Reserve(len(`,"properties":{},"summarized":{}`))
	for _, layer := range layers {
		for _, entry := range layer.Section.Entries() {
			name, summary := foldedName(o, entry.Key())
			if seen[name] || p.Full() {
				continue
			}
			seen[name] = true
			var tagged jx.Raw
			fits := p.FitsPart(func() int {
				if summary == "" {
					tagged, summary = p.show(o, layer, name)
				} else if name == atlasTiles {
					summary = summarizeTiles(layer)
				}
				return len(strconv.Quote(name+summary)) + len(tagged) + len(`:"", - `) + overhead
			})
			if fits && tagged != nil {
				values[name] = tagged
			} else if fits {
				summaries[name] = summary
			}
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
	tagged := variant.JSON(variant.MapLeaves(layer.File.Portable(entry.Value()), func(leaf variant.Value) variant.Value {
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
